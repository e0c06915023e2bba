import type { TableBinding } from "../../../functions/definition.ts";
import type { LateralViewJoin, TableFunctionCall } from "../../../plan/operators.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { range } from "../../../values/columns/arrays.ts";
import { Batch } from "../../../values/columns/batch.ts";
import { blockOf, columnOf, storedChildTypes } from "../../../values/columns/build.ts";
import { BLOCK_ROWS, type Column, type NestedVector, numberColumn } from "../../../values/columns/column.ts";
import { concatColumns } from "../../../values/columns/concat.ts";
import { extentsOf } from "../../../values/columns/extents.ts";
import { readerOf } from "../../../values/columns/read.ts";
import { take } from "../../../values/columns/take.ts";
import { heapBytes } from "../../../values/types/value-size.ts";
import type { Value } from "../../../values/types/value.ts";
import type { TaskContext, TaskOperator } from "../task-operator.ts";

/** A hidden column of a UDTF's output: the input row that each row came from. */
const ORIGIN = { id: -1 };
/** Large rows are handed on before they fill a batch, so that the memory budget sees them in time. */
const FLUSH_BYTES = 16_000_000;

export function tableFunctionOperator(udtf: TableFunctionCall, { generator, arena }: TaskContext): TaskOperator {
  const binding = generator.definitionOf("table", udtf).resolve(generator.call(udtf.name, udtf.args, udtf.span));
  let lastRow = 0;
  return {
    process(batch) {
      lastRow = batch.rows - 1;
      const args = udtf.args.map((arg) => generator.column(arg, batch));
      if ("rowForRow" in binding)
        return [withOrigins(udtf, binding.rowForRow(args, batch.rows, arena), range(0, batch.rows, arena), arena)];
      return "unnest" in binding
        ? unnested(udtf, binding, args[0], batch.rows, arena)
        : processed(udtf, binding, args, batch.rows, arena);
    },
    // In a lateral view, the rows from `close` go with the last input row, as in Hive.
    finish: () =>
      "process" in binding && binding.close
        ? processed(
            { ...udtf, outer: false },
            { ...binding, process: binding.close, overBatch: undefined },
            [],
            lastRow + 1,
            arena,
            lastRow,
          )
        : [],
  };
}

function withOrigins(udtf: TableFunctionCall, columns: readonly Column[], origins: Int32Array, arena: Arena): Batch {
  return Batch.of(udtf.columns, { rows: origins.length, columns }, arena).with([ORIGIN], [numberColumn(origins)]);
}

function* processed(
  udtf: TableFunctionCall,
  binding: Extract<TableBinding, { process: unknown }>,
  args: readonly Column[],
  rows: number,
  arena: Arena,
  firstRow = 0,
): Generator<Batch> {
  const readers = args.map((column, i) => readerOf(udtf.args[i].type, column));
  const rowsFor =
    binding.overBatch?.(args, rows) ??
    ((row: number) => binding.process(...(readers.map((read) => read(row)) as never[])));
  const types = udtf.columns.map((field) => field.type);
  const produced: (readonly Value[])[] = [];
  const origins: number[] = [];
  const flush = (): Batch =>
    withOrigins(udtf, blockOf(types, produced.splice(0)).columns, Int32Array.from(origins.splice(0)), arena);
  for (let row = firstRow, bytes = 0; row < rows; row++) {
    let isEmpty = true;
    for (const values of rowsFor(row)) {
      isEmpty = false;
      origins.push(row);
      bytes += heapBytes(values);
      if (produced.push(values) < BLOCK_ROWS && bytes < FLUSH_BYTES) continue;
      bytes = 0;
      yield flush();
    }
    if (isEmpty && udtf.outer) {
      origins.push(row);
      produced.push([]);
    }
  }
  yield flush();
}

const SHORT_LIST = 4;

/** Lists a batch of members from the cursor on, and moves it past them. An empty row gets `padding`, unless that is -1. */
function listMembers(
  starts: Int32Array,
  ends: Int32Array,
  cursor: { row: number; skip: number },
  padding: number,
  origins: Int32Array,
  picked: Int32Array,
): number {
  let { row, skip } = cursor;
  let count = 0;
  // Writing four members whether or not the row has them leaves no branch that depends on a short list's length.
  while (row < starts.length && count <= BLOCK_ROWS - SHORT_LIST) {
    const first = (starts[row] + skip) | 0;
    const left = (ends[row] - first) | 0;
    origins[count] = origins[(count + 1) | 0] = origins[(count + 2) | 0] = origins[(count + 3) | 0] = row;
    picked[count] = first;
    picked[(count + 1) | 0] = first + 1;
    picked[(count + 2) | 0] = first + 2;
    picked[(count + 3) | 0] = first + 3;
    if (left > SHORT_LIST) {
      count += SHORT_LIST;
      skip += SHORT_LIST;
      continue;
    }
    if (padding >= 0 && left === 0) picked[count++] = padding;
    count += left;
    row++;
    skip = 0;
  }
  Object.assign(cursor, { row, skip });
  return count;
}

function* unnested(
  udtf: TableFunctionCall,
  binding: Extract<TableBinding, { unnest: unknown }>,
  { vector, index }: Column,
  rows: number,
  arena: Arena,
): Generator<Batch> {
  const { offsets, children } = vector as NestedVector & { offsets: Int32Array };
  const nullMember = offsets[vector.length];
  const types = storedChildTypes(udtf.args[0].type);
  const members = udtf.outer
    ? children.map((child, i) => concatColumns(types[i], [child, columnOf(types[i], [null])], arena))
    : children;

  const [starts, ends] = extentsOf(offsets, index, arena);
  const cursor = { row: 0, skip: 0 };
  while (cursor.row < rows) {
    const [origins, picked] = [arena.intRoom(BLOCK_ROWS), arena.intRoom(BLOCK_ROWS)];
    const count = listMembers(starts, ends, cursor, udtf.outer ? nullMember : -1, origins, picked);
    const positions = (): Column => {
      const [values, nulls] = [arena.ints(count), udtf.outer ? arena.zeros(Uint8Array, count) : null];
      for (let i = 0; i < count; i++) {
        if (nulls && picked[i] === nullMember) nulls[i] = 1;
        else values[i] = picked[i] - starts[origins[i]];
      }
      return numberColumn(values, nulls);
    };
    const columns = members.map((member) => take(member, picked.subarray(0, count), arena));
    yield withOrigins(udtf, binding.unnest(columns, positions, arena), origins.subarray(0, count), arena);
  }
}

/** Each batch arrives first as it is, and then as the UDTF's rows. */
export function lateralViewJoinOperator({ inputs }: LateralViewJoin): TaskOperator {
  let original: Batch | undefined;
  return {
    process(batch, from) {
      if (from === inputs[0]) original = batch;
      if (from === inputs[0] || original === undefined) return [];
      const origins = batch.column(ORIGIN.id).vector;
      return origins.kind === "number" ? [original.pick(origins.values as Int32Array).beside(batch)] : [];
    },
  };
}
