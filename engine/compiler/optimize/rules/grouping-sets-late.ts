import { defineMessages } from "../../../base/message.ts";
import { columnExpr, fieldsOf } from "../../../plan/expression.ts";
import { FEWEST_ROWS, groupCount } from "../estimate/estimator.ts";
import { inNewColumns, merging, startsSmallPartials } from "../partials.ts";
import type { Rule } from "../rule.ts";
import { columnNames } from "../wording.ts";

const say = defineMessages({
  "sets.late":
    "The rows are first grouped by all of {keys}, and the {count} grouping sets are made from those groups and not from each row.",
});

const LEAST_ROWS_PER_GROUP = 16;

/** In `GROUP BY ROLLUP(state, county)`, a state's total is the sum of its counties'. */
export const GROUPING_SETS_LATE: Rule = {
  name: "GroupingSetsLate",
  switches: ["hive.cbo.enable", "glasshive.optimize.grouping.sets.late"],
  match(hash, { estimate }) {
    if (!startsSmallPartials(hash) || !hash.groupingSets || hash.groupingSets.ids.length < 2) return undefined;
    const input = estimate(hash.inputs[0]);
    const groups = groupCount(
      hash.keys.map(({ expr }) => expr),
      input,
    );
    if (input.rows < FEWEST_ROWS || groups * LEAST_ROWS_PER_GROUP > input.rows || hash.keys.length === 0)
      return undefined;
    return {
      reason: say("sets.late", { keys: columnNames(fieldsOf(hash.keys)), count: hash.groupingSets.ids.length }),
      edit(draft) {
        const keys = hash.keys.map(({ field, expr }) => ({ field: draft.newField(field.name, field.type), expr }));
        const aggregations = inNewColumns(draft, hash.aggregations);
        const to = draft.add({ kind: "GBY", mode: "hash", inputs: hash.inputs, keys, aggregations, span: hash.span });
        draft.put({
          ...hash,
          inputs: [to],
          keys: hash.keys.map(({ field }, i) => ({ field, expr: columnExpr(keys[i].field) })),
          aggregations: merging(hash.aggregations, aggregations),
        });
        return { from: hash.id, to };
      },
    };
  },
};
