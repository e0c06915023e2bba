import { type HiveType, isInstant } from "../types/hive-type.ts";
import { type Arena, HEAP } from "./arena.ts";
import { gatherInto, indexRoom, range, shiftInto } from "./arrays.ts";
import { columnOf, storedChildTypes } from "./build.ts";
import {
  type Block,
  type Column,
  flat,
  type NestedVector,
  type NumberArray,
  type NumberVector,
  rowCount,
  type TextVector,
  totalRows,
  type Vector,
  type WideVector,
} from "./column.ts";
import { flatten } from "./take.ts";
import { encodeWide } from "./wide.ts";

function total<Item>(items: readonly Item[], sizeOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + sizeOf(item), 0);
}

export function concatBlocks(types: readonly HiveType[], blocks: readonly Block[], arena = HEAP): Block {
  const columnsAt = (position: number): Column[] => blocks.map((block) => block.columns[position]);
  return {
    rows: totalRows(blocks),
    columns: types.map((type, position) => concatColumns(type, columnsAt(position), arena)),
  };
}

export function concatColumns(type: HiveType, columns: readonly Column[], arena = HEAP): Column {
  if (columns.length <= 1) return columns[0] ?? columnOf(type, []);
  const length = total(columns, rowCount);
  if (columns.every((column) => column.vector.kind === "number")) return flat(concatNumbers(columns, length, arena));
  const vectors = [...new Set(columns.map((column) => column.vector))];
  const entries = total(vectors, (vector) => vector.length);
  const flattened = (column: Column): Vector => flatten(column, arena);
  if (entries * 2 > length && vectors.length > 1) return flat(concatVectors(type, columns.map(flattened), arena));

  // The dictionaries are small, or the same: lay them end to end, and shift the codes.
  const starts = new Map<Vector, number>();
  vectors.reduce((start, vector) => (starts.set(vector, start), start + vector.length), 0);
  const codes = indexRoom(entries, length, arena);
  let at = 0;
  for (const column of columns) {
    shiftInto(codes, at, column.index ?? range(0, column.vector.length, arena), starts.get(column.vector)!);
    at += rowCount(column);
  }
  return { vector: concatVectors(type, vectors, arena), index: codes };
}

/** Copies one array of each column into `target`, leaving zeros where a column has none. */
function fill<Items extends NumberArray | BigInt64Array>(
  target: Items,
  columns: readonly Column[],
  arrayOf: (vector: Vector) => Items | null,
): Items {
  let at = 0;
  for (const column of columns) {
    const source = arrayOf(column.vector);
    if (source && column.index) gatherInto(target, at, source, column.index);
    else if (source) (target as Float64Array).set(source as Float64Array, at);
    at += rowCount(column);
  }
  return target;
}

function concatNulls(columns: readonly Column[], length: number, arena: Arena): Uint8Array | null {
  if (columns.every((column) => column.vector.nulls === null)) return null;
  return fill<Uint8Array>(arena.zeros(Uint8Array, length), columns, (vector) => vector.nulls);
}

function concatNumbers(columns: readonly Column[], length: number, arena: Arena): NumberVector {
  const valuesOf = (vector: Vector): NumberArray => (vector as NumberVector).values;
  // Each of these array types holds all the values of the smaller ones.
  const widest = columns
    .map((column) => valuesOf(column.vector))
    .reduce((a, b) => (b.BYTES_PER_ELEMENT > a.BYTES_PER_ELEMENT ? b : a));
  const values = arena.roomLike(widest, length);
  const bounds = columns
    .map((column) => (column.vector as NumberVector).bounds)
    .reduce((a, b) => a && b && { min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) });
  const nulls = concatNulls(columns, length, arena);
  return { kind: "number", length, nulls, bounds, values: fill(values, columns, valuesOf) };
}

function concatOffsets(vectors: readonly (TextVector | NestedVector)[], length: number, arena: Arena): Int32Array {
  const offsets = arena.intRoom(length + 1).fill(0, 0, 1);
  let at = 0;
  for (const vector of vectors) {
    shiftInto(offsets, at, vector.offsets!, offsets[at]);
    at += vector.length;
  }
  return offsets;
}

function concatVectors(type: HiveType, vectors: readonly Vector[], arena: Arena): Vector {
  if (vectors.length === 1) return vectors[0];
  const length = total(vectors, (vector) => vector.length);
  const nulls = concatNulls(vectors.map(flat), length, arena);
  if (vectors[0].kind === "text") {
    const texts = vectors as readonly TextVector[];
    const offsets = concatOffsets(texts, length, arena);
    const bytes = arena.roomLike(texts[0].bytes, offsets[length]);
    texts.reduce((at, text) => (bytes.set(text.bytes, at), at + text.bytes.length), 0);
    return { kind: "text", length, nulls, bytes, offsets };
  }
  if (vectors[0].kind === "nested") {
    const parts = vectors as readonly NestedVector[];
    const offsets = parts[0].offsets && concatOffsets(parts, length, arena);
    const childrenAt = (position: number): Column[] => parts.map((part) => part.children[position]);
    const children = storedChildTypes(type).map((child, position) => concatColumns(child, childrenAt(position), arena));
    return { kind: "nested", length, nulls, offsets, children };
  }
  const instant = isInstant(type);
  const wides = vectors.map((vector) =>
    vector.kind === "number" ? encodeWide(vector.values, instant, null) : (vector as WideVector),
  );
  const join = (half: "low" | "high"): BigInt64Array =>
    fill<BigInt64Array>(arena.zeros(BigInt64Array, length), wides.map(flat), (vector) => (vector as WideVector)[half]);
  return {
    kind: "wide",
    length,
    nulls,
    instant,
    low: join("low"),
    high: wides.some((wide) => wide.high) ? join("high") : null,
  };
}
