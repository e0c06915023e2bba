import { defineMessages } from "../../../base/message.ts";
import { engineOf } from "../../../base/settings/modes.ts";
import type { Settings } from "../../../base/settings/settings.ts";
import type { Join } from "../../../plan/operators.ts";
import { type Broadcast, canBroadcast, convertToMapJoin, largestStreamable } from "../map-join.ts";
import { holdBack, type Rule, type RuleContext } from "../rule.ts";
import { byteSize, sourceName } from "../wording.ts";

const say = defineMessages({
  "mapJoin.converted":
    "At about {size}, {small} fits under the {limit} limit, so every task gets a copy and {big} is not shuffled.",
  "mapJoin.held.large":
    "At about {size}, {small} is over the {limit} limit for a map join, so the inputs are shuffled.",
  "mapJoin.held.lopsided": "This kind of join could only broadcast {small}, which at about {size} is its larger side.",
  "mapJoin.held.outer":
    "This outer join keeps the unmatched rows of a side that would be broadcast, and no single task could know those.",
  "mapJoin.held.shared": "The small side is also read by another branch, so it cannot be broadcast ahead of time.",
});

/** Past this size, hashing the larger side in every worker costs more than shuffling both sides once. */
const LOPSIDED = { bytes: 10_000_000, rows: 250_000 };

/** On mr, Hive also tries a map join as the job starts, under a limit of its own. */
function limitOf(settings: Settings): number {
  const planned = settings.read("hive.auto.convert.join.noconditionaltask.size");
  const tried = engineOf(settings) === "mr" ? settings.read("hive.mapjoin.smalltable.filesize") : undefined;
  if (tried === undefined) return planned;
  return settings.read("hive.auto.convert.join.noconditionaltask") ? Math.max(planned, tried) : tried;
}

function weigh(join: Join, { estimate }: RuleContext): Broadcast {
  const sizes = join.inputs.map((id) => estimate(id).bytes);
  return { sizes, streamed: largestStreamable(join, sizes) };
}

/** When all inputs but one are small, each task gets a copy of those, and the big one is never shuffled. */
export const CONVERT_JOIN_MAP_JOIN: Rule = {
  name: "ConvertJoinMapJoin",
  switches: ["hive.auto.convert.join"],
  match(join, context) {
    if (join.kind !== "JOIN") return undefined;
    const { plan, settings, hive, estimate } = context;
    const limit = limitOf(settings);
    const weighed = hive?.weighBroadcast(join, limit, context) ?? weigh(join, context);
    if (Array.isArray(weighed)) return weighed;
    const { sizes, streamed } = weighed;
    if (streamed === undefined) return holdBack(say("mapJoin.held.outer"), join);
    const small = join.inputs.filter((_, i) => i !== streamed);
    if (!small.every((id) => canBroadcast(plan, id))) return holdBack(say("mapJoin.held.shared"), join);

    const bytes = sizes.reduce((sum, size, i) => (i === streamed ? sum : sum + size), 0);
    const values = {
      small: small.map((id) => sourceName(plan, id)).join(", "),
      big: sourceName(plan, join.inputs[streamed]),
      size: byteSize(bytes),
      limit: byteSize(limit),
    };
    if (bytes > limit) return holdBack(say("mapJoin.held.large", values), join);
    const rows = (): number => small.reduce((sum, id) => sum + estimate(id).rows, 0);
    if (!hive && bytes > sizes[streamed] && (bytes > LOPSIDED.bytes || rows() > LOPSIDED.rows))
      return holdBack(say("mapJoin.held.lopsided", values), join);
    return {
      reason: say("mapJoin.converted", values),
      edit: (draft) => convertToMapJoin(draft, join, streamed, settings),
    };
  },
};
