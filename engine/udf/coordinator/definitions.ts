// What the analyzer is given for a user's function: its types, and a call for the plan to carry to a task.
import { QueryError } from "../../base/errors.ts";
import type { AggregateCall, Call, FunctionDefinition } from "../../functions/definition.ts";
import { lookupFunction } from "../../functions/registry.ts";
import type { CallShape, Kind, UserCall } from "../../functions/user-call.ts";
import type { FunctionAlias } from "../../storage/catalog/table.ts";
import type { HiveType } from "../../values/types/hive-type.ts";
import { definitionOf } from "../definition.ts";
import { say } from "../messages.ts";
import { NO_FILE, PYTHON_MAIN } from "../protocol.ts";
import { partialTypeOf } from "../signature.ts";
import { parseCommand } from "./command.ts";
import { guessKind, opaqueCall } from "./opaque.ts";
import { isSourceName } from "./sources.ts";
import type { StatementFunctions } from "./statement-functions.ts";

/** What the place of a call says about a Java class, whose kind nothing else tells. */
export interface Usage {
  readonly kind: Kind;
  readonly columnCount?: number;
}

const CAT = /^\s*(?:(?:\/usr)?\/bin\/)?cat(?: +-)?\s*$/;

function runsElsewhere(): never {
  throw new Error("A user's function runs only in a task");
}

export function plainShape(name: string): CallShape {
  return { name, types: [], constants: [], isDistinct: false, isAllColumns: false, isWindowing: false };
}

function shapeOf(name: string, call: Call & Partial<AggregateCall>): CallShape {
  const { types, isDistinct = false, isAllColumns = false, isWindowing = false } = call;
  return { name, types, constants: types.map((_, i) => call.constant(i)), isDistinct, isAllColumns, isWindowing };
}

export function userDefinition(
  functions: StatementFunctions,
  alias: FunctionAlias,
  usage?: Usage,
  stated?: HiveType,
): FunctionDefinition {
  const { name, origin, className } = alias;
  const kind = origin ? functions.describe(origin).kind : (usage?.kind ?? guessKind(className));
  if (kind === "script") throw new QueryError(say("udf.scriptAsFunction", { name: className }));
  const bind = (call: Call): UserCall & { user: UserCall } => {
    const shape = shapeOf(name, call);
    if (kind === "udtaf" && shape.isWindowing) throw new QueryError(say("udf.rowsWithOver", { name }));
    const user = origin
      ? functions.resolve(origin, className, shape)
      : opaqueCall(kind, className, shape, usage?.columnCount, stated);
    return { ...user, user };
  };
  // Rules know built-ins by name, so a function that hides one goes by another in the plan.
  return definitionOf(kind, lookupFunction(name) ? `temporary.${name}` : name, {
    scalar: (call) => ({ ...bind(call), evaluate: runsElsewhere }),
    table: (call) => ({ ...bind(call), process: runsElsewhere }),
    aggregate(call) {
      const bound = bind(call);
      return { ...bound, partial: partialTypeOf(bound), accumulator: runsElsewhere };
    },
  });
}

/** Undefined for `cat`, which needs no file. A script's arguments travel as its call's constants. */
export function scriptCall(functions: StatementFunctions, command: string): UserCall | undefined {
  if (CAT.test(command)) return undefined;
  const { language, file: name, args } = parseCommand(command);
  const call = opaqueCall("script", command, { ...plainShape(name ?? "python"), constants: args });
  if (language === "python") {
    const file = name === undefined || functions.isInAdded(name) ? NO_FILE : functions.findFile(name);
    return file === undefined ? call : { ...call, origin: { file, exportName: PYTHON_MAIN } };
  }
  const file = isSourceName(name) ? functions.findSource(name) : undefined;
  if (file === undefined) return call;
  const origin = { file, exportName: "default" };
  const { kind, resources } = functions.describe(origin);
  if (kind !== "script") throw new QueryError(say("udf.notScript", { file, kind }));
  return { ...call, origin, resources };
}
