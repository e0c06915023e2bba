// An extent is the stretch of a vector's bytes, or of its children, that one value takes.
import { apart } from "../../base/apart.ts";
import type { Arena } from "./arena.ts";
import { gather, gatherInto, specialized, withRoom } from "./arrays.ts";
import type { IndexArray, TextVector } from "./column.ts";
import { streamAhead, STRETCH } from "./fetch-ahead.ts";
import { copyBytes } from "./quads.ts";

export function viewOf(array: ArrayBufferView): DataView {
  return new DataView(array.buffer, array.byteOffset, array.byteLength);
}

/** Where each chosen value, or every value, starts and ends. */
export function extentsOf(offsets: Int32Array, index: IndexArray | null, arena: Arena): [Int32Array, Int32Array] {
  const [starts, ends] = [offsets.subarray(0, -1), offsets.subarray(1)];
  return index === null ? [starts, ends] : [gather(starts, index, arena), gather(ends, index, arena)];
}

const QUAD = 16;

/** A view of at least 16 bytes, which runs on past the last string where the buffer does. */
function paddedView(bytes: Uint8Array, arena: Arena): DataView {
  const rest = bytes.buffer.byteLength - bytes.byteOffset;
  if (rest < QUAD) return viewOf(withRoom(bytes, QUAD, arena));
  return new DataView(bytes.buffer, bytes.byteOffset, Math.min(rest, bytes.length + QUAD));
}

/** Chosen strings, where they lie. */
export interface Texts {
  /** At least 16 bytes long. */
  readonly view: DataView;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

export function textsOf({ bytes, offsets }: TextVector, positions: IndexArray | null, arena: Arena): Texts {
  const [starts, ends] = extentsOf(offsets, positions, arena);
  if (positions) streamAhead(bytes, positions);
  return { view: paddedView(bytes, arena), starts, ends };
}

/** The offsets of extents that are laid end to end. */
export const offsetsOf = apart((starts: Int32Array, ends: Int32Array, arena: Arena): Int32Array => {
  const offsets = arena.intRoom(starts.length + 1);
  let total = (offsets[0] = 0);
  for (let i = 0; i < starts.length; i++) offsets[i + 1] = total += ends[i] - starts[i];
  if (total > 0x7fffffff) throw new RangeError("Array buffer allocation failed");
  return offsets;
});

const layOut = specialized<[given: Int32Array, index: IndexArray, offsets: Int32Array], number>(
  "given, index, offsets",
  `let total = (offsets[0] = 0);
   for (let i = 0, n = index.length; i < n; i++) offsets[(i + 1) | 0] = total += (given[(index[i] + 1) | 0] - given[index[i]]) | 0;
   return total;`,
);

const stretchStarts = new Int32Array(STRETCH);
const unfinished = new Int32Array(STRETCH + 1);

/** Copies 16 bytes of each string, of which the next overwrites what is too many. Lists those that need more care. */
const copyHeads = apart((from: DataView, to: DataView, offsets: Int32Array): number => {
  const last = (from.byteLength - QUAD) | 0;
  let count = 0;
  for (let i = 0; i < offsets.length - 1; i++) {
    const at = offsets[i];
    const isNearEnd = (last - stretchStarts[i]) >> 31;
    const start = stretchStarts[i] & ~isNearEnd;
    to.setInt32(at, from.getInt32(start, true), true);
    to.setInt32((at + 4) | 0, from.getInt32((start + 4) | 0, true), true);
    to.setInt32((at + 8) | 0, from.getInt32((start + 8) | 0, true), true);
    to.setInt32((at + 12) | 0, from.getInt32((start + 12) | 0, true), true);
    unfinished[count] = i;
    count = (count - (isNearEnd | ((at + QUAD - offsets[(i + 1) | 0]) >> 31))) | 0;
  }
  return count;
});

const copyStretch = apart((from: DataView, to: DataView, offsets: Int32Array): void => {
  for (let left = copyHeads(from, to, offsets); left > 0; left--) {
    const i = unfinished[left - 1];
    copyBytes(from, stretchStarts[i], to, offsets[i], (offsets[i + 1] - offsets[i]) | 0);
  }
});

type Contents = Pick<TextVector, "bytes" | "offsets">;

/** A copy of the chosen strings, or of all, laid end to end. */
export function copyTexts(
  { bytes: source, offsets: given }: Contents,
  index: IndexArray | null,
  arena: Arena,
): Contents {
  if (index === null) return { bytes: gather(source, null, arena), offsets: gather(given, null, arena) };
  streamAhead(given, index);
  streamAhead(source, index);
  const offsets = arena.intRoom(index.length + 1);
  const size = layOut(given, index, offsets);
  if (size > 0x7fffffff - QUAD) throw new RangeError("Array buffer allocation failed");
  const bytes = arena.roomLike(source, size + QUAD);
  const [from, to] = [paddedView(source, arena), viewOf(bytes)];
  for (let first = 0; first < index.length; first += STRETCH) {
    const count = Math.min(STRETCH, index.length - first);
    gatherInto(stretchStarts, 0, given, index.subarray(first, first + count));
    copyStretch(from, to, offsets.subarray(first, first + count + 1));
  }
  return { bytes: bytes.subarray(0, size), offsets };
}
