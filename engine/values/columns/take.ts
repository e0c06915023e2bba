import { type Arena, HEAP } from "./arena.ts";
import { copyRanges, gather, shiftInto } from "./arrays.ts";
import {
  type Block,
  type Column,
  flat,
  type IndexArray,
  type NestedVector,
  type NumberVector,
  type Vector,
} from "./column.ts";
import { copyTexts, extentsOf, offsetsOf } from "./extents.ts";

/** A view of some rows, in the given order. */
export function take({ vector, index }: Column, rows: IndexArray, arena = HEAP): Column {
  return { vector, index: index === null ? rows : gather(index, rows, arena) };
}

/** A view of the rows from `start` up to `end`. */
export function sliceColumn({ vector, index }: Column, start: number, end: number, arena: Arena): Column {
  if (index !== null) return { vector, index: index.subarray(start, end) };
  if (start === 0 && end === vector.length) return flat(vector);
  return flat(sliceVector(vector, start, end, arena));
}

function sliceVector(vector: Vector, start: number, end: number, arena: Arena): Vector {
  const part = { length: end - start, nulls: vector.nulls?.subarray(start, end) ?? null };
  if (vector.kind === "number") return { ...vector, ...part, values: vector.values.subarray(start, end) };
  if (vector.kind === "wide") {
    return {
      ...vector,
      ...part,
      low: vector.low.subarray(start, end),
      high: vector.high?.subarray(start, end) ?? null,
    };
  }
  const [first, last] = vector.offsets ? [vector.offsets[start], vector.offsets[end]] : [start, end];
  const offsets = vector.offsets && shifted(vector.offsets.subarray(start, end + 1), -first, arena);
  if (vector.kind === "text")
    return { ...vector, ...part, offsets: offsets!, bytes: vector.bytes.subarray(first, last) };
  const children = vector.children.map((child) => sliceColumn(child, first, last, arena));
  return { ...vector, ...part, offsets, children };
}

function shifted(offsets: Int32Array, by: number, arena: Arena): Int32Array {
  if (by === 0) return offsets;
  const moved = arena.intRoom(offsets.length);
  shiftInto(moved, 0, offsets, by);
  return moved;
}

export function sliceBlock(block: Block, start: number, end: number, arena = HEAP): Block {
  if (start === 0 && end >= block.rows) return block;
  const stop = Math.min(end, block.rows);
  return { rows: stop - start, columns: block.columns.map((column) => sliceColumn(column, start, stop, arena)) };
}

/** Whether rows repeat their vector's values so often that work is better done once for each value. */
export function isDictionary(column: Column): column is Column & { readonly index: IndexArray } {
  return column.index !== null && column.vector.length * 2 <= column.index.length;
}

/** A copy that holds only its own rows and shares no buffer, so that it can be kept or transferred. */
export function compact(column: Column, arena = HEAP): Column {
  const { vector, index } = column;
  if (vector.kind === "number" || !isDictionary(column)) return flat(copyVector(vector, index, arena));
  return { vector: copyVector(vector, null, arena), index: gather(column.index, null, arena) };
}

export function compactBlock({ rows, columns }: Block, arena = HEAP): Block {
  return { rows, columns: columns.map((column) => compact(column, arena)) };
}

/** The column's values in row order, copied only if they are not so already. */
export function flatten({ vector, index }: Column, arena = HEAP): Vector {
  return index === null ? vector : copyVector(vector, index, arena);
}

/** The values of a column that was made from an `Int32Array`. */
export function intsOf(column: Column, arena: Arena): Int32Array {
  return (flatten(column, arena) as NumberVector).values as Int32Array;
}

/** A copy of the chosen values, or of all. */
export function copyVector(vector: Vector, index: IndexArray | null, arena: Arena): Vector {
  const length = index?.length ?? vector.length;
  const picked = vector.nulls && gather(vector.nulls, index, arena);
  const nulls = picked?.includes(1) ? picked : null;
  switch (vector.kind) {
    case "number":
      return { ...vector, length, nulls, values: gather(vector.values, index, arena) };
    case "wide":
      return {
        ...vector,
        length,
        nulls,
        low: gather(vector.low, index, arena),
        high: vector.high && gather(vector.high, index, arena),
      };
    case "text":
      return { kind: "text", length, nulls, ...copyTexts(vector, index, arena) };
    case "nested": {
      const items = vector.children.length === 1 && !vector.children[0].index && vector.children[0].vector;
      if (index && vector.offsets && items && items.kind === "number" && !items.nulls)
        return { kind: "nested", length, nulls, ...copyNumberLists(vector.offsets, items, index, arena) };
      const { offsets, members } = vector.offsets
        ? membersOf(vector.offsets, index, arena)
        : { offsets: null, members: index };
      const children = vector.children.map((child) => compact(members ? take(child, members, arena) : child, arena));
      return { kind: "nested", length, nulls, offsets, children };
    }
  }
}

/** Copies each list in one piece, with no list of where its members stand. */
function copyNumberLists(
  given: Int32Array,
  items: NumberVector,
  index: IndexArray,
  arena: Arena,
): Pick<NestedVector, "offsets" | "children"> {
  const [starts, ends] = extentsOf(given, index, arena);
  const offsets = offsetsOf(starts, ends, arena);
  const values = arena.roomLike(items.values, offsets[index.length]);
  copyRanges(values, items.values, starts, ends);
  return { offsets, children: [flat({ ...items, length: values.length, values })] };
}

/** Where the members of the chosen arrays or maps stand in their children, and the offsets of each among those. */
export function membersOf(
  allOffsets: Int32Array,
  index: IndexArray | null,
  arena: Arena,
): { offsets: Int32Array; members: Int32Array | null } {
  if (index === null) return { offsets: gather(allOffsets, null, arena), members: null };
  const [starts, ends] = extentsOf(allOffsets, index, arena);
  const offsets = offsetsOf(starts, ends, arena);
  const members = arena.intRoom(offsets[index.length]);
  for (let i = 0, count = 0; i < index.length; i++) {
    for (let member = starts[i]; member < ends[i]; member++) members[count++] = member;
  }
  return { offsets, members };
}
