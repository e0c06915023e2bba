import { checkMacro } from "../analyze/index.ts";
import { withEntry } from "../catalog/catalog.ts";
import { QueryError } from "../errors.ts";
import { functionNames, lookupFunction } from "../functions/registry.ts";
import type { CreateFunction, CreateMacro, Describe, Drop, QualifiedName, Resource } from "../sql/ast.ts";
import { suggest } from "../suggest.ts";
import { typeName } from "../types/hive-type.ts";
import { type Outcome, type StatementContext, textLines } from "./context.ts";
import { ignoresMissing } from "./drop.ts";
import { builtInOfClass } from "./java-classes.ts";
import { checkDistinctNames, requireDatabase } from "./names.ts";

export function createMacro({ name, parameters, text, body }: CreateMacro, context: StatementContext): Outcome {
  checkDistinctNames(parameters);
  const macro = { params: parameters.map((parameter) => ({ name: parameter.name, type: parameter.type })), body: text };
  checkMacro(macro, context, body.span);
  return { catalog: context.catalog.withMacro(name.name, macro), message: `Created macro ${name.name}.` };
}

export function dropMacro(statement: Extract<Drop, { kind: "drop-macro" }>, context: StatementContext): Outcome {
  const { name, span } = statement.name;
  if (context.catalog.macro(name))
    return { catalog: context.catalog.withMacro(name, undefined), message: `Dropped macro ${name}.` };
  if (ignoresMissing(statement, context)) return { message: `There is no macro ${name}, so nothing was dropped.` };
  throw new QueryError(`There is no macro ${name}.`, span);
}

function functionKey(
  { database, name, span }: QualifiedName,
  temporary: boolean,
  { catalog }: StatementContext,
): string {
  if (!temporary) return `${database ?? catalog.currentDatabase}.${name}`;
  if (database !== undefined)
    throw new QueryError("A temporary function belongs to no database, so its name cannot have one.", span);
  return name;
}

export function createFunction({ name, temporary, className }: CreateFunction, context: StatementContext): Outcome {
  const { catalog } = context;
  const key = functionKey(name, temporary, context);
  if (name.database !== undefined) requireDatabase(catalog, { name: name.database, span: name.span });
  if (!temporary && catalog.functions.has(key)) throw new QueryError(`Function ${key} already exists.`, name.span);
  const builtIn = builtInOfClass(className.value);
  if (builtIn === undefined) {
    throw new QueryError(
      `Java classes cannot run here, and ${className.value} is not one of Hive's built-in functions.`,
      className.span,
    );
  }
  return {
    catalog: catalog.withFunction(key, { builtIn, className: className.value }),
    message: `Created function ${key}.`,
  };
}

export function dropFunction(statement: Extract<Drop, { kind: "drop-function" }>, context: StatementContext): Outcome {
  const { catalog } = context;
  const { name, span } = statement.name;
  const key = functionKey(statement.name, statement.temporary, context);
  if (catalog.functions.has(key))
    return { catalog: catalog.withFunction(key, undefined), message: `Dropped function ${key}.` };
  if (lookupFunction(name) && statement.name.database === undefined)
    throw new QueryError(`${name} is built in, so it cannot be dropped.`, span);
  if (ignoresMissing(statement, context)) return { message: `There is no function ${key}, so nothing was dropped.` };
  throw new QueryError(`There is no function ${key}.`, span);
}

function functionHelp({ database, name }: QualifiedName, extended: boolean, { catalog }: StatementContext): string[] {
  const macro = catalog.macro(name);
  if (macro)
    return [
      `${name}(${macro.params.map((param) => `${param.name} ${typeName(param.type)}`).join(", ")}) - A macro for ${macro.body}`,
    ];
  const definition = lookupFunction(catalog.functionAlias(database ? `${database}.${name}` : name) ?? name);
  if (definition === undefined) {
    const likely = suggest(name, functionNames());
    return [`Function '${name}' does not exist.${likely ? ` Did you mean ${likely}?` : ""}`];
  }
  const { signature, summary, example } = definition.doc;
  const synonyms = [definition.name, ...(definition.aliases ?? [])].filter((other) => other !== name);
  const details = [
    ...(synonyms.length > 0 ? [`Synonyms: ${synonyms.join(", ")}`] : []),
    "Example:",
    `  > ${example[0]};`,
    ...example[1].split("\n").map((line) => `  ${line}`),
  ];
  return [`${signature} - ${summary}`, ...(extended ? details : [])];
}

export function describeFunction(
  { name, extended }: Extract<Describe, { kind: "describe-function" }>,
  context: StatementContext,
): Outcome {
  return textLines("tab_name", functionHelp(name, extended, context));
}

/** ADD, DELETE and LIST of files, jars and archives. */
export async function manageResources({ action, type, paths }: Resource, context: StatementContext): Promise<Outcome> {
  const named = paths.map(({ value }) => value);
  const chosen = ([path, kind]: [string, string]): boolean =>
    kind === type && (named.length === 0 || named.includes(path));
  let { resources } = context;
  if (action === "list")
    return textLines(
      "resource",
      [...resources].filter(chosen).map(([path]) => path),
    );
  if (action === "delete")
    return {
      resources: new Map([...resources].filter((entry) => !chosen(entry))),
      message: `Deleted ${named.join(", ") || `every ${type}`}.`,
    };
  for (const { value, span } of paths) {
    if (type !== "file")
      context.warn(
        `Java classes cannot run here, so this ${type} is not read. Hive's own functions and SerDes need none.`,
        span,
      );
    else if (!context.isDryRun) await context.files.require(value, span);
    resources = withEntry(resources, value, type);
  }
  return { resources, message: `Added ${named.join(", ")}.` };
}
