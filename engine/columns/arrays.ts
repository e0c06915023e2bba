import type { IndexArray, NumberArray } from "./column.ts";

export type TypedArray = NumberArray | IndexArray | BigInt64Array;

type Gather = (target: TypedArray, at: number, source: TypedArray, positions: IndexArray) => void;

const gatherers = new Map<string, Gather>();

/** Sets `target[at + i]` to `source[positions[i]]`. */
export function gatherInto(target: TypedArray, at: number, source: TypedArray, positions: IndexArray): void {
  // One copy of the loop for each mix of array types keeps each copy monomorphic, and about three times as fast.
  const mix = `${target[Symbol.toStringTag]} ${source[Symbol.toStringTag]} ${positions[Symbol.toStringTag]}`;
  let loop = gatherers.get(mix);
  if (loop === undefined) {
    const body = `// ${mix}\nfor (let i = 0, n = positions.length; i < n; i++) target[at + i] = source[positions[i]];`;
    // oxlint-disable-next-line typescript/no-implied-eval
    loop = new Function("target", "at", "source", "positions", body) as Gather;
    gatherers.set(mix, loop);
  }
  loop(target, at, source, positions);
}

function emptyLike<Items extends TypedArray>(array: Items, length: number): Items {
  return new (array.constructor as new (length: number) => Items)(length);
}

/** A copy of the items at `positions`, or of all of them. */
export function gather<Items extends TypedArray>(source: Items, positions: IndexArray | null): Items {
  if (positions === null) return source.slice() as Items;
  const target = emptyLike(source, positions.length);
  gatherInto(target, 0, source, positions);
  return target;
}

/** The array itself if it has room for `length` items, or else a longer copy whose new items are zero. */
export function withRoom<Items extends NumberArray>(array: Items, length: number): Items {
  if (length <= array.length) return array;
  const longer = emptyLike(array, Math.max(length, array.length * 2));
  longer.set(array);
  return longer;
}

export function range(start: number, end: number): Int32Array {
  const positions = new Int32Array(end - start);
  for (let i = 0; i < positions.length; i++) positions[i] = start + i;
  return positions;
}
