import { defineMessages } from "../../../base/message.ts";
import { requiredValueOf } from "../../../plan/calls.ts";
import type { PlanView } from "../../../plan/draft.ts";
import { type ColumnId, conjunctsOf, type Expr } from "../../../plan/expression.ts";
import type { OperatorId } from "../../../plan/operators.ts";
import { keepTerms } from "../edits.ts";
import { FEWEST_ROWS } from "../estimate/estimator.ts";
import { selectivity } from "../estimate/selectivity.ts";
import { isMovableFilter, printTerms } from "../predicates.ts";
import type { Rule } from "../rule.ts";

const say = defineMessages({
  "nullTest.removed": "`{predicate}` drops few rows, and the map joins that follow match no NULL anyway, so it goes.",
});

const LEAST_PASSING_SHARE = 0.8;

/** The keys of the map joins that these rows stream through next. Nothing in those joins can fail on a row. */
function keysAhead(plan: PlanView, id: OperatorId): ColumnId[] {
  const [join, ...others] = plan.consumers(id);
  if (others.length > 0 || join.kind !== "MAPJOIN" || join.isSortMerge || join.inputs[join.streamed] !== id) return [];
  const keys = join.keys[join.streamed].flatMap((key) => (key.kind === "column" ? [key.field.id] : []));
  const isPlain = join.steps.every(({ kind, residual }) => (kind === "inner" || kind === "semi") && !residual);
  if (!isPlain || keys.length < join.nullSafe.length) return [];
  return [...keys.filter((_, k) => !join.nullSafe[k]), ...keysAhead(plan, join.id)];
}

/** Testing a key for NULL spares a shuffle some rows. Before a map join it is only one more pass over them all. */
export const NULL_TEST_REMOVER: Rule = {
  name: "NullTestRemover",
  switches: ["hive.cbo.enable", "glasshive.optimize.null.tests"],
  match(filter, { plan, estimate }) {
    if (!isMovableFilter(filter)) return undefined;
    const keys = keysAhead(plan, filter.id);
    const input = keys.length > 0 ? estimate(filter.inputs[0]) : undefined;
    if (input === undefined || input.rows < FEWEST_ROWS) return undefined;
    const isNeedless = (term: Expr): boolean => {
      const value = requiredValueOf(term);
      return (
        value?.kind === "column" &&
        keys.includes(value.field.id) &&
        selectivity(term, input.column) >= LEAST_PASSING_SHARE
      );
    };
    const terms = conjunctsOf(filter.predicate);
    // A term may count on the tests before it, so only the last ones go.
    const kept = terms.slice(0, terms.findLastIndex((term) => !isNeedless(term)) + 1);
    if (kept.length === terms.length) return undefined;
    return {
      reason: say("nullTest.removed", { predicate: printTerms(terms.slice(kept.length)) }),
      edit: (draft) => keepTerms(draft, filter, kept),
    };
  },
};
