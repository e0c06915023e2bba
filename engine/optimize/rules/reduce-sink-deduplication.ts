import type { PlanView } from "../../plan/draft.ts";
import { expressionKey } from "../../plan/expression-key.ts";
import type { Expr, Projection } from "../../plan/expression.ts";
import type { Operator, ReduceSink } from "../../plan/operators.ts";
import { printExpression } from "../../plan/print-expression.ts";
import { isShuffle } from "../../plan/vertices.ts";
import { isNullPadded, isRepeatable } from "../crossing.ts";
import { shufflesOf, withoutShuffle } from "../edits.ts";
import { type Grouping, groupingOf, groupInPlace } from "../grouping.ts";
import { message } from "../messages.ts";
import { definitionsOf, substitute } from "../predicates.ts";
import { engineOf, type Finding, type Rule, type RuleContext } from "../rule.ts";

/** The shuffle that placed an operator's rows, with some of that operator's columns as the shuffle knows them. */
interface Placement {
  readonly sink: ReduceSink;
  readonly keys: ReadonlySet<string>;
  readonly isJoin: boolean;
}

function placements(plan: PlanView, operator: Operator, exprs: readonly Expr[]): Placement[] {
  const columns = exprs.filter((expr) => expr.kind === "column");
  const keys = new Set(columns.map(expressionKey));
  if (plan.isShared(operator.id)) return [];
  const through = (projections: readonly Projection[]): Placement[] => {
    const definitions = definitionsOf(projections);
    return placements(
      plan,
      plan.get(operator.inputs[0]),
      columns.map((column) => substitute(column, definitions)),
    );
  };
  switch (operator.kind) {
    case "RS":
      return isShuffle(operator) ? [{ sink: operator, keys, isJoin: false }] : [];
    case "JOIN":
      return shufflesOf(plan, operator).flatMap((sink, i) =>
        isNullPadded(operator, i) ? [] : [{ sink, keys, isJoin: true }],
      );
    case "FIL":
      return through([]);
    case "SEL":
      return through(operator.columns);
    case "GBY":
      return operator.groupingSets ? [] : through(operator.keys);
    default:
      return [];
  }
}

function regroup(grouping: Grouping, { plan, settings }: RuleContext): Finding {
  const { keys, sink } = grouping;
  const correlates = settings.flag("hive.optimize.correlation") && engineOf(settings) === "mr";
  for (const { sink: earlier, keys: known, isJoin } of placements(plan, plan.get(grouping.first.inputs[0]), keys)) {
    if (isJoin && !correlates) continue;
    const others = earlier.partitionBy.findIndex((expr) => !known.has(expressionKey(expr)));
    const common = others < 0 ? earlier.partitionBy : earlier.partitionBy.slice(0, others);
    // Shuffling by fewer columns still keeps the earlier groups whole, but users can see where DISTRIBUTE BY sends rows.
    const canNarrow = !isJoin && earlier.distribution === "hash" && common.length >= keys.length;
    if (common.length === 0 || (others >= 0 && !canNarrow)) continue;
    return {
      reason: message("shuffle.regrouped", { keys: common.map(printExpression).join(", ") }),
      edit(draft) {
        draft.put({ ...earlier, partitionBy: common });
        groupInPlace(draft, grouping);
        return { from: sink.id, to: earlier.id };
      },
    };
  }
  return undefined;
}

function override(sink: ReduceSink, { plan }: RuleContext): Finding {
  if (!sink.sorted || sink.keys.length === 0 || (sink.partitionBy.length === 0 && sink.reducers !== 1))
    return undefined;
  let earlier = plan.get(sink.inputs[0]);
  while (earlier.kind === "SEL" && !plan.isShared(earlier.id) && isRepeatable(earlier))
    earlier = plan.get(earlier.inputs[0]);
  if (!isShuffle(earlier) || !isRepeatable(sink)) return undefined;
  // Queries often count on a longer sort to break the ties of a shorter one.
  if (earlier.keys.length > sink.keys.length) return undefined;
  const needless = earlier;
  return {
    reason: message("shuffle.overridden"),
    edit(draft) {
      draft.redirect(needless.id, withoutShuffle(draft, needless));
      return { from: needless.id, to: sink.id };
    },
  };
}

/**
 * `SELECT k, count(*) FROM (SELECT DISTINCT k, v FROM t) d GROUP BY k` needs only one shuffle, by `k`.
 * Unlike Hive, it never merges an ORDER BY into a GROUP BY's shuffle: groups are hashed here, so they come out unsorted.
 */
export const REDUCE_SINK_DEDUPLICATION: Rule = {
  name: "ReduceSinkDeDuplication",
  switches: ["hive.optimize.reducededuplication"],
  match(sink, context) {
    if (!isShuffle(sink)) return undefined;
    const [reader] = context.plan.consumers(sink.id);
    if (reader.kind !== "GBY") return override(sink, context);
    const grouping = groupingOf(context.plan, reader);
    return grouping && regroup(grouping, context);
  },
};
