import { QueryError, type Span } from "../../errors.ts";
import { columnExpr, type Expr } from "../../plan/expression.ts";
import type { Name, Star } from "../../sql/ast.ts";
import { suggest } from "../../suggest.ts";
import type { ExpressionContext } from "../context.ts";
import type { Scope, ScopeColumn } from "../scope.ts";

/** After GROUP BY, an expression may read only keys and aggregates. */
export function lifted(expr: Expr, context: ExpressionContext): Expr {
  return context.grouping?.lift(expr) ?? expr;
}

export function isGroupingKey({ field }: ScopeColumn, { grouping }: ExpressionContext): boolean {
  return grouping?.bit(columnExpr(field)) !== undefined;
}

/** After GROUP BY, a name that several tables have means the one that is a key. */
function findInScope(context: ExpressionContext, table: string | undefined, name: Name): ScopeColumn | undefined {
  return context.scope.find(table, name.name, name.span, (column) => isGroupingKey(column, context));
}

/** Looks in this query, then in the one around it. */
export function findColumn(context: ExpressionContext, table: string | undefined, name: Name): Expr | undefined {
  const { span } = name;
  const aliased = table === undefined ? context.alias?.(name) : undefined;
  if (aliased) return aliased;
  const column = findInScope(context, table, name);
  if (column) return columnExpr(column.field, span);
  if (table === undefined && name.name === "grouping__id") return context.grouping?.id;

  const { outer } = context;
  const correlated = outer && findInScope(outer, table, name);
  return outer && correlated && lifted(columnExpr(correlated.field, span), outer);
}

function scopesOf({ scope, outer }: ExpressionContext): Scope[] {
  return outer ? [scope, outer.scope] : [scope];
}

function unknownName({ advice }: ExpressionContext, message: string, name: Name, known: readonly string[]): QueryError {
  return new QueryError(advice ? `${message} ${advice}` : message, name.span, suggest(name.name, known));
}

function outOfReach(name: string, span: Span): QueryError {
  const rule = "A subquery can read only the query directly around it, and only in its own WHERE or HAVING.";
  return new QueryError(`${name} belongs to an outer query. ${rule}`, span);
}

export function unknownColumn(context: ExpressionContext, table: string | undefined, { name, span }: Name): QueryError {
  if (name === "grouping__id") return new QueryError("GROUPING__ID needs GROUPING SETS, CUBE or ROLLUP.", span);
  if (context.c.enclosing.some((scope) => scope.find(table, name, span))) return outOfReach(name, span);
  const known = scopesOf(context).flatMap((scope) => scope.star(table).map((column) => column.name));
  const message = table === undefined ? `There is no column called ${name}.` : `${table} has no column called ${name}.`;
  return unknownName(context, message, { name, span }, known);
}

export function isTableAlias({ c, scope }: ExpressionContext, name: string): boolean {
  return [scope, ...c.enclosing].some(({ tables }) => tables.has(name));
}

export function unknownAlias(context: ExpressionContext, name: string, span: Span): QueryError {
  const known = scopesOf(context).flatMap((scope) => [...scope.tables]);
  return unknownName(context, `No table or column here is called ${name}.`, { name, span }, known);
}

export function expandStar({ table, span }: Star, context: ExpressionContext): ScopeColumn[] {
  if (table && !context.scope.tables.has(table.name)) throw unknownAlias(context, table.name, table.span);
  const columns = context.scope.star(table?.name);
  if (columns.length === 0) throw new QueryError("* needs a FROM clause to take its columns from.", span);
  return columns;
}
