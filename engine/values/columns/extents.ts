import { apart } from "../../base/apart.ts";
// An extent is the stretch of a vector's bytes, or of its children, that one value takes.
import type { Arena } from "./arena.ts";
import { gather, withRoom } from "./arrays.ts";
import type { IndexArray, TextVector } from "./column.ts";
import { fetchAhead, streamAhead, STRETCH } from "./fetch-ahead.ts";
import { copyBytes } from "./quads.ts";

export function viewOf(array: ArrayBufferView): DataView {
  return new DataView(array.buffer, array.byteOffset, array.byteLength);
}

/** Where each chosen value, or every value, starts and ends. */
export function extentsOf(offsets: Int32Array, index: IndexArray | null, arena: Arena): [Int32Array, Int32Array] {
  const [starts, ends] = [offsets.subarray(0, -1), offsets.subarray(1)];
  return index === null ? [starts, ends] : [gather(starts, index, arena), gather(ends, index, arena)];
}

/** Chosen strings, where they lie. */
export interface Texts {
  /** At least 16 bytes long. It runs on past the last string, where the buffer does. */
  readonly view: DataView;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

export function textsOf({ bytes, offsets }: TextVector, positions: IndexArray | null, arena: Arena): Texts {
  const [starts, ends] = extentsOf(offsets, positions, arena);
  if (positions) streamAhead(bytes, positions);
  const rest = bytes.buffer.byteLength - bytes.byteOffset;
  const view =
    rest < 16
      ? viewOf(withRoom(bytes, 16, arena))
      : new DataView(bytes.buffer, bytes.byteOffset, Math.min(rest, bytes.length + 16));
  return { view, starts, ends };
}

/** The offsets of extents that are laid end to end. */
export const offsetsOf = apart((starts: Int32Array, ends: Int32Array, arena: Arena): Int32Array => {
  const offsets = arena.intRoom(starts.length + 1);
  let total = (offsets[0] = 0);
  for (let i = 0; i < starts.length; i++) offsets[i + 1] = total += ends[i] - starts[i];
  if (total > 0x7fffffff) throw new RangeError("Array buffer allocation failed");
  return offsets;
});

type Contents = Pick<TextVector, "bytes" | "offsets">;

/** A copy of the chosen strings, or of all, laid end to end. */
export function copyTexts(
  { bytes: source, offsets: given }: Contents,
  index: IndexArray | null,
  arena: Arena,
): Contents {
  if (index === null) return { bytes: gather(source, null, arena), offsets: gather(given, null, arena) };
  const [starts, ends] = extentsOf(given, index, arena);
  const offsets = offsetsOf(starts, ends, arena);
  const bytes = arena.roomLike(source, offsets[starts.length]);
  streamAhead(source, index);
  const from = viewOf(source);
  const to = viewOf(bytes);
  for (let first = 0; first < starts.length; first += STRETCH) {
    const last = Math.min(first + STRETCH, starts.length);
    fetchAhead(source, starts, first, last);
    for (let i = first; i < last; i++) copyBytes(from, starts[i], to, offsets[i], (ends[i] - starts[i]) | 0);
  }
  return { bytes, offsets };
}
