import { apart } from "../../base/apart.ts";
import { type Arena, HEAP } from "./arena.ts";
import { BLOCK_ROWS, type Bounds, type IndexArray, type NumberArray } from "./column.ts";
import { streamAhead } from "./fetch-ahead.ts";

export type TypedArray = NumberArray | IndexArray | BigInt64Array;

/**
 * Makes a loop over typed arrays that has its own copy for each mix of array types. Each copy stays monomorphic, which
 * is about three times as fast as one shared loop.
 */
export function specialized<Args extends readonly unknown[], Result>(
  params: string,
  body: string,
): (...args: Args) => Result {
  const copies = new Map<string, (...args: Args) => Result>();
  return (...args) => {
    let mix = "";
    for (const arg of args) if (typeof arg === "object") mix += (arg as TypedArray)[Symbol.toStringTag];
    let loop = copies.get(mix);
    // oxlint-disable-next-line typescript/no-implied-eval
    if (!loop) copies.set(mix, (loop = new Function(params, `// ${mix}\n${body}`) as (...args: Args) => Result));
    return loop(...args);
  };
}

/** Sets `target[at + i]` to `source[positions[i]]`. */
export const gatherInto = specialized<
  [target: TypedArray, at: number, source: TypedArray, positions: IndexArray],
  void
>(
  "target, at, source, positions",
  "for (let i = 0, n = positions.length; i < n; i++) target[(at + i) | 0] = source[positions[i]];",
);

/** Sets `target[places[i]]` to `source[i]`. */
export const scatter = apart((target: Int32Array, places: Int32Array, source: Int32Array): void => {
  for (let i = 0; i < places.length; i++) target[places[i]] = source[i];
});

/** Lays the ranges of `source` end to end in `target`. */
export const copyRanges = specialized<
  [target: NumberArray, source: NumberArray, starts: Int32Array, ends: Int32Array],
  void
>(
  "target, source, starts, ends",
  `for (let i = 0, at = 0; i < starts.length; i++) {
     const start = starts[i], end = ends[i];
     if (end - start > 48) { target.set(source.subarray(start, end), at); at += end - start; }
     else for (let from = start; from < end; from++) target[at++] = source[from];
   }`,
);

/** Sets `target[at + i]` to `source[i] + by`. */
export const shiftInto = specialized<[target: IndexArray, at: number, source: IndexArray, by: number], void>(
  "target, at, source, by",
  "for (let i = 0, n = source.length; i < n; i++) target[(at + i) | 0] = (source[i] + by) | 0;",
);

export const boundsOf = specialized<[values: NumberArray | IndexArray], Bounds>(
  "values",
  `let min = values[0] ?? 0, max = min;
  for (let i = 1, n = values.length; i < n; i++) {
    const value = values[i];
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { min, max };`,
);

/** The least of `least` and of the values that are not NULL. */
export const leastOf = specialized<[values: NumberArray, nulls: Uint8Array, least: number], number>(
  "values, nulls, least",
  `for (let i = 0, n = values.length; i < n; i++) if (nulls[i] === 0 && values[i] < least) least = values[i];
  return least;`,
);

/** A copy of the items at `positions`, or of all of them. */
export function gather<Items extends TypedArray>(source: Items, positions: IndexArray | null, arena = HEAP): Items {
  const target = arena.roomLike(source, (positions ?? source).length);
  if (positions === null) (target as Float64Array).set(source as Float64Array);
  else {
    streamAhead(source, positions);
    gatherInto(target, 0, source, positions);
  }
  return target;
}

/** The array itself if it has room for `length` items, or else a longer copy whose new items are zero. */
export function withRoom<Items extends NumberArray>(array: Items, length: number, arena = HEAP): Items {
  if (length <= array.length) return array;
  const longer = arena.roomLike(array, Math.max(length, array.length * 2));
  longer.set(array);
  longer.fill(0, array.length);
  return longer;
}

/** Room for an index into a vector of `entries` values, of the narrowest type that will do. */
export function indexRoom(entries: number, length: number, arena: Arena): IndexArray {
  return arena.zeros<IndexArray>(entries <= 0x100 ? Uint8Array : entries <= 0x10000 ? Uint16Array : Int32Array, length);
}

/** A copy, with each value wrapped to 32 bits. */
export function asInts(values: NumberArray | IndexArray, arena: Arena): Int32Array {
  const copy = arena.intRoom(values.length);
  copy.set(values);
  return copy;
}

let counted: Int32Array | undefined;

/** The positions from 0, which must not be changed. */
export function everyRow(rows: number, arena: Arena): Int32Array {
  return rows <= BLOCK_ROWS ? (counted ??= range(0, BLOCK_ROWS, HEAP)).subarray(0, rows) : range(0, rows, arena);
}

export function range(start: number, end: number, arena: Arena): Int32Array {
  const positions = arena.intRoom(end - start);
  for (let i = 0; i < positions.length; i++) positions[i] = start + i;
  return positions;
}
