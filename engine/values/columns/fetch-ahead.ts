import type { IndexArray } from "./column.ts";

/** Rows are taken this many at a time, so that what was fetched for them is still in the cache at their turn. */
export const STRETCH = 256;

/** Storing what was read keeps the reads from being optimised away. */
const fetched = new Int32Array(1);

/**
 * Brings scattered items into the cache. A loop that branches on each waits for memory one miss at a time. This one has
 * no branch, and so waits for many at once.
 */
export function fetchAhead(items: Uint8Array | Int32Array, positions: Int32Array, from: number, to: number): void {
  let sum = 0;
  for (let i = from; i < to; i++) sum ^= items[positions[i]];
  fetched[0] = sum;
}

/** The same for the first and the last byte of each listed stretch of bytes. */
export function fetchEnds(
  bytes: DataView,
  starts: Int32Array,
  ends: Int32Array,
  listed: Int32Array,
  count: number,
): void {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    const start = starts[listed[i]];
    const last = (ends[listed[i]] - 1) | 0;
    if (last >= start) sum ^= bytes.getUint8(start) ^ bytes.getUint8(last);
  }
  fetched[0] = sum;
}

const CACHE_LINE = 64;
const SMALL_BYTES = 32_768;
const SAMPLES = 8;

/** By a few of them. */
export function seemsAscending(positions: IndexArray): boolean {
  const step = Math.floor(positions.length / SAMPLES);
  for (let i = 1; i < SAMPLES; i++) if (positions[i * step] < positions[(i - 1) * step]) return false;
  return true;
}

/**
 * Reads through an array of which most lines are about to be needed out of order. Memory streams several times as fast
 * as it answers scattered reads.
 */
export function streamAhead({ buffer, byteOffset, byteLength }: ArrayBufferView, positions: IndexArray): void {
  if (byteLength < SMALL_BYTES || positions.length * CACHE_LINE < byteLength / 2 || seemsAscending(positions)) return;
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  let sum = 0;
  for (let at = 0; at < byteLength; at += CACHE_LINE) sum ^= bytes[at];
  fetched[0] = sum;
}
