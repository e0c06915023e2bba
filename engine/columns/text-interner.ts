import { allocate, intRoom, ints } from "./arena.ts";
import { withRoom } from "./arrays.ts";
import type { IndexArray, TextVector } from "./column.ts";

// Strings are hashed and compared four bytes at a time, with zeros after the last.

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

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
  const view = viewOf(bytes);
  const hashes = intRoom(positions?.length ?? length);
  for (let i = 0; i < hashes.length; i++) {
    const position = positions === null ? i : positions[i];
    hashes[i] = hashBytes(view, offsets[position], offsets[position + 1]);
  }
  return hashes;
}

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
    const { offsets } = vector;
    const view = viewOf(vector.bytes);
    const ids = hashTexts(vector, positions);
    for (let i = 0; i < ids.length; i++) {
      const position = positions === null ? i : positions[i];
      const start = offsets[position];
      const end = offsets[position + 1];
      const hash = ids[i];
      const slots = this.#slots;
      const entries = this.#entries;
      const mask = slots.length - 2;
      let slot = hash & mask;
      let entry = slots[slot + 1];
      while (entry !== 0 && (slots[slot] !== hash || !entryEquals(entries, entry, view, start, end))) {
        slot = (slot + 2) & mask;
        entry = slots[slot + 1];
      }
      ids[i] = entry !== 0 ? entries[entry] : add ? this.#add(slot, hash, view, start, end) : -1;
    }
    return ids;
  }

  /** The strings so far, by id. */
  toVector(): TextVector {
    const entries = this.#entries;
    const offsets = ints(this.size + 1);
    for (let id = 0, entry = 1; id < this.size; id++, entry += entrySize(entries[entry + 1])) {
      offsets[id + 1] = offsets[id] + entries[entry + 1];
    }
    const bytes = allocate(Uint8Array, offsets[this.size]);
    const source = new Uint8Array(entries.buffer, entries.byteOffset, entries.byteLength);
    for (let id = 0, entry = 1; id < this.size; id++, entry += entrySize(entries[entry + 1])) {
      for (let to = offsets[id], from = (entry + HEADER) * 4; to < offsets[id + 1];) bytes[to++] = source[from++];
    }
    return { kind: "text", length: this.size, nulls: null, bytes, offsets };
  }

  #add(slot: number, hash: number, view: DataView, start: number, end: number): number {
    const entry = this.#used;
    this.#used += entrySize(end - start);
    if (this.#used > this.#entries.length) this.#entries = withRoom(this.#entries, this.#used);
    const entries = this.#entries;
    entries[entry] = this.size;
    entries[entry + 1] = end - start;
    let word = entry + HEADER;
    let at = start;
    for (; at + 4 < end; at += 4) entries[word++] = view.getInt32(at, true);
    if (at < end) entries[word] = lastWord(view, at, end);
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = entry;
    if (++this.size * 4 > this.#slots.length) this.#grow();
    return this.size - 1;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = ints(old.length * (old.length < 1 << 17 ? 4 : 2));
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
