// A crate holds the arrays of one message between threads. Its buffers are transferred, and whichever thread is done
// with them packs its own next crate into them. Fresh memory would cost five to ten times as much as the copy itself.
import { getOrMake } from "../../base/memo.ts";
import { Arena } from "./arena.ts";

const SMALLEST_BUFFER = 2 ** 13;
/** Each buffer is as large as the crate so far, up to this. Only one long array gets a larger one. */
const USUAL_BUFFER = 2 ** 20;
const MOST_SPARE_BYTES = 48 * 2 ** 20;

/** By their size, which is a power of two. */
const spares = new Map<number, ArrayBuffer[]>();
let spareBytes = 0;

const roundedUp = (bytes: number): number => 2 ** Math.ceil(Math.log2(bytes));

export function newCrate(): Arena {
  let total = 0;
  return Arena.growing((needed) => {
    const size = roundedUp(Math.max(needed, SMALLEST_BUFFER, Math.min(total, USUAL_BUFFER)));
    const spare = spares.get(size)?.pop();
    total += size;
    spareBytes -= spare?.byteLength ?? 0;
    return spare ?? new ArrayBuffer(size);
  });
}

/** Every array in these buffers is void from here on. Gives back those for which this thread has no room. */
export function recycle(buffers: readonly ArrayBuffer[]): ArrayBuffer[] {
  return buffers.filter((buffer) => {
    const size = buffer.byteLength;
    if (size < SMALLEST_BUFFER || size !== roundedUp(size)) return false;
    if (spareBytes + size > MOST_SPARE_BYTES) return true;
    spareBytes += size;
    getOrMake(spares, size, () => []).push(buffer);
    return false;
  });
}

export function dropSpareCrates(): void {
  spares.clear();
  spareBytes = 0;
}
