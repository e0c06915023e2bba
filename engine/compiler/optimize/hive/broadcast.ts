// What Hive weighs when it chooses a map join: `ConvertJoinMapJoin` on tez, `CommonJoinTaskDispatcher` on mr.
import { getOrMake } from "../../../base/memo.ts";
import { defineMessages } from "../../../base/message.ts";
import { powerOfTwoFor } from "../../../base/powers-of-two.ts";
import { engineOf } from "../../../base/settings/modes.ts";
import type { PlanView } from "../../../plan/draft.ts";
import type { Join, Operator, OperatorId } from "../../../plan/operators.ts";
import { statisticsOf } from "../../../storage/catalog/statistics.ts";
import { scannedPartitions, estimatedTable } from "../estimate/scan.ts";
import { type Broadcast, largestStreamable, streamableInputs } from "../map-join.ts";
import { holdBack, type Objection, type RuleContext } from "../rule.ts";

const say = defineMessages({
  "mapJoin.held.manyOuter": "On tez, Hive makes no map join of an outer join of more than two inputs.",
  "mapJoin.held.union": "On spark, Hive makes no map join of an input that comes straight from a union.",
  "mapJoin.held.cartesian":
    "With `hive.tez.cartesian-product.enabled`, Hive leaves a cross product to an edge of its own.",
});

/** What the weighing needs, which a finished plan has too. */
interface Scales extends Pick<RuleContext, "plan" | "catalog" | "settings"> {
  readonly estimate: (id: OperatorId) => { readonly rows: number; readonly bytes: number };
}

/** An offset and a length. */
const BYTES_FOR_EACH_ROW = 12;
const BYTES_FOR_EACH_SLOT = 8;
/** `hive.hashtable.loadfactor`. */
const LOAD_FACTOR = 0.75;

function hashTableBytes(id: OperatorId, { estimate }: Scales): number {
  const { rows, bytes } = estimate(id);
  return bytes + BYTES_FOR_EACH_ROW * rows + BYTES_FOR_EACH_SLOT * powerOfTwoFor(rows / LOAD_FACTOR);
}

/** Where the rows that this RS sends begin their way, in its own tasks. */
function startOf(plan: PlanView, sink: OperatorId): Operator {
  let operator = plan.get(plan.get(sink).inputs[0]);
  while (operator.kind !== "RS" && operator.inputs.length === 1) operator = plan.get(operator.inputs[0]);
  return operator;
}

/** On mr, Hive goes by a table's files, whatever filters leave of them. An earlier job's output it sizes as it runs. */
function fileBytes(id: OperatorId, { plan, catalog, estimate }: Scales): number {
  const operator = startOf(plan, id);
  const table = operator.kind === "TS" && estimatedTable(operator, catalog);
  if (operator.kind !== "TS" || !table) return estimate(id).bytes;
  const { numRows, totalSize, rawDataSize } = statisticsOf(table, scannedPartitions(operator, table));
  const isOfFiles = totalSize.source === "declared" || (numRows.source === "measured" && !rawDataSize);
  return isOfFiles ? totalSize.value : estimate(operator.id).bytes;
}

/** The rows that all operators handle on the way to this one, by the busiest input of each join. */
function workBefore(id: OperatorId, context: Scales, known: Map<OperatorId, number>): number {
  return getOrMake(known, id, () => {
    const operator = context.plan.get(id);
    const inputs = operator.inputs.map((input) => workBefore(input, context, known));
    const before = "steps" in operator ? Math.max(...inputs) : inputs.reduce((sum, rows) => sum + rows, 0);
    return before + context.estimate(id).rows;
  });
}

export function weighAsHive(join: Join, limit: number, context: Scales): Broadcast | Objection[] {
  const { plan, settings, estimate } = context;
  const engine = engineOf(settings);
  if (engine === "spark" && join.inputs.some((id) => startOf(plan, id).kind === "UNION"))
    return holdBack(say("mapJoin.held.union"), join);
  if (engine !== "tez") {
    const sizes = join.inputs.map((id) => (engine === "mr" ? fileBytes(id, context) : estimate(id).bytes));
    const hasFull = join.steps.some(({ kind }) => kind === "full");
    const lastRight = join.steps.findLastIndex(({ kind }) => kind === "right") + 1;
    return { sizes, streamed: lastRight > 0 && !hasFull ? lastRight : largestStreamable(join, sizes) };
  }
  const isOuter = join.steps.some(({ kind }) => kind !== "inner" && kind !== "semi");
  if (isOuter && join.steps.length > 1) return holdBack(say("mapJoin.held.manyOuter"), join);
  if (!isOuter && join.nullSafe.length === 0 && settings.read("hive.tez.cartesian-product.enabled"))
    return holdBack(say("mapJoin.held.cartesian"), join);
  const sizes = join.inputs.map((id) => hashTableBytes(id, context));
  if (sizes.some((size) => size > limit)) return { sizes, streamed: largestStreamable(join, sizes) };
  // When any input would fit, the one that has been the most work goes on in its own tasks.
  const known = new Map<OperatorId, number>();
  const work = join.inputs.map((id) => workBefore(id, context, known));
  return { sizes, streamed: streamableInputs(join).sort((a, b) => work[b] - work[a] || sizes[b] - sizes[a])[0] };
}
