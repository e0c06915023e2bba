import { getOrMake } from "../../../base/memo.ts";
import type { HashTableSink, ReduceSink } from "../../../plan/operators.ts";
import { shuffledFields } from "../../../plan/plan.ts";
import { partsOf, isShuffle } from "../../../plan/vertices.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { gather } from "../../../values/columns/arrays.ts";
import type { Batch } from "../../../values/columns/batch.ts";
import {
  type Block,
  BLOCK_ROWS,
  type Column,
  flat,
  numberColumn,
  rowCount,
  type Vector,
} from "../../../values/columns/column.ts";
import { newCrate } from "../../../values/columns/crates.ts";
import { blockBytes, narrowed } from "../../../values/columns/storage.ts";
import { compactBlock, copyVector, intsOf, take } from "../../../values/columns/take.ts";
import { type HiveType, INT, isFloating } from "../../../values/types/hive-type.ts";
import { BlockBuffer } from "../block-buffer.ts";
import { groupRows, hashPartitions, hivePartitions } from "../keys/partition.ts";
import type { ShuffleBlock } from "../shuffle-blocks.ts";
import { limiterOf } from "../sort/rank-limiter.ts";
import type { TaskContext, TaskOperator } from "../task-operator.ts";
import { project } from "./project.ts";

/** A shuffle whose blocks are small is given no more than this. */
const FEW_REDUCERS = 8;

/** Counts and sums are worked out in doubles, but most fit in a byte or two. */
function slimmed(type: HiveType, column: Column, arena: Arena): Column {
  const { vector, index } = column;
  const isLoose = vector.kind === "number" && index === null && !vector.bounds && !isFloating(type);
  return isLoose ? flat(narrowed(vector, arena)) : column;
}

/** Copies a task's blocks into one crate. A dictionary that they have in common goes once. */
class Packer {
  readonly #crate = newCrate();
  readonly #dictionaries = new WeakMap<Vector, Vector>();
  readonly #parts: number;

  constructor(parts: number) {
    this.#parts = parts;
  }

  /** With several parts, the last column holds each row's, and the copy is in that order. */
  pack({ rows, columns }: Block, arena: Arena): ShuffleBlock {
    if (this.#parts === 1) return { rows, columns: columns.map((column) => this.#copy(column)) };
    const { starts, rows: order } = groupRows(intsOf(columns.at(-1)!, arena), this.#parts, arena);
    const copies = columns.slice(0, -1).map((column) => this.#copy(take(column, order, arena)));
    return { rows, starts: starts.slice(0, this.#parts + 1), columns: copies };
  }

  #copy(column: Column): Column {
    const { vector, index } = column;
    // Each reducer gets a whole dictionary with its few rows, so only a small one is worth keeping.
    const reducers = rowCount(column) > BLOCK_ROWS / 2 ? this.#parts : Math.min(this.#parts, FEW_REDUCERS);
    if (index === null || vector.kind === "number" || vector.length * Math.max(2, reducers) > index.length)
      return flat(copyVector(vector, index, this.#crate));
    const dictionary = getOrMake(this.#dictionaries, vector, () => copyVector(vector, null, this.#crate));
    return { vector: dictionary, index: gather(index, null, this.#crate) };
  }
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
  const packer = new Packer(count);
  let dealt = task.taskIndex;

  const partitionsOf = ({ partitionBy, distribution, bucketingVersion }: ReduceSink, batch: Batch): Int32Array => {
    if (partitionBy.length === 0) return new Int32Array(batch.rows).map(() => dealt++ % count);
    const columns = partitionBy.map((expr) => generator.column(expr, batch));
    const keys = { types: partitionBy.map((expr) => expr.type), columns, rows: batch.rows };
    if (distribution === "hive") return hivePartitions(generator, keys, count, bucketingVersion ?? 2);
    return hashPartitions(generator, keys, count);
  };
  const sealWaiting = (): void => {
    for (const block of waiting.drain()) blocks.push(packer.pack(block, arena));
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
    const block = waits ? compactBlock(view, arena) : packer.pack(view, arena);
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
