import { canBroadcast, convertToMapJoin, hintedInputs, streamableInputs } from "../map-join.ts";
import { message } from "../messages.ts";
import { engineOf, holdBack, type Rule } from "../rule.ts";
import { sourceName } from "../wording.ts";

/** A `MAPJOIN(b)` hint broadcasts b whatever its size. */
export const MAP_JOIN_PROCESSOR: Rule = {
  name: "MapJoinProcessor",
  switches: [],
  match(join, { plan, settings }) {
    if (join.kind !== "JOIN") return undefined;
    const hinted = hintedInputs(plan, join, join.hints?.mapJoin ?? []);
    if (!hinted.includes(true)) return undefined;
    if (settings.flag("hive.ignore.mapjoin.hint") || engineOf(settings) === "tez") {
      return holdBack(message("hint.held.ignored"), join);
    }
    const small = join.inputs.filter((_, i) => hinted[i]);
    const streamed = hinted.indexOf(false);
    const isPossible =
      small.length === join.inputs.length - 1 &&
      streamableInputs(join).includes(streamed) &&
      small.every((id) => canBroadcast(plan, id));
    if (!isPossible) return holdBack(message("hint.held.impossible"), join);
    return {
      reason: message("hint.mapJoin", { small: small.map((id) => sourceName(plan, id)).join(", ") }),
      edit: (draft) => convertToMapJoin(draft, join, streamed, settings),
    };
  },
};
