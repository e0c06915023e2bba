import { type HiveType, isFloating } from "../types/hive-type.ts";
import { type Arena, type ArrayType, HEAP } from "./arena.ts";
import {
  boundsOf,
  gather,
  gatherInto,
  indexRoom,
  leastOf,
  range,
  scatter,
  specialized,
  type TypedArray,
} from "./arrays.ts";
import { storedChildTypes } from "./build.ts";
import {
  type Block,
  type Bounds,
  type Column,
  flat,
  type IndexArray,
  type NestedVector,
  type NumberArray,
  type NumberVector,
  rowCount,
  type TextVector,
} from "./column.ts";
import { compact, flatten, isDictionary, take } from "./take.ts";
import { TextInterner } from "./text-interner.ts";

/** A copy in the smallest form that generated loops read directly. Only a dictionary's few texts may lie in `arena`. */
export function forStorage(type: HiveType, column: Column, arena = HEAP): Column {
  if (column.vector.kind === "text") return dictionaryOf(column, arena) ?? compact(column, HEAP);
  if (column.vector.kind === "wide" || isFloating(type)) return compact(column, HEAP);
  const vector = flatten(column, arena) as NumberVector | NestedVector;
  if (vector.kind === "number") {
    return flat(
      withLeast(narrowed({ ...vector, nulls: vector.nulls?.includes(1) ? vector.nulls.slice() : null }, HEAP)),
    );
  }
  const children = storedChildTypes(type).map((child, i) => forStorage(child, vector.children[i], arena));
  return flat({ ...vector, nulls: vector.nulls?.slice() ?? null, offsets: vector.offsets?.slice() ?? null, children });
}

/** A few NULLs among rising keys would otherwise keep every block from being skipped. */
function withLeast(vector: NumberVector): NumberVector {
  const { values, nulls, bounds } = vector;
  if (nulls === null || bounds?.min !== 0) return vector;
  return { ...vector, bounds: { ...bounds, least: leastOf(values, nulls, bounds.max) } };
}

function arrayWithin({ min, max }: Bounds): ArrayType<NumberArray> {
  if (min >= 0 && max <= 0xff) return Uint8Array;
  if (min >= -0x8000 && max <= 0x7fff) return Int16Array;
  return min >= -0x80000000 && max <= 0x7fffffff ? Int32Array : Float64Array;
}

/** Exact numbers, copied into the narrowest array that holds them, with their bounds. */
export function narrowed({ length, nulls, values: given }: NumberVector, arena: Arena): NumberVector {
  const bounds = boundsOf(given);
  const values = arena.zeros(arrayWithin(bounds), length);
  values.set(given);
  return { kind: "number", length, nulls, bounds, values };
}

/** If this many rows have almost no repeats, a dictionary for a whole block cannot pay. */
const TRIAL_ROWS = 4096;

const markUsed = specialized<[marks: Uint8Array, index: IndexArray], void>(
  "marks, index",
  "for (let row = 0, n = index.length; row < n; row++) marks[index[row]] = 1;",
);

function usedEntries({ length }: TextVector, index: IndexArray, arena: Arena): Int32Array {
  const [marks, used] = [arena.zeros(Uint8Array, length), arena.intRoom(length + 1)];
  markUsed(marks, index);
  let count = 0;
  for (let entry = 0; entry < length; entry++) {
    used[count] = entry;
    count += marks[entry];
  }
  return used.subarray(0, count);
}

/** Gives NULL the code after the texts', and then the first of the entries that has each code. */
function firstOfEachCode(codes: Int32Array, texts: number, nulls: Uint8Array | null, arena: Arena): Int32Array {
  const firsts = arena.intRoom(texts + 1).fill(-1);
  for (let i = codes.length - 1; i >= 0; i--) firsts[codes[i]] = i;
  if (nulls) for (let i = 0; i < codes.length; i++) if (nulls[i] === 1) firsts[(codes[i] = texts)] = i;
  return firsts[texts] < 0 ? firsts.subarray(0, texts) : firsts;
}

/** A text column with a dictionary of just its own values, if that halves their number. */
export function dictionaryOf(column: Column, arena: Arena): Column | undefined {
  const rows = rowCount(column);
  const vector = column.vector as TextVector;
  const interner = new TextInterner(arena);
  if (rows > TRIAL_ROWS && !isDictionary(column)) {
    interner.idsOf(vector, take(column, range(0, TRIAL_ROWS, arena), arena).index, true, arena);
    if (interner.size > TRIAL_ROWS * 0.97) return undefined;
  }
  // Of a dictionary, each entry that some row uses is read once.
  const used = isDictionary(column) ? usedEntries(vector, column.index, arena) : undefined;
  const entries = used ?? column.index;
  const codes = interner.idsOf(vector, entries, true, arena);
  const texts = interner.size;
  if (texts * 2 >= rows) return undefined;

  const firsts = firstOfEachCode(codes, texts, vector.nulls && gather(vector.nulls, entries, arena), arena);
  const nulls = firsts.length > texts ? new Uint8Array(firsts.length).fill(1, texts) : null;
  const picked = take({ vector: { ...vector, nulls: null }, index: entries }, firsts, arena);
  const index = indexRoom(firsts.length, rows, HEAP);
  if (used) {
    const codeOf = arena.intRoom(vector.length);
    scatter(codeOf, used, codes);
    gatherInto(index, 0, codeOf, column.index!);
  } else index.set(codes);
  return { vector: { ...flatten(picked, arena), nulls }, index };
}

/** Every typed array in a column. */
export function arraysOf({ vector, index }: Column): TypedArray[] {
  const arrays: (TypedArray | null)[] = [index, vector.nulls];
  if (vector.kind === "number") arrays.push(vector.values);
  else if (vector.kind === "wide") arrays.push(vector.low, vector.high);
  else if (vector.kind === "text") arrays.push(vector.bytes, vector.offsets);
  else arrays.push(vector.offsets, ...vector.children.flatMap(arraysOf));
  return arrays.filter((array) => array !== null);
}

export function columnBytes(column: Column): number {
  return arraysOf(column).reduce((sum, array) => sum + array.byteLength, 0);
}

export function blockBytes(block: Block): number {
  return block.columns.reduce((sum, column) => sum + columnBytes(column), 0);
}

export function totalBytes(blocks: readonly Block[]): number {
  return blocks.reduce((sum, block) => sum + blockBytes(block), 0);
}
