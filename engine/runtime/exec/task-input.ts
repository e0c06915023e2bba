import type { Engine } from "../../base/settings/modes.ts";
import type { Operator, OperatorId, ReduceSink, TableScan } from "../../plan/operators.ts";
import { inputsOf, operatorById, outputOf } from "../../plan/plan.ts";
import type { Arena } from "../../values/columns/arena.ts";
import { range } from "../../values/columns/arrays.ts";
import { Batch, batchesOf } from "../../values/columns/batch.ts";
import { blockOf, constantColumn } from "../../values/columns/build.ts";
import { type Block, BLOCK_ROWS, numberColumn, structColumn, totalRows } from "../../values/columns/column.ts";
import { concatBlocks } from "../../values/columns/concat.ts";
import { totalBytes, dictionaryOf } from "../../values/columns/storage.ts";
import { sliceColumn } from "../../values/columns/take.ts";
import { BIGINT, INT } from "../../values/types/hive-type.ts";
import { coalesce } from "./block-buffer.ts";
import { streamedInput } from "./operators/join.ts";
import type { TaskInput } from "./protocol.ts";
import { SORT_BYTES_PER_ROW, sortByKeys } from "./sort/sort.ts";
import type { TaskContext } from "./task-operator.ts";

export function rowsInRanges(ranges: readonly { readonly start: number; readonly end: number }[]): number {
  return ranges.reduce((rows, { start, end }) => rows + end - start, 0);
}

export function inputRows(input: TaskInput): number {
  if (input.kind === "blocks") return totalRows(input.blocks.flat());
  return Math.min(input.maxRows, rowsInRanges(input.pieces));
}

/** The batches that a task's root operator reads, each with the operator that it came from. */
export function* readInput(
  root: Operator,
  input: TaskInput,
  engine: Engine,
  task: TaskContext,
): Generator<[Batch, OperatorId]> {
  if (root.kind === "TS") {
    const sides = new Set(input.kind === "scan" ? input.pieces.map((piece) => piece.scan ?? root.id) : []);
    for (const id of sides.add(root.id)) {
      for (const batch of scan(operatorById(task.plan, id) as TableScan, input, task.arena)) yield [batch, id];
    }
    return;
  }
  const sinks = inputsOf(task.plan, root) as readonly ReduceSink[];
  const last = root.kind === "JOIN" ? streamedInput(root) : 0;
  for (const position of [...sinks.keys()].filter((each) => each !== last).concat(last)) {
    const sink = sinks[position];
    const blocks = input.kind === "blocks" ? input.blocks[position] : [];
    for (const batch of shuffled(sink, blocks, sink.sorted || engine === "mr", task)) yield [batch, sink.id];
  }
}

function* scan({ id, source, columns }: TableScan, input: TaskInput, arena: Arena): Generator<Batch> {
  const fields = columns.map((column) => column.field);
  const types = fields.map((field) => field.type);
  const picked = <Item>(items: readonly Item[]): Item[] => columns.map((column) => items[column.from as number]);
  if (source.kind === "values")
    return yield* batchesOf(fields, blockOf(types, source.rows.map(picked)), BLOCK_ROWS, arena);
  if (input.kind === "blocks") {
    for (const block of input.blocks[0])
      yield Batch.of(fields, { rows: block.rows, columns: picked(block.columns) }, arena);
    return;
  }

  let rowsLeft = input.maxRows;
  const blocks = input.pieces.flatMap((piece): Block[] => {
    if ((piece.scan ?? id) !== id) return [];
    const { start } = piece;
    const rows = Math.min(piece.end - start, rowsLeft);
    rowsLeft -= rows;
    const pieceColumns = piece.columns.map((column, i) => {
      if ("stored" in column) return sliceColumn(column.stored, start, start + rows, arena);
      if ("constant" in column) return constantColumn(types[i], column.constant, rows);
      const { firstRow, writeId, bucketId = null } = column;
      const numbers = numberColumn(range(firstRow + start, firstRow + start + rows, arena));
      if (writeId === undefined) return numbers;
      return structColumn(rows, [constantColumn(BIGINT, writeId, rows), constantColumn(INT, bucketId, rows), numbers]);
    });
    return rows > 0 ? [{ rows, columns: pieceColumns }] : [];
  });
  // Thousands of tiny partitions would otherwise each pay for their own loops.
  const isFragmented = blocks.length > 64;
  for (const block of isFragmented ? coalesce(types, blocks, arena) : blocks) yield Batch.of(fields, block, arena);
}

function* shuffled(sink: ReduceSink, blocks: readonly Block[], sorts: boolean, task: TaskContext): Generator<Batch> {
  const { arena } = task;
  const fields = outputOf(task.plan, sink.id);
  const types = fields.map((field) => field.type);
  const bytes = totalBytes(blocks);
  task.memory.charge(sink, bytes);
  if (!sorts || sink.keys.length === 0) {
    for (const block of blocks) yield Batch.of(fields, block, arena);
    return;
  }
  task.memory.charge(sink, bytes + totalRows(blocks) * SORT_BYTES_PER_ROW);
  const rows = Batch.of(fields, concatBlocks(types, blocks, arena), arena);
  // A text that leads the keys often repeats. Each is then sorted, and later compared, only once.
  const { field } = sink.keys[0];
  const coded =
    rows.vector(field.id).kind === "text" && sink.keys.length > 1 && dictionaryOf(rows.column(field.id), arena);
  const all = coded ? rows.with([field], [coded]) : rows;
  const { order } = sortByKeys(all, sink.keys);
  for (let start = 0; start < order.length; start += BLOCK_ROWS)
    yield all.pick(order.subarray(start, start + BLOCK_ROWS));
}
