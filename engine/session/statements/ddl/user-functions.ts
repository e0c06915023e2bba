// The statements about functions that users write: where 'file.export' leads, what it is, and CHECK FUNCTION.
import { blaming, QueryError } from "../../../base/errors.ts";
import { writtenName } from "../../../compiler/analyze/expressions/calls.ts";
import { analyzeLiteral } from "../../../compiler/analyze/expressions/literals.ts";
import { analyzeQuery } from "../../../compiler/analyze/index.ts";
import { lookupFunction } from "../../../functions/registry.ts";
import type { Origin } from "../../../functions/user-call.ts";
import type { CheckFunction, CreateFunction, Query } from "../../../sql/ast.ts";
import type { FunctionAlias } from "../../../storage/catalog/table.ts";
import { plainShape } from "../../../udf/coordinator/definitions.ts";
import { standInFor } from "../../../udf/coordinator/java.ts";
import { guessKind } from "../../../udf/coordinator/opaque.ts";
import { readVerdicts } from "../../../udf/coordinator/replies.ts";
import { isSourceName, splitExport } from "../../../udf/coordinator/sources.ts";
import { portingTemplate } from "../../../udf/porting.ts";
import { rowsOf } from "../../../values/columns/read.ts";
import { casterOf } from "../../../values/types/cast.ts";
import { STRING } from "../../../values/types/hive-type.ts";
import type { Value } from "../../../values/types/value.ts";
import { type Outcome, type StatementContext } from "../context.ts";
import { select } from "../query.ts";
import { say } from "./messages.ts";
import { verdictRows } from "./verdicts.ts";

const MAX_CHECKED_ROWS = 2000;

/** Reads `'stats.mean'`, or `'stats.ts'` for a default export. Undefined means a Java class. */
export function originOf({ className, resources }: CreateFunction, context: StatementContext): Origin | undefined {
  const { value, span } = className;
  const [stem, exportName] = splitExport(value);
  const file = blaming(span, () => context.functions.findSource(stem, context.resources));
  if (file === undefined) {
    const hasJar = resources.some(({ type }) => type !== "file");
    const isJava = !isSourceName(stem) && (hasJar || /^(?:[\w$]+\.){2,}[\w$]+$|^(?:\w+\.)?[A-Z][\w$]*$/.test(value));
    if (isJava) return undefined;
    if (context.isDryRun) return { file: stem, exportName };
    const wanted = isSourceName(stem) ? stem : `${stem}.ts`;
    throw new QueryError(say("ddl.noSourceFile", { file: wanted }), span);
  }
  const origin = { file, exportName };
  if (!context.isDryRun && blaming(span, () => context.functions.describe(origin, context.resources)).kind === "script")
    throw new QueryError(say("ddl.isScript", { name: value }), span);
  return origin;
}

/** The user's own code behind a function: its file's, or its Java class's stand-in. */
function codeOf(alias: FunctionAlias, { settings, functions }: StatementContext): Origin | undefined {
  return alias.origin ?? standInFor(alias, settings, functions);
}

export function userFunctionHelp(alias: FunctionAlias, extended: boolean, context: StatementContext): string[] {
  const { name, className } = alias;
  const origin = codeOf(alias, context);
  if (origin === undefined) {
    const { fileName, source, sql } = portingTemplate(guessKind(className), name, [STRING], []);
    const port = `To port it, fill in ${fileName}:\n${source}Then run:\n${sql}`.split("\n");
    return [`${name}(...) - The Java class ${className}, which can be planned but not run.`, ...(extended ? port : [])];
  }
  const { kind, usages, resources } = context.functions.describe(origin);
  const details = [
    ...(alias.origin ? [] : [`Stands in for: ${className}`]),
    `Kind: ${kind}`,
    `Export: ${origin.exportName} of ${origin.file}`,
  ];
  const extras = [...details, ...resources.map((file) => `Resource: ${file}`)];
  return [...usages.map((usage) => name + usage), ...(extended ? extras : [])];
}

/** A literal in the select list stands for a constant argument. */
function constantsOf(query: Query, count: number, timeZone: string): (Value | undefined)[] {
  const items = query.kind === "select" && query.items.length === count ? query.items : [];
  return Array.from({ length: count }, (_, i) => {
    const node = items.at(i)?.expression;
    return node?.kind === "literal" ? analyzeLiteral(node, timeZone).value : undefined;
  });
}

export async function checkFunction({ name, query }: CheckFunction, context: StatementContext): Promise<Outcome> {
  const { functions, catalog, settings } = context;
  const written = writtenName(name);
  const alias = catalog.functionAlias(written);
  if (!alias && !lookupFunction(written)) throw new QueryError(say("ddl.nothingToCheck", { name: written }), name.span);
  const origin = alias && blaming(name.span, () => codeOf(alias, context));
  if (!alias || !origin || !blaming(name.span, () => functions.describe(origin)).kind.endsWith("af"))
    throw new QueryError(say("ddl.notAggregate", { name: written }), name.span);

  const statement = { kind: "query" as const, query, span: query.span };
  const types = analyzeQuery(statement, context).columns.map(({ type }) => type);
  const shape = {
    ...plainShape(alias.name),
    types,
    constants: constantsOf(query, types.length, context.context.timeZone),
  };
  const call = blaming(query.span, () => functions.resolve(origin, alias.className, shape));
  if (context.isDryRun) return verdictRows([]);

  const found = (await select(statement, context)).rows!;
  const given: Value[][] = [];
  for (const block of found.blocks) {
    if (given.length <= MAX_CHECKED_ROWS) given.push(...rowsOf(types, block).slice(0, MAX_CHECKED_ROWS + 1));
  }
  if (given.length === 0) throw new QueryError(say("ddl.noRowsToCheck"), query.span);
  if (given.length > MAX_CHECKED_ROWS)
    context.warn(say("ddl.firstRowsChecked", { count: String(MAX_CHECKED_ROWS) }), query.span);
  const casters = types.map((type, i) => casterOf(type, call.params[i]));
  const rows = given
    .slice(0, MAX_CHECKED_ROWS)
    .map((row) => row.map((value, i) => (value === null ? null : (casters[i]?.(value) ?? null))));
  const question = { kind: "check" as const, call, rows, settings: settings.overrides };
  const reply = await functions.ask(question, await functions.suppliesOf([call]));
  return verdictRows(readVerdicts(reply));
}
