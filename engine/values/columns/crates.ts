// A crate holds the arrays of one message between threads. Its buffers are transferred, and whichever thread is done
// with them packs its own next crate into them. Fresh memory would cost five to ten times as much as the copy itself.
import { getOrMake } from "../../base/memo.ts";
import { powerOfTwoFor } from "../../base/powers-of-two.ts";
import { Arena } from "./arena.ts";

const SMALLEST_BUFFER = 2 ** 13;
/** Each buffer is as large as the crate so far, up to this. Only one long array gets a larger one. */
const USUAL_BUFFER = 2 ** 20;
const MOST_SPARE_BYTES = 48 * 2 ** 20;

interface Shelf {
  readonly spares: ArrayBuffer[];
  /** How many more this thread has packed than it has been given back. */
  owed: number;
}

/** By their buffers' size, which is a power of two. */
const shelves = new Map<number, Shelf>();
const shelfFor = (size: number): Shelf => getOrMake(shelves, size, () => ({ spares: [], owed: 0 }));
let spareBytes = 0;

export function newCrate(): Arena {
  let total = 0;
  return Arena.growing((needed) => {
    const size = powerOfTwoFor(Math.max(needed, SMALLEST_BUFFER, Math.min(total, USUAL_BUFFER)));
    const shelf = shelfFor(size);
    const spare = shelf.spares.pop();
    shelf.owed++;
    total += size;
    spareBytes -= spare?.byteLength ?? 0;
    return spare ?? new ArrayBuffer(size);
  });
}

/** Every array in these buffers is void from here on. Gives back those for which this thread has no use. */
export function recycle(buffers: readonly ArrayBuffer[]): ArrayBuffer[] {
  return buffers.filter((buffer) => {
    const size = buffer.byteLength;
    if (size < SMALLEST_BUFFER || size !== powerOfTwoFor(size)) return false;
    const shelf = shelfFor(size);
    if (shelf.owed === 0 || spareBytes + size > MOST_SPARE_BYTES) return true;
    spareBytes += size;
    shelf.owed--;
    shelf.spares.push(buffer);
    return false;
  });
}

export function dropSpareCrates(): void {
  shelves.clear();
  spareBytes = 0;
}
