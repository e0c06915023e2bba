import { allocate, ints } from "./arena.ts";
import { gather, range } from "./arrays.ts";
import { type Block, type Column, flat, type IndexArray, type TextVector, type Vector } from "./column.ts";

/** A view of some rows, in the given order. */
export function take({ vector, index }: Column, rows: IndexArray): Column {
  return { vector, index: index === null ? rows : gather(index, rows) };
}

/** A view of the rows from `start` up to `end`. */
export function sliceColumn({ vector, index }: Column, start: number, end: number): Column {
  if (index !== null) return { vector, index: index.subarray(start, end) };
  if (start === 0 && end === vector.length) return flat(vector);
  if (vector.kind !== "number") return { vector, index: range(start, end) };
  const nulls = vector.nulls?.subarray(start, end) ?? null;
  return flat({ ...vector, length: end - start, nulls, values: vector.values.subarray(start, end) });
}

export function sliceBlock(block: Block, start: number, end: number): Block {
  if (start === 0 && end >= block.rows) return block;
  const stop = Math.min(end, block.rows);
  return { rows: stop - start, columns: block.columns.map((column) => sliceColumn(column, start, stop)) };
}

/** Whether rows repeat their vector's values so often that work is better done once for each value. */
export function isDictionary(column: Column): column is Column & { readonly index: IndexArray } {
  return column.index !== null && column.vector.length * 2 <= column.index.length;
}

/** A copy that holds only its own rows and shares no buffer, so that it can be kept or transferred. */
export function compact(column: Column): Column {
  const { vector, index } = column;
  if (vector.kind === "number" || !isDictionary(column)) return flat(copyVector(vector, index));
  return { vector: copyVector(vector, null), index: gather(column.index, null) };
}

export function compactBlock({ rows, columns }: Block): Block {
  return { rows, columns: columns.map(compact) };
}

/** The column's values in row order, copied only if they are not so already. */
export function flatten({ vector, index }: Column): Vector {
  return index === null ? vector : copyVector(vector, index);
}

function copyVector(vector: Vector, index: IndexArray | null): Vector {
  const length = index?.length ?? vector.length;
  const picked = vector.nulls && gather(vector.nulls, index);
  const nulls = picked?.includes(1) ? picked : null;
  switch (vector.kind) {
    case "number":
      return { ...vector, length, nulls, values: gather(vector.values, index) };
    case "wide":
      return {
        ...vector,
        length,
        nulls,
        low: gather(vector.low, index),
        high: vector.high && gather(vector.high, index),
      };
    case "text": {
      const offsets = pickOffsets(vector.offsets, index);
      const bytes = index === null ? gather(vector.bytes, null) : pickBytes(vector, index, offsets);
      return { kind: "text", length, nulls, bytes, offsets };
    }
    case "nested": {
      const offsets = vector.offsets && pickOffsets(vector.offsets, index);
      const members = vector.offsets && index ? memberPositions(vector.offsets, index) : index;
      const children = vector.children.map((child) => compact(members ? take(child, members) : child));
      return { kind: "nested", length, nulls, offsets, children };
    }
  }
}

function pickOffsets(offsets: Int32Array, index: IndexArray | null): Int32Array {
  if (index === null) return gather(offsets, null);
  const picked = ints(index.length + 1);
  let total = 0;
  for (let i = 0; i < index.length; i++) {
    total += offsets[index[i] + 1] - offsets[index[i]];
    picked[i + 1] = total;
  }
  if (total > 0x7fffffff) throw new RangeError("Array buffer allocation failed");
  return picked;
}

/** Below this many bytes, a plain loop is faster than making a view to copy from. */
const SHORT_COPY = 96;

function pickBytes({ bytes, offsets }: TextVector, index: IndexArray, pickedOffsets: Int32Array): Uint8Array {
  const picked = allocate(Uint8Array, pickedOffsets[index.length]);
  for (let i = 0; i < index.length; i++) {
    const start = offsets[index[i]];
    const end = offsets[index[i] + 1];
    if (end - start > SHORT_COPY) picked.set(bytes.subarray(start, end), pickedOffsets[i]);
    else for (let from = start, to = pickedOffsets[i]; from < end;) picked[to++] = bytes[from++];
  }
  return picked;
}

/** Where the members of the chosen arrays or maps stand in their children. */
function memberPositions(offsets: Int32Array, index: IndexArray): Int32Array {
  const members = ints(pickOffsets(offsets, index)[index.length]);
  let count = 0;
  for (let i = 0; i < index.length; i++) {
    for (let member = offsets[index[i]]; member < offsets[index[i] + 1]; member++) members[count++] = member;
  }
  return members;
}
