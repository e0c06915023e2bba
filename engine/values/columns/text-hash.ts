// A string's digest is five words. A short one's says all of it, so that it is hashed and compared with no loop:
//
//   up to 16 bytes   | hash, length | its bytes, and zeros after them |
//   longer           | hash, LONG   | length | 0 | 0 | 0             |
import { apart } from "../../base/apart.ts";
import type { Arena } from "./arena.ts";
import type { IndexArray, TextVector } from "./column.ts";
import { type Texts, textsOf, viewOf } from "./extents.ts";
import { fetchEnds, STRETCH } from "./fetch-ahead.ts";
import { bytesOf, quadAfter } from "./quads.ts";

export const DIGEST_WORDS = 5;
const SHORT = 16;
/** The low bits of a digest's first word hold the length, or all these for a longer string. */
export const LONG = 31;
const MIXER = 0x9e3779b1 | 0;

/** Those of the stretch that was last digested. */
export const digests = new Int32Array(STRETCH * DIGEST_WORDS);

/** For each length, what to keep of each of four words. */
const MASKS = Int32Array.from({ length: (SHORT + 1) * 4 }, (_, i) => {
  const bytes = Math.max(0, (i >> 2) - (i & 3) * 4);
  return bytes >= 4 ? -1 : (1 << (8 * bytes)) - 1;
});
const awkward = new Int32Array(STRETCH + 1);
const padded = new Uint8Array(SHORT);
const PADDED: Texts = { view: viewOf(padded), starts: new Int32Array(1), ends: new Int32Array(1) };

/** Reads 16 bytes of each string, whatever follows it. Lists those that are longer, or too near the view's end. */
function digestShort({ view, starts, ends }: Texts, from: number, to: number, first: number): number {
  const last = (view.byteLength - SHORT) | 0;
  let count = 0;
  for (let i = from, at = first; i < to; i++, at = (at + DIGEST_WORDS) | 0) {
    const length = (ends[i] - starts[i]) | 0;
    const isAwkward = (((last - starts[i]) | (SHORT - length)) >> 31) | 0;
    const start = starts[i] & ~isAwkward;
    const masks = (length & ~isAwkward) << 2;
    const a = (digests[(at + 1) | 0] = view.getInt32(start, true) & MASKS[masks]);
    const b = (digests[(at + 2) | 0] = view.getInt32((start + 4) | 0, true) & MASKS[masks | 1]);
    const c = (digests[(at + 3) | 0] = view.getInt32((start + 8) | 0, true) & MASKS[masks | 2]);
    const d = (digests[(at + 4) | 0] = view.getInt32((start + 12) | 0, true) & MASKS[masks | 3]);
    digests[at] = (mixed(length, a, b, c, d) & ~LONG) | length;
    awkward[count] = i;
    count = (count - isAwkward) | 0;
  }
  return count;
}

function mixed(seed: number, a: number, b: number, c: number, d: number): number {
  const one = Math.imul(seed ^ a, MIXER);
  const other = Math.imul(c, 0x85ebca6b | 0);
  const sum =
    (Math.imul(one ^ (one >>> 15) ^ b, 0xc2b2ae35 | 0) + Math.imul(other ^ (other >>> 13) ^ d, 0x27d4eb2f)) | 0;
  return Math.imul(sum ^ (sum >>> 15), MIXER);
}

function hashOfLong(view: DataView, start: number, length: number): number {
  let hash = length;
  for (let quad = 0; quad >= 0; quad = quadAfter(quad, length)) {
    const at = (start + quad) | 0;
    const a = view.getInt32(at, true);
    const b = view.getInt32((at + 4) | 0, true);
    hash = mixed(hash ^ (hash >>> 15), a, b, view.getInt32((at + 8) | 0, true), view.getInt32((at + 12) | 0, true));
  }
  return hash;
}

/** Fills `digests` for at most a stretch of strings. Gives the bytes of the long ones. */
export function digest(texts: Texts, from: number, to: number): number {
  const { view, starts, ends } = texts;
  let longBytes = 0;
  const count = digestShort(texts, from, to, 0);
  fetchEnds(view, starts, ends, awkward, count);
  for (let listed = 0; listed < count; listed++) {
    const i = awkward[listed];
    const at = (i - from) * DIGEST_WORDS;
    const length = ends[i] - starts[i];
    if (length > SHORT) {
      digests[at] = hashOfLong(view, starts[i], length) | LONG;
      digests[at + 1] = length;
      longBytes += length;
    } else {
      // This lists nothing, and writes only over a place in the list that has been read.
      padded.set(bytesOf(view, starts[i], ends[i]));
      PADDED.ends[0] = length;
      digestShort(PADDED, 0, 1, at);
    }
  }
  return longBytes;
}

/** A hash of the bytes of each chosen value, or of every value. */
export function hashTexts(vector: TextVector, positions: IndexArray | null, arena: Arena): Int32Array {
  const texts = textsOf(vector, positions, arena);
  const hashes = arena.intRoom(texts.starts.length);
  for (let from = 0; from < hashes.length; from += STRETCH) {
    const to = Math.min(from + STRETCH, hashes.length);
    digest(texts, from, to);
    copyHashes(hashes, from, to);
  }
  return hashes;
}

const copyHashes = apart((hashes: Int32Array, from: number, to: number): void => {
  for (let i = from, at = 0; i < to; i++, at += DIGEST_WORDS) hashes[i] = digests[at];
});
