import { bitsOf } from "../../base/powers-of-two.ts";
// A hash table of strings, probed in a line from the top bits of a hash. A cell holds the hash's other bits as a tag,
// so that a probe seldom reads a digest in vain. A long string's digest also says where its bytes are kept.
//
//   cells     | 0 | tag, id + 1 | 0 | ...          0 is a free cell
//   known     | no string's digest | that of id 0 | that of id 1 | ...
import type { Arena } from "./arena.ts";
import type { IndexArray, TextVector } from "./column.ts";
import { type Texts, textsOf, viewOf } from "./extents.ts";
import { fetchAhead, STRETCH } from "./fetch-ahead.ts";
import { bytesOf, copyQuads, equalQuads } from "./quads.ts";
import { digest, DIGEST_WORDS, digests, LONG } from "./text-hash.ts";

/** With fewer strings than this, a table stays in the cache by itself. */
const CACHED_STRINGS = 8192;
/** A digest and some cells, with room to grow. */
const BYTES_PER_STRING = 48;
const NO_BYTES = viewOf(new Uint8Array(0));
const likelyEntries = new Int32Array(STRETCH);

/** Numbers distinct strings from 0 in order of appearance, without decoding them. */
export class TextInterner {
  size = 0;
  readonly #arena: Arena;
  #cells: Int32Array;
  #known: Int32Array;
  #long = NO_BYTES;
  #longBytes = 0;

  constructor(arena: Arena) {
    this.#arena = arena;
    this.#cells = arena.ints(1024);
    this.#known = arena.ints(DIGEST_WORDS);
  }

  get byteLength(): number {
    return this.size * BYTES_PER_STRING + this.#longBytes;
  }

  /** The id of each chosen value. An unknown one is added if `add`, and otherwise gets -1. A NULL counts as "". */
  idsOf(vector: TextVector, positions: IndexArray | null, add: boolean, arena: Arena): Int32Array {
    const texts = textsOf(vector, positions, arena);
    const ids = arena.intRoom(texts.starts.length);
    for (let from = 0; from < ids.length; from += STRETCH) {
      const to = Math.min(from + STRETCH, ids.length);
      const longBytes = digest(texts, from, to);
      if (add) this.#makeRoom(to - from, longBytes);
      if (this.size > CACHED_STRINGS) this.#fetchEntries(to - from);
      this.#search(texts, ids, from, to, add);
    }
    return ids;
  }

  /** V8 hoists its checks only out of a loop that holds no other, so a string that meets another is simply repeated. */
  #search(texts: Texts, ids: Int32Array, from: number, to: number, add: boolean): void {
    const [cells, known] = [this.#cells, this.#known];
    const bits = bitsOf(cells);
    const mask = cells.length - 1;
    let { size } = this;
    for (let i = from, at = 0, tried = 0; i < to;) {
      const hash = digests[at];
      const cell = ((hash >>> -bits) + tried) & mask;
      let entry = cells[cell];
      if (entry !== 0) {
        entry ^= hash << bits;
        const place = Math.imul(entry, DIGEST_WORDS);
        const isSame =
          entry >>> bits === 0 &&
          ((known[place] ^ hash) | (known[(place + 1) | 0] ^ digests[(at + 1) | 0])) === 0 &&
          ((hash & LONG) === LONG
            ? equalQuads(this.#long, known[(place + 2) | 0], texts.view, texts.starts[i], digests[(at + 1) | 0])
            : ((known[(place + 2) | 0] ^ digests[(at + 2) | 0]) |
                (known[(place + 3) | 0] ^ digests[(at + 3) | 0]) |
                (known[(place + 4) | 0] ^ digests[(at + 4) | 0])) ===
              0);
        if (!isSame) {
          tried = (tried + 1) | 0;
          continue;
        }
      } else if (add) {
        entry = size = (size + 1) | 0;
        cells[cell] = (hash << bits) | entry;
        const place = Math.imul(entry, DIGEST_WORDS);
        known[place] = hash;
        known[(place + 1) | 0] = digests[(at + 1) | 0];
        known[(place + 2) | 0] = (hash & LONG) === LONG ? this.#keep(texts, i) : digests[(at + 2) | 0];
        known[(place + 3) | 0] = digests[(at + 3) | 0];
        known[(place + 4) | 0] = digests[(at + 4) | 0];
      }
      ids[i++] = (entry - 1) | 0;
      at = (at + DIGEST_WORDS) | 0;
      tried = 0;
    }
    this.size = size;
  }

  /** Gives where the bytes were put. */
  #keep({ view, starts, ends }: Texts, i: number): number {
    const place = this.#longBytes;
    copyQuads(view, starts[i], this.#long, place, ends[i] - starts[i]);
    this.#longBytes += ends[i] - starts[i];
    return place;
  }

  /** For so many strings, should they all be new. Unlike `withRoom`, this leaves the room untouched until it is used. */
  #makeRoom(strings: number, longBytes: number): void {
    const [known, words] = [this.#known, (this.size + strings + 1) * DIGEST_WORDS];
    if (words > known.length) (this.#known = this.#arena.intRoom(Math.max(words, known.length * 4))).set(known);
    if (longBytes > 0 && this.#longBytes + longBytes > this.#long.byteLength) {
      const kept = bytesOf(this.#long, 0, this.#longBytes);
      const room = this.#arena.roomLike(kept, Math.max(kept.length + longBytes, kept.length * 2));
      room.set(kept);
      this.#long = viewOf(room);
    }
    if ((this.size + strings) * 3 > this.#cells.length) this.#grow();
  }

  #fetchEntries(strings: number): void {
    const cells = this.#cells;
    const bits = bitsOf(cells);
    for (let i = 0, at = 0; i < strings; i++, at += DIGEST_WORDS) {
      const entry = cells[digests[at] >>> -bits] ^ (digests[at] << bits);
      // The entry in the string's first cell if the tags cancelled out, and else 0, with no branch.
      likelyEntries[i] = Math.imul(entry & (((entry >>> bits) - 1) >> 31), DIGEST_WORDS);
    }
    fetchAhead(this.#known, likelyEntries, 0, strings);
  }

  #grow(): void {
    const known = this.#known;
    const cells = this.#arena.ints(this.#cells.length * (this.#cells.length < 1 << 20 ? 4 : 2));
    const bits = bitsOf(cells);
    for (let entry = 1, at = DIGEST_WORDS; entry <= this.size; entry++, at += DIGEST_WORDS) {
      let cell = (known[at] >>> -bits) | 0;
      while (cells[cell] !== 0) cell = (cell + 1) & (cells.length - 1);
      cells[cell] = (known[at] << bits) | entry;
    }
    this.#cells = cells;
  }
}
