import { hintedInputs } from "../map-join.ts";
import { message } from "../messages.ts";
import type { Rule } from "../rule.ts";
import { sourceName } from "../wording.ts";

/** A shuffle join holds all its inputs but one in memory. That one is named by STREAMTABLE, or under CBO is the largest. */
export const JOIN_REORDER: Rule = {
  name: "JoinReorder",
  switches: ["hive.reorder.nway.joins"],
  match(join, { plan, settings, estimate }) {
    if (join.kind !== "JOIN") return undefined;
    const hinted = hintedInputs(plan, join, join.hints?.streamTable ?? []).indexOf(true);
    const rows = join.inputs.map((id) => estimate(id).rows);
    const largest = rows.indexOf(Math.max(...rows));
    const isWorthIt = settings.flag("hive.cbo.enable") && rows[largest] > 2 * rows[join.streamed];
    const streamed = hinted >= 0 ? hinted : isWorthIt ? largest : join.streamed;
    if (streamed === join.streamed) return undefined;
    const values = { source: sourceName(plan, join.inputs[streamed]), rows: Math.round(rows[streamed]) };
    return {
      reason: message(hinted >= 0 ? "stream.hinted" : "stream.largest", values),
      edit: (draft) => draft.put({ ...join, streamed }),
    };
  },
};
