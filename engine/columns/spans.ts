// A span is the stretch of a vector's bytes, or of its children, that one value takes.
import { intRoom, roomLike } from "./arena.ts";
import { gather } from "./arrays.ts";
import type { IndexArray } from "./column.ts";

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Where each chosen value, or every value, starts and ends. */
export function spansOf(offsets: Int32Array, index: IndexArray | null): [starts: Int32Array, ends: Int32Array] {
  const [starts, ends] = [offsets.subarray(0, -1), offsets.subarray(1)];
  return index === null ? [starts, ends] : [gather(starts, index), gather(ends, index)];
}

/** The offsets of spans that are laid end to end. */
export function offsetsOf(starts: Int32Array, ends: Int32Array): Int32Array {
  const offsets = intRoom(starts.length + 1);
  let total = (offsets[0] = 0);
  for (let i = 0; i < starts.length; i++) offsets[i + 1] = total += ends[i] - starts[i];
  if (total > 0x7fffffff) throw new RangeError("Array buffer allocation failed");
  return offsets;
}

/** Below this many bytes, a plain loop is faster than making a view to copy from. */
const SHORT_COPY = 192;

/** Spans are copied this many at a time, so that what was fetched for them is still in the cache. */
const STRETCH = 256;

export function copySpans(
  source: Uint8Array,
  starts: Int32Array,
  ends: Int32Array,
): { bytes: Uint8Array; offsets: Int32Array } {
  const offsets = offsetsOf(starts, ends);
  const bytes = roomLike(source, offsets[starts.length]);
  const [from, to] = [viewOf(source), viewOf(bytes)];
  for (let first = 0; first < starts.length; first += STRETCH) {
    const last = Math.min(first + STRETCH, starts.length);
    // With no branch to wait for, this fetches many scattered spans at once. The copy overwrites what it stores.
    let sum = 0;
    for (let i = first; i < last; i++) sum ^= source[Math.min(starts[i], source.length - 1)];
    if (offsets[first] < bytes.length) bytes[offsets[first]] = sum;

    for (let i = first; i < last; i++) {
      let at = starts[i];
      let place = offsets[i];
      while (i + 1 < last && starts[i + 1] === ends[i]) i++;
      const end = ends[i];
      if (end - at > SHORT_COPY) bytes.set(source.subarray(at, end), place);
      else if (end - at < 4) while (at < end) bytes[place++] = source[at++];
      else {
        for (; at + 4 < end; at += 4, place += 4) to.setInt32(place, from.getInt32(at, true), true);
        to.setInt32(place + end - at - 4, from.getInt32(end - 4, true), true);
      }
    }
  }
  return { bytes, offsets };
}
