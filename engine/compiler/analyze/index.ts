// Syntax tree -> query blocks -> Hive's operator tree, before any optimization.
import { QueryError, type Span, type Warning } from "../../base/errors.ts";
import { columnExpr, fieldsIn } from "../../plan/expression.ts";
import type { ResultColumn, TableName } from "../../plan/operators.ts";
import type { Plan } from "../../plan/plan.ts";
import type { QueryBlock } from "../../plan/query-block.ts";
import type { Remark } from "../../plan/trace.ts";
import type { Insert, MultiInsert, Query, QueryStatement } from "../../sql/ast.ts";
import type { Macro } from "../../storage/catalog/table.ts";
import { type AnalysisEnvironment, Compilation } from "./compilation.ts";
import type { BlockContext, PlannedQuery } from "./context.ts";
import { analyzeExpression } from "./expressions/expression.ts";
import { expandMacro } from "./expressions/macros.ts";
import { planInsert, planMultiInsert, withTarget } from "./insert/insert.ts";
import { sink } from "./insert/sinks.ts";
import { withGuessedTypes } from "./java-calls.ts";
import { say } from "./messages.ts";
import { planQuery } from "./query.ts";
import { checkStrictly } from "./strict-checks.ts";
import { namesIn } from "./syntax.ts";

export type { AnalysisEnvironment } from "./compilation.ts";

export interface Analysis {
  readonly plan: Plan;
  readonly blocks: QueryBlock;
  /** The result's, or the new table's. Empty for an INSERT. */
  readonly columns: readonly ResultColumn[];
  readonly warnings: readonly Warning[];
  readonly shapings?: readonly Remark[];
}

export function analyzeQuery(
  statement: Query | QueryStatement | Insert | MultiInsert,
  env: AnalysisEnvironment,
): Analysis {
  const context = startContext(statement, env);
  const { c } = context;
  if (statement.kind === "insert") return conclude(c, planInsert(statement, context), []);
  if (statement.kind === "multi-insert") return conclude(c, planMultiInsert(statement, context), []);
  const planned = planQuery(statement.kind === "query" ? statement.query : statement, context, { role: "result" });
  sink(c, planned, { kind: "result", limit: planned.limit }, statement.span);
  const columns = resultColumns(planned, env.settings.read("hive.resultset.use.unique.column.names"));
  return conclude(c, withTarget(planned.block, "result"), columns);
}

/** The plan writes `table`, which is not in the catalog yet. */
export function analyzeCreateAsSelect(query: Query, table: TableName, env: AnalysisEnvironment): Analysis {
  const context = startContext(query, env);
  const planned = withGuessedTypes(context.c, planQuery(query, context, { role: "insert" }), query.span);
  const columns = resultColumns(planned, false);
  const untyped = columns.find(({ type }) => type.kind === "void");
  if (untyped) throw new QueryError(say("analyze.bareNull", { name: untyped.name }), query.span);
  const { database, name } = table;
  const options = { overwrite: true, ifNotExists: false, staticPartition: [], dynamicPartitions: 0 };
  sink(context.c, planned, { kind: "table", table: { database, name }, ...options }, query.span);
  return conclude(context.c, withTarget(planned.block, `${database}.${name}`), columns);
}

/** `span` is the text to blame. */
export function checkMacro(macro: Macro, env: AnalysisEnvironment, span: Span): void {
  const c = new Compilation(env, { span });
  const params = macro.params.map(({ name, type }) => c.field(name, type));
  const args = params.map((param) => columnExpr(param));
  const body = expandMacro(c, macro, args, span, analyzeExpression);
  const used = fieldsIn([body]);
  const unused = params.find(({ id }) => !used.has(id));
  if (unused) throw new QueryError(say("analyze.unusedParameter", { name: unused.name }), span);
}

function startContext(statement: { readonly span: Span }, env: AnalysisEnvironment): BlockContext {
  const c = new Compilation(env, statement);
  const database = env.catalog.currentDatabase;
  return { c, database, ctes: new Map(), expanding: [], mentioned: namesIn(statement), planQuery };
}

/** Hive's header names a column that came from `*` by its table too. */
function resultColumns({ columns }: PlannedQuery, qualify: boolean): ResultColumn[] {
  return columns.map(({ table, name, field }) => ({
    name: qualify && table ? `${table}.${name}` : name,
    type: field.type,
  }));
}

function conclude(c: Compilation, blocks: QueryBlock, columns: readonly ResultColumn[]): Analysis {
  checkStrictly(c);
  return { plan: c.plan, blocks, columns, warnings: c.warnings, shapings: c.shapings };
}
