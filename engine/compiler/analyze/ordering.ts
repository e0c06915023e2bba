// ORDER BY, SORT BY, DISTRIBUTE BY, CLUSTER BY and LIMIT.
import { QueryError } from "../../base/errors.ts";
import { columnExpr, type Expr, fieldsOf, passOn } from "../../plan/expression.ts";
import type { Ordering } from "../../plan/operators.ts";
import { isDeterministic } from "../../runtime/codegen/constant.ts";
import type { Expression, SelectBody } from "../../sql/ast.ts";
import type { Compilation, Stream } from "./compilation.ts";
import type { ExpressionContext, QueryUse } from "./context.ts";
import { analyzeExpression } from "./expressions/expression.ts";
import { reusing } from "./expressions/rewrite.ts";
import { say } from "./messages.ts";
import { Scope } from "./scope.ts";
import { type Output, positionIn } from "./select-list.ts";
import { ASCENDING, keep, limit, projection, shuffle } from "./stream.ts";
import { spanOver } from "./syntax.ts";

/** How a block's rows are to be shuffled. It reads the select list's columns, and perhaps others. */
export interface Arrangement {
  readonly keys: readonly Ordering[];
  readonly partitionBy: readonly Expr[];
}

export function analyzeArrangement(
  body: SelectBody,
  outputs: readonly Output[],
  names: ExpressionContext,
  { role }: QueryUse,
): Arrangement {
  const { c } = names;
  const { orderBy, sortBy, clusterBy, distributeBy } = body;
  if (orderBy.length + sortBy.length + clusterBy.length + distributeBy.length === 0)
    return { keys: [], partitionBy: [] };
  refuseConflicts(body);

  const selected = new Scope(outputs.map(({ name, field }) => ({ name, field })));
  const reuseOutputs = reusing(outputs.filter(({ expr }) => isDeterministic(expr)));
  const context: ExpressionContext = {
    ...names,
    ...(orderBy.length > 0 ? { clause: "ORDER BY" } : onlySelected(names.scope, outputs)),
    alias: ({ name, span }) => {
      const column = selected.find(undefined, name, span);
      return column && columnExpr(column.field, span);
    },
  };
  const analyze = (node: Expression): Expr => reuseOutputs(analyzeExpression(node, context));
  const byPosition =
    orderBy.length > 0 &&
    (c.settings.read("hive.orderby.position.alias") || c.settings.read("hive.groupby.orderby.position.alias"));

  const sorting = [...orderBy, ...sortBy];
  const keys = sorting.map(({ expression, descending, nullsFirst }) => {
    const isPosition = byPosition && expression.kind === "literal" && expression.form === "integer";
    const expr = isPosition ? columnExpr(positionIn(outputs, expression).field, expression.span) : analyze(expression);
    return { expr, descending, nullsFirst };
  });
  const clustered = clusterBy.map(analyze);
  const partitionBy = [...clustered, ...distributeBy.map(analyze)];

  if (sorting.length > 0 && body.limit === undefined) {
    if (role === "subquery" && partitionBy.length === 0 && c.settings.read("hive.remove.orderby.in.subquery")) {
      c.warn(say("analyze.orderIgnored"), spanOver(sorting));
      return { keys: [], partitionBy };
    }
    if (orderBy.length > 0) c.strictly("orderby.no.limit", say("analyze.strictOrderBy"), spanOver(orderBy));
  }
  return { keys: [...keys, ...clustered.map((expr) => ({ expr, ...ASCENDING }))], partitionBy };
}

/** Only ORDER BY can see past the select list. */
function onlySelected(
  scope: Scope,
  outputs: readonly Output[],
): Pick<ExpressionContext, "scope" | "clause" | "advice"> {
  const selected = new Set(outputs.map(({ name }) => name));
  const [clause, advice] = [say("analyze.sortClauses"), say("analyze.onlySelected")];
  return { scope: new Scope(scope.columns.filter(({ name }) => selected.has(name))), clause, advice };
}

function refuseConflicts({ orderBy, sortBy, clusterBy, distributeBy }: SelectBody): void {
  const conflicts = [
    ["ORDER BY", orderBy, "SORT BY", sortBy],
    ["CLUSTER BY", clusterBy, "ORDER BY", orderBy],
    ["CLUSTER BY", clusterBy, "SORT BY", sortBy],
    ["CLUSTER BY", clusterBy, "DISTRIBUTE BY", distributeBy],
  ] as const;
  for (const [name, clause, otherName, other] of conflicts) {
    if (clause.length > 0 && other.length > 0) {
      throw new QueryError(say("analyze.clausesClash", { first: name, second: otherName }), spanOver(other));
    }
  }
}

/** Gives the rows in their final places, and the part of LIMIT that only the client can apply. */
export function planArrangement(
  c: Compilation,
  body: SelectBody,
  input: Stream,
  outputs: readonly Output[],
  { keys, partitionBy }: Arrangement,
  { role }: QueryUse,
): { stream: Stream; limit?: number } {
  const sortKeys = keys.map(({ expr, ...direction }, i) => ({ ...projection(c, expr, `_sort${i}`), ...direction }));
  const isTotal = body.orderBy.length > 0 && keys.length > 0;
  const sorted = keys.length > 0;
  let stream = input;
  const finish = (): Stream => keep(c, stream, fieldsOf(outputs), spanOver(body.items));

  if (sorted || partitionBy.length > 0) {
    const clauses = [...body.orderBy, ...body.clusterBy, ...body.distributeBy, ...body.sortBy];
    const placement = isTotal
      ? { reducers: 1 }
      : partitionBy.length > 0 && ({ partitionBy, distribution: "hive", bucketingVersion: 2 } as const);
    stream = shuffle(c, stream, { keys: sortKeys, sorted, ...placement, span: spanOver(clauses) });
    if (isTotal || !sorted || body.limit === undefined) stream = finish();
  }
  if (body.limit === undefined) return { stream };

  const { offset, count, span } = body.limit;
  if (isTotal) return { stream: limit(c, stream, offset, count, span) };
  stream = limit(c, stream, 0, offset + count, span);
  if (role === "result" && !sorted && offset === 0) return { stream, limit: count };
  const again = sortKeys.map((key) => ({ ...key, ...passOn(key.field) }));
  stream = shuffle(c, stream, { keys: again, sorted, reducers: 1, span });
  return { stream: limit(c, finish(), offset, count, span) };
}
