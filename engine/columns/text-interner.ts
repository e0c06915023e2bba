import { intRoom, ints } from "./arena.ts";
import { withRoom } from "./arrays.ts";
import type { IndexArray, TextVector } from "./column.ts";
import { copySpans, spansOf, viewOf } from "./spans.ts";

// Strings are hashed and compared four bytes at a time, with zeros after the last.

/** The last one to four bytes of a string, which start at `at`. */
function lastWord(view: DataView, at: number, end: number): number {
  // Reading backwards from the end stays inside the bytes, and needs no loop.
  if (end >= 4) return (view.getInt32(end - 4, true) >>> ((4 - end + at) << 3)) | 0;
  let word = 0;
  for (let byte = end - 1; byte >= at; byte--) word = (word << 8) | view.getUint8(byte);
  return word;
}

function hashBytes(view: DataView, start: number, end: number): number {
  if (start === end) return 0;
  let hash = end - start;
  let at = start;
  for (; at + 4 < end; at += 4) {
    hash = Math.imul(hash ^ view.getInt32(at, true), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  hash = Math.imul(hash ^ lastWord(view, at, end), 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}

/** A hash of the bytes of each chosen value, or of every value. */
export function hashTexts({ bytes, offsets, length }: TextVector, positions: IndexArray | null): Int32Array {
  const hashes = intRoom(positions?.length ?? length);
  const [starts, ends] = spansOf(offsets, positions);
  hashSpans(viewOf(bytes), starts, ends, hashes, 0, hashes.length);
  return hashes;
}

function hashSpans(
  view: DataView,
  starts: Int32Array,
  ends: Int32Array,
  hashes: Int32Array,
  from: number,
  to: number,
): void {
  for (let i = from; i < to; i++) hashes[i] = hashBytes(view, starts[i], ends[i]);
}

/** Strings are taken this many at a time, so that what was fetched for them is still in the cache. */
const STRETCH = 256;

/** With fewer strings than this, a table stays in the cache by itself. */
const CACHED_STRINGS = 8192;

/** An entry is a string's id, its length in bytes, then its words. */
const HEADER = 2;

function entrySize(length: number): number {
  return HEADER + ((length + 3) >> 2);
}

function entryEquals(entries: Int32Array, entry: number, view: DataView, start: number, end: number): boolean {
  if (entries[entry + 1] !== end - start) return false;
  let word = entry + HEADER;
  let at = start;
  for (; at + 4 < end; at += 4) if (entries[word++] !== view.getInt32(at, true)) return false;
  return at === end || entries[word] === lastWord(view, at, end);
}

/** Gives the place after it. */
function writeEntry(
  entries: Int32Array,
  entry: number,
  id: number,
  view: DataView,
  start: number,
  end: number,
): number {
  entries[entry] = id;
  entries[entry + 1] = end - start;
  let word = entry + HEADER;
  let at = start;
  for (; at + 4 < end; at += 4) entries[word++] = view.getInt32(at, true);
  if (at < end) entries[word++] = lastWord(view, at, end);
  return word;
}

/** Numbers distinct strings from 0 in order of appearance, without decoding them. */
export class TextInterner {
  size = 0;
  #entries = intRoom(256);
  /** Starts at 1, so that 0 can mark a free slot. */
  #used = 1;
  /** Pairs of hash and entry, side by side so that a probe touches one cache line. */
  #slots = ints(1024);

  get byteLength(): number {
    return this.#entries.byteLength + this.#slots.byteLength;
  }

  /** The id of each chosen value. An unknown one is added if `add`, and otherwise gets -1. A NULL counts as "". */
  idsOf(vector: TextVector, positions: IndexArray | null, add: boolean): Int32Array {
    const view = viewOf(vector.bytes);
    const [starts, ends] = spansOf(vector.offsets, positions);
    const ids = intRoom(starts.length);
    for (let from = 0; from < ids.length; from += STRETCH) {
      const to = Math.min(from + STRETCH, ids.length);
      hashSpans(view, starts, ends, ids, from, to);
      if (add) this.#makeRoom(starts, ends, from, to);
      if (this.size > CACHED_STRINGS) this.#fetchAhead(ids, from, to);
      this.#search(view, starts, ends, ids, from, to, add);
    }
    return ids;
  }

  /** The strings so far, by id. */
  toVector(): TextVector {
    const entries = this.#entries;
    const [starts, ends] = [intRoom(this.size), intRoom(this.size)];
    for (let id = 0, entry = 1; id < this.size; id++, entry += entrySize(entries[entry + 1])) {
      starts[id] = (entry + HEADER) * 4;
      ends[id] = starts[id] + entries[entry + 1];
    }
    const bytes = new Uint8Array(entries.buffer, entries.byteOffset, entries.byteLength);
    return { kind: "text", length: this.size, nulls: null, ...copySpans(bytes, starts, ends) };
  }

  /** Turns each hash in `ids` into its string's id. */
  #search(
    view: DataView,
    starts: Int32Array,
    ends: Int32Array,
    ids: Int32Array,
    from: number,
    to: number,
    add: boolean,
  ): void {
    const slots = this.#slots;
    const entries = this.#entries;
    const mask = slots.length - 2;
    for (let i = from; i < to; i++) {
      const start = starts[i];
      const end = ends[i];
      const hash = ids[i];
      let slot = hash & mask;
      let entry = slots[slot + 1];
      while (entry !== 0 && (slots[slot] !== hash || !entryEquals(entries, entry, view, start, end))) {
        slot = (slot + 2) & mask;
        entry = slots[slot + 1];
      }
      if (entry === 0 && add) {
        slots[slot] = hash;
        entry = slots[slot + 1] = this.#used;
        this.#used = writeEntry(entries, entry, this.size++, view, start, end);
      }
      ids[i] = entry === 0 ? -1 : entries[entry];
    }
  }

  /** A search waits for memory one miss at a time. These loops have no branch, and so wait for many at once. */
  #fetchAhead(hashes: Int32Array, from: number, to: number): void {
    const slots = this.#slots;
    const entries = this.#entries;
    const mask = slots.length - 2;
    let sum = 0;
    for (let i = from; i < to; i++) sum ^= slots[hashes[i] & mask];
    for (let i = from; i < to; i++) {
      const slot = hashes[i] & mask;
      sum ^= entries[slots[slot + 1] & -Number(slots[slot] === hashes[i])];
    }
    // No entry starts at 0, and storing the sum there keeps the reads from being optimised away.
    entries[0] = sum;
  }

  /** For these strings, should they all be new. */
  #makeRoom(starts: Int32Array, ends: Int32Array, from: number, to: number): void {
    let words = this.#used;
    for (let i = from; i < to; i++) words += entrySize(ends[i] - starts[i]);
    this.#entries = withRoom(this.#entries, words);
    if ((this.size + to - from) * 4 > this.#slots.length) this.#grow();
  }

  #grow(): void {
    const old = this.#slots;
    const slots = ints(old.length * (old.length < 1 << 20 ? 4 : 2));
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.#slots = slots;
  }
}
