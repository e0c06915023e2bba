import { isDeterministic } from "../codegen/constant.ts";
import {
  type ColumnId,
  conjunction,
  type Expr,
  operandsOf,
  type Projection,
  readsColumns,
  readsOnly,
  someNode,
  transformExpr,
} from "../plan/expression.ts";
import type { Filter, Operator } from "../plan/operators.ts";
import { printExpression } from "../plan/print-expression.ts";
import { BOOLEAN } from "../types/hive-type.ts";

/** Functions that give NULL whenever any argument is NULL. */
const STRICT: ReadonlySet<string> = new Set(
  "= <> < <= > >= like rlike + - * / % div negative not cast lower upper substr length abs year".split(" "),
);

export function disjunctsOf(predicate: Expr): readonly Expr[] {
  return operandsOf("or", predicate);
}

export function disjunction(arms: readonly Expr[]): Expr {
  return arms.length === 1 ? arms[0] : { kind: "call", name: "or", args: arms, type: BOOLEAN };
}

export function printTerms(terms: readonly Expr[]): string {
  return printExpression(conjunction(terms));
}

/** Whether it reads some column, and none but these. */
export function dependsOnlyOn(expr: Expr, ids: ReadonlySet<ColumnId>): boolean {
  return readsOnly(expr, ids) && readsColumns(expr);
}

export type Definitions = ReadonlyMap<ColumnId, Expr>;

export function definitionsOf(columns: readonly Projection[]): Definitions {
  const definitions = new Map<ColumnId, Expr>();
  for (const { field, expr } of columns) definitions.set(field.id, expr);
  return definitions;
}

/** Puts each column's definition in its place. */
export function substitute(expr: Expr, definitions: Definitions): Expr {
  return transformExpr(expr, (node) => (node.kind === "column" ? (definitions.get(node.field.id) ?? node) : node));
}

/** Inlining definitions into each other can grow an expression without bound, so rules stop at this size. */
export function isOversized(expr: Expr): boolean {
  let nodes = 0;
  return someNode(expr, (node) => node.kind === "call" && ++nodes > 100);
}

/** Whether rules may add terms to this operator, take them away, or change the rows that reach it. */
export function isMovableFilter(operator: Operator): operator is Filter & { readonly isSampling?: false } {
  return operator.kind === "FIL" && !operator.isSampling && isDeterministic(operator.predicate);
}

/** Whether the expression is sure to be NULL when the nodes that `isNull` picks are. */
export function becomesNull(expr: Expr, isNull: (node: Expr) => boolean): boolean {
  if (expr.kind !== "call") return isNull(expr);
  if (expr.name === "in" || expr.name === "between") return becomesNull(expr.args[0], isNull);
  return STRICT.has(expr.name) && expr.args.some((arg) => becomesNull(arg, isNull));
}

/** Whether no row passes in which all these columns are NULL. */
export function rejectsNulls(predicate: Expr, ids: ReadonlySet<ColumnId>): boolean {
  const isNull = (node: Expr): boolean => node.kind === "column" && ids.has(node.field.id);
  if (predicate.kind !== "call") return isNull(predicate);
  const { name, args } = predicate;
  if (name === "and") return args.some((arg) => rejectsNulls(arg, ids));
  if (name === "or") return args.every((arg) => rejectsNulls(arg, ids));
  return becomesNull(name === "isnotnull" ? args[0] : predicate, isNull);
}
