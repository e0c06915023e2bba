import { columnExpr, type Expr } from "../../../plan/expression.ts";
import type { ReduceSink } from "../../../plan/operators.ts";
import type { Batch } from "../../../values/columns/batch.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import { findRuns } from "../window/runs.ts";
import { sortByKeys } from "./sort.ts";

/** A batch this large that keeps over half its rows shows that sorting the others would not pay. */
const TELLING_ROWS = 1000;

/** Drops the rows that rank too low within their own batch. It suits keys of any type. */
export function rankBySorting(generator: LoopGenerator, sink: ReduceSink): (batch: Batch) => Batch {
  const { keys, partitionBy, rankLimit } = sink;
  let pays = true;
  return (batch) => {
    if (rankLimit === undefined || !pays || batch.rows <= rankLimit.count) return batch;
    const { order } = sortByKeys(batch, keys);
    const sorted = batch.pick(order);
    const runsOf = (exprs: readonly Expr[], coarser: Int32Array): Int32Array => {
      const types = exprs.map(({ type }) => type);
      const columns = exprs.map((expr) => generator.column(expr, sorted));
      return findRuns(types, columns, coarser, batch.arena);
    };
    const partitions = runsOf(partitionBy, Int32Array.of(0, batch.rows));
    const sortedBy = keys.map(({ field }) => columnExpr(field));
    const peers = runsOf(sortedBy, partitions);

    const kept = new Int32Array(batch.rows);
    let [count, partition, firstPeers] = [0, 0, 0];
    for (let run = 0; run < peers.length - 1; run++) {
      if (peers[run] === partitions[partition + 1]) [partition, firstPeers] = [partition + 1, run];
      const ahead = rankLimit.isDense ? run - firstPeers : peers[run] - partitions[partition];
      if (ahead < rankLimit.count) for (let row = peers[run]; row < peers[run + 1]; row++) kept[count++] = order[row];
    }
    pays = batch.rows < TELLING_ROWS || count <= batch.rows / 2;
    return batch.pick(kept.subarray(0, count));
  };
}
