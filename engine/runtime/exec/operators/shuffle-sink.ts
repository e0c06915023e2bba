import type { HashTableSink, ReduceSink } from "../../../plan/operators.ts";
import { shuffledFields } from "../../../plan/plan.ts";
import { partsOf, isShuffle } from "../../../plan/vertices.ts";
import { type Arena } from "../../../values/columns/arena.ts";
import type { Batch } from "../../../values/columns/batch.ts";
import { type Block, BLOCK_ROWS, type Column, flat, numberColumn } from "../../../values/columns/column.ts";
import { newCrate } from "../../../values/columns/crates.ts";
import { blockBytes, narrowed } from "../../../values/columns/storage.ts";
import { compact, compactBlock, flatten, intsOf, take } from "../../../values/columns/take.ts";
import { type HiveType, INT, isFloating } from "../../../values/types/hive-type.ts";
import { BlockBuffer } from "../block-buffer.ts";
import { groupRows, hashPartitions, hivePartitions } from "../keys/partition.ts";
import type { ShuffleBlock } from "../shuffle-blocks.ts";
import { limiterOf } from "../sort/rank-limiter.ts";
import type { TaskContext, TaskOperator } from "../task-operator.ts";
import { project } from "./project.ts";

/** Counts and sums are worked out in doubles, but most fit in a byte or two. */
function slimmed(type: HiveType, column: Column, arena: Arena): Column {
  const { vector, index } = column;
  const isLoose = vector.kind === "number" && index === null && !vector.bounds && !isFloating(type);
  return isLoose ? flat(narrowed(vector, arena)) : column;
}

/** A copy that outlives the task, in order of the last column, which holds each row's partition. */
function byPartition({ rows, columns }: Block, count: number, arena: Arena, crate: Arena): ShuffleBlock {
  const { starts, rows: order } = groupRows(intsOf(columns.at(-1)!, arena), count, arena);
  // Each reducer gets a whole dictionary with its few rows, so only a small one is worth keeping.
  const copy = (column: Column): Column =>
    column.vector.length * count > rows ? flat(flatten(column, crate)) : compact(column, crate);
  const views = columns.slice(0, -1).map((column) => take(column, order, arena));
  return { rows, starts: starts.slice(0, count + 1), columns: views.map(copy) };
}

/** Collects a task's rows for the reducers. A broadcast has one partition, which all its readers get. */
export function shuffleSinkOperator(sink: ReduceSink | HashTableSink, task: TaskContext): TaskOperator {
  const { generator, memory, arena } = task;
  const fields = shuffledFields(sink);
  const types = fields.map((field) => field.type);
  const count = sink.kind === "RS" && isShuffle(sink) ? partsOf(sink) : 1;
  const limiter = sink.kind === "RS" ? limiterOf(generator, sink) : undefined;
  const waiting = new BlockBuffer(count > 1 ? [...types, INT] : types, arena);
  const blocks: ShuffleBlock[] = [];
  const crate = newCrate();
  let dealt = task.taskIndex;

  const partitionsOf = ({ partitionBy, distribution, bucketingVersion }: ReduceSink, batch: Batch): Int32Array => {
    if (partitionBy.length === 0) return new Int32Array(batch.rows).map(() => dealt++ % count);
    const columns = partitionBy.map((expr) => generator.column(expr, batch));
    const keys = { types: partitionBy.map((expr) => expr.type), columns, rows: batch.rows };
    if (distribution === "hive") return hivePartitions(generator, keys, count, bucketingVersion ?? 2);
    return hashPartitions(generator, keys, count);
  };
  const sealed = (block: Block): ShuffleBlock =>
    count > 1 ? byPartition(block, count, arena, crate) : compactBlock(block, crate);
  const sealWaiting = (): void => {
    for (const block of waiting.drain()) blocks.push(sealed(block));
  };
  const send = (batch: Batch): void => {
    if (batch.rows === 0) return;
    const partitions = sink.kind === "RS" && count > 1 ? [numberColumn(partitionsOf(sink, batch))] : [];
    const view = {
      rows: batch.rows,
      columns: [...batch.toBlock(fields).columns.map((column, i) => slimmed(types[i], column, arena)), ...partitions],
    };
    // Small batches wait for others to share a block with, but the first is often the only one.
    const waits = blocks.length > 0 && batch.rows <= BLOCK_ROWS / 2;
    const block = waits ? compactBlock(view, arena) : sealed(view);
    memory.charge(sink, blockBytes(block));
    if (waits) return waiting.add(block);
    sealWaiting();
    blocks.push(block);
  };

  return {
    process(input) {
      const batch = project(generator, sink.keys, input);
      (limiter?.offer(batch) ?? [batch]).forEach(send);
      return [];
    },
    finish() {
      limiter?.drain().forEach(send);
      sealWaiting();
      task.outputs.set(sink.id, [{ blocks, partition: [] }]);
      return [];
    },
  };
}
