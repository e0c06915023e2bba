import { AGGREGATES } from "./aggregates/index.ts";
import { COLLECTION_FUNCTIONS } from "./collections/index.ts";
import { CONDITIONAL_FUNCTIONS } from "./conditional/index.ts";
import { DATE_FUNCTIONS } from "./dates/index.ts";
import type { FunctionDefinition } from "./definition.ts";
import { MATH_FUNCTIONS } from "./math/index.ts";
import { MISC_FUNCTIONS } from "./misc/index.ts";
import { OPERATORS } from "./operators/index.ts";
import { SYNTAX_FUNCTIONS } from "./syntax/index.ts";
import { TABLE_FUNCTIONS } from "./tables/index.ts";
import { TEXT_FUNCTIONS } from "./text/index.ts";
import { WINDOW_FUNCTIONS } from "./windows/index.ts";

/** The built-ins, by family. */
export const FUNCTION_FAMILIES: Readonly<Record<string, readonly FunctionDefinition[]>> = {
  Operators: OPERATORS,
  Conditions: CONDITIONAL_FUNCTIONS,
  Mathematics: MATH_FUNCTIONS,
  Text: TEXT_FUNCTIONS,
  "Dates and times": DATE_FUNCTIONS,
  Collections: COLLECTION_FUNCTIONS,
  Miscellaneous: MISC_FUNCTIONS,
  Aggregates: AGGREGATES,
  "Table functions": TABLE_FUNCTIONS,
  "Window functions": WINDOW_FUNCTIONS,
  "Behind the syntax": SYNTAX_FUNCTIONS,
};

const byName = new Map<string, FunctionDefinition>(
  Object.values(FUNCTION_FAMILIES)
    .flat()
    .flatMap((definition) => [definition.name, ...(definition.aliases ?? [])].map((name) => [name, definition])),
);

/** By its lower-case name or an alias. */
export function lookupFunction(name: string): FunctionDefinition | undefined {
  return byName.get(name);
}

export function functionNames(): string[] {
  return [...byName.keys()].sort();
}

/** For names that the analyzer has already checked. */
export function functionOfKind<Kind extends FunctionDefinition["kind"]>(
  kind: Kind,
  name: string,
): Extract<FunctionDefinition, { kind: Kind }> {
  const definition = byName.get(name);
  if (definition?.kind !== kind) throw new Error(`There is no ${kind} function ${name}`);
  return definition as Extract<FunctionDefinition, { kind: Kind }>;
}
