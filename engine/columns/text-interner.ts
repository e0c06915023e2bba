import { intRoom, ints } from "./arena.ts";
import { withRoom } from "./arrays.ts";
import type { IndexArray, TextVector } from "./column.ts";

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function hashBytes(view: DataView, start: number, end: number): number {
  let hash = end - start;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    hash = Math.imul(hash ^ view.getInt32(at, true), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  for (; at < end; at++) hash = Math.imul(hash ^ view.getUint8(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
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

/** Numbers distinct strings from 0 in order of appearance, without decoding them. */
export class TextInterner {
  size = 0;
  #bytes: Uint8Array = new Uint8Array(256);
  #view = viewOf(this.#bytes);
  #offsets: Int32Array = new Int32Array(16);
  /** Pairs of hash and id + 1, side by side so that a probe touches one cache line. */
  #slots: Int32Array = new Int32Array(64);

  get byteLength(): number {
    return this.#bytes.length + this.#offsets.byteLength + this.#slots.byteLength;
  }

  /** The id of each chosen value. An unknown one is added if `add`, and otherwise gets -1. A NULL counts as "". */
  idsOf(vector: TextVector, positions: IndexArray | null, add: boolean): Int32Array {
    const { offsets } = vector;
    const view = viewOf(vector.bytes);
    const ids = hashTexts(vector, positions);
    for (let i = 0; i < ids.length; i++) {
      const position = positions === null ? i : positions[i];
      ids[i] = this.#idOf(ids[i], view, offsets[position], offsets[position + 1], add);
    }
    return ids;
  }

  /** The strings so far, by id. */
  toVector(): TextVector {
    const offsets = this.#offsets.slice(0, this.size + 1);
    return { kind: "text", length: this.size, nulls: null, bytes: this.#bytes.slice(0, offsets[this.size]), offsets };
  }

  #idOf(hash: number, view: DataView, start: number, end: number, add: boolean): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] === hash && this.#equals(slots[slot + 1] - 1, view, start, end)) return slots[slot + 1] - 1;
    }
    if (!add) return -1;
    this.#append(view, start, end);
    slots[slot] = hash;
    slots[slot + 1] = this.size;
    if (this.size * 4 > slots.length) this.#grow();
    return this.size - 1;
  }

  #equals(id: number, view: DataView, start: number, end: number): boolean {
    const own = this.#view;
    let at = this.#offsets[id];
    if (this.#offsets[id + 1] - at !== end - start) return false;
    let from = start;
    for (; from + 4 <= end; from += 4, at += 4) if (own.getInt32(at, true) !== view.getInt32(from, true)) return false;
    for (; from < end; from++, at++) if (own.getUint8(at) !== view.getUint8(from)) return false;
    return true;
  }

  #append(view: DataView, start: number, end: number): void {
    let at = this.#offsets[this.size];
    if (at + end - start > this.#bytes.length) {
      this.#bytes = withRoom(this.#bytes, at + end - start);
      this.#view = viewOf(this.#bytes);
    }
    const own = this.#view;
    let from = start;
    for (; from + 4 <= end; from += 4, at += 4) own.setInt32(at, view.getInt32(from, true), true);
    for (; from < end; from++, at++) own.setUint8(at, view.getUint8(from));
    this.#offsets = withRoom(this.#offsets, this.size + 2);
    this.#offsets[++this.size] = at;
  }

  #grow(): void {
    const old = this.#slots;
    const slots = ints(old.length * (old.length < 1 << 18 ? 4 : 2));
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
