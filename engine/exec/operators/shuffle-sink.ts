import type { Batch } from "../../columns/batch.ts";
import { BLOCK_ROWS } from "../../columns/column.ts";
import { blockBytes } from "../../columns/storage.ts";
import { compactBlock } from "../../columns/take.ts";
import type { HashTableSink, ReduceSink } from "../../plan/operators.ts";
import { shuffledFields } from "../../plan/plan.ts";
import { isShuffle } from "../../plan/vertices.ts";
import { BlockBuffer } from "../block-buffer.ts";
import { hashPartitions, hivePartitions, rowsByGroup } from "../keys/partition.ts";
import { rankLimiter } from "../sort/rank-limiter.ts";
import { TopKeys } from "../sort/top-keys.ts";
import type { TaskContext, TaskOperator } from "../task-operator.ts";
import { project } from "./project.ts";

/** Collects a task's rows for each reducer. A broadcast has one list, which all its readers get. */
export function shuffleSinkOperator(sink: ReduceSink | HashTableSink, task: TaskContext): TaskOperator {
  const { generator, memory } = task;
  const fields = shuffledFields(sink);
  const types = fields.map((field) => field.type);
  const reducers = sink.kind === "RS" && isShuffle(sink) ? (sink.reducers ?? 1) : 1;
  const buffers = Array.from({ length: reducers }, () => new BlockBuffer(types));
  const top =
    sink.kind === "RS" && sink.topN !== undefined && sink.topN < BLOCK_ROWS ? new TopKeys(sink, sink.topN) : undefined;
  const limitRanks = sink.kind === "RS" && sink.rankLimit ? rankLimiter(generator, sink) : undefined;
  let dealt = task.taskIndex;

  const keep = (reducer: number, batch: Batch): void => {
    const block = compactBlock(batch.toBlock(fields));
    memory.charge(sink, blockBytes(block));
    buffers[reducer].add(block);
  };
  const reducersOf = ({ partitionBy, distribution, bucketingVersion }: ReduceSink, batch: Batch): Int32Array => {
    if (partitionBy.length === 0) return new Int32Array(batch.rows).map(() => dealt++ % reducers);
    const columns = partitionBy.map((expr) => generator.column(expr, batch));
    const keys = { types: partitionBy.map((expr) => expr.type), columns, rows: batch.rows };
    if (distribution === "hive") return hivePartitions(generator, keys, reducers, bucketingVersion ?? 2);
    return hashPartitions(generator, keys, reducers);
  };
  const send = (batch: Batch): void => {
    if (sink.kind !== "RS" || reducers === 1) return keep(0, batch);
    for (const [reducer, rows] of rowsByGroup(reducersOf(sink, batch), reducers)) keep(reducer, batch.pick(rows));
  };

  return {
    process(input) {
      const batch = project(generator, sink.keys, input);
      const ready = top ? top.offer(generator, batch) : (limitRanks?.(batch) ?? batch);
      if (ready) send(ready);
      return [];
    },
    finish() {
      const rest = top?.drain();
      if (rest) send(rest);
      task.outputs.set(
        sink.id,
        buffers.map((buffer) => ({ blocks: buffer.finish(), partition: [] })),
      );
      return [];
    },
  };
}
