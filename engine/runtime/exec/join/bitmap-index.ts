// For one integer key in a narrow range: a bit for each possible value, and a key's slot is the rank of its bit.
// A probe needs no hash, and the whole index usually fits in the cache. The keys min, min + 3 and min + 33 are:
//
//   bits    | 1001 0000 ... | 0100 0000 ... |     a word for 32 values
//   ranks   | 0             | 2             |     the keys in the words before
import { apart } from "../../../base/apart.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { gather } from "../../../values/columns/arrays.ts";
import { type Column, presentBounds, type Vector } from "../../../values/columns/column.ts";
import type { HiveType } from "../../../values/types/hive-type.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import { type Hits, NO_HITS } from "../keys/key-table.ts";

/** Adds up the bits in pairs, then in nibbles, then the bytes in one multiplication. */
function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = ((pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)) | 0;
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The number of set bits before an offset. */
function rankOf(offset: number, bits: Int32Array, ranks: Int32Array): number {
  return (ranks[offset >> 5] + countBits(bits[offset >> 5] & ~(-1 << offset))) | 0;
}

const ranked = apart((offsets: Int32Array, bits: Int32Array, ranks: Int32Array, slots: Int32Array): Int32Array => {
  for (let i = 0; i < offsets.length; i++) slots[i] = rankOf(offsets[i], bits, ranks);
  return slots;
});

const setBits = apart((keys: Int32Array, min: number, bits: Int32Array): void => {
  for (let i = 0; i < keys.length; i++) {
    const offset = (keys[i] -= min);
    bits[offset >> 5] |= 1 << offset;
  }
});

/** Gives the number of set bits. */
const fillRanks = apart((bits: Int32Array, ranks: Int32Array): number => {
  let size = 0;
  for (let word = 0; word < ranks.length; word++) {
    ranks[word] = size;
    size += countBits(bits[word]);
  }
  return size;
});

export class BitmapIndex {
  readonly size: number;
  readonly byteLength: number;
  readonly #type: HiveType;
  readonly #min: number;
  readonly #span: number;
  /** A power of two long, so that a probe can wrap around, and need test its range only if the bit is set. */
  readonly #bits: Int32Array;
  readonly #ranks: Int32Array;
  /** Of the rows of the last batch. */
  #shareFound = 0;

  /** Replaces each of the `keys` by its slot. */
  constructor(type: HiveType, keys: Int32Array, min: number, span: number, arena: Arena) {
    const words = (span >> 5) + 1;
    const [bits, ranks] = [arena.ints(2 ** Math.ceil(Math.log2(words))), arena.intRoom(words)];
    setBits(keys, min, bits);
    const size = fillRanks(bits, ranks);
    // Where every value in the range is a key, an offset is its own rank.
    if (size < span) ranked(keys, bits, ranks, keys);
    [this.#type, this.#min, this.#span, this.#bits, this.#ranks] = [type, min, span, bits, ranks];
    this.size = size;
    this.byteLength = bits.byteLength + ranks.byteLength;
  }

  find(generator: LoopGenerator, [column]: readonly Column[], rows: number): Hits {
    const { arena } = generator;
    if (!this.#mayHit(column.vector)) return NO_HITS;
    const [hitRows, offsets] = [arena.intRoom(rows), arena.intRoom(rows)];
    const loop = generator.newLoop();
    // A NULL is held as a zero, so it needs no test of its own unless zero may be a key.
    const missesZero = column.vector.kind === "number" && this.#min > 0;
    const read = missesZero ? { ...column, vector: { ...column.vector, nulls: null } } : column;
    const key = generator.read(loop, this.#type, read);
    const isInt = column.vector.kind === "number" && !(column.vector.values instanceof Float64Array);
    // A bigint never matches: as an instant it is in another unit, and as a number it is too large.
    const fits = isInt ? "true" : `typeof ${key.value} === "number" && (${key.value} | 0) === ${key.value}`;
    loop.line(`const offset = !${key.isNull} && ${fits} ? (${key.value} - ${loop.bind(this.#min, "min")}) | 0 : -1;`);
    const inRange = `+((offset >>> 0) < (${loop.bind(this.#span, "span")} >>> 0))`;
    const word = (): string =>
      `${loop.bind(this.#bits, "bits")}[(offset >> 5) & ${loop.bind(this.#bits.length - 1, "mask")}]`;
    const tests = this.size === this.#span ? [inRange] : [`((${word()} >> offset) & 1)`, inRange];
    const keep = `${loop.bind(hitRows, "rows")}[count] = row; ${loop.bind(offsets, "offsets")}[count] = offset;`;
    loop.keepIf(tests, keep, this.#shareFound);
    const count = loop.run(rows);
    this.#shareFound = count / rows;
    const found = offsets.subarray(0, count);
    const slotsAt: Hits["slotsAt"] = (among) => {
      const picked = among ? gather(found, among, arena) : found;
      return this.size === this.#span ? picked : ranked(picked, this.#bits, this.#ranks, arena.intRoom(picked.length));
    };
    return { rows: hitRows.subarray(0, count), slotsAt };
  }

  /** Rows that were stored in order of the key often lie wholly between two of the keys here. */
  #mayHit(vector: Vector): boolean {
    const bounds = presentBounds(vector);
    if (bounds === undefined) return true;
    const keysBelow = (key: number): number =>
      rankOf(Math.min(this.#span, Math.max(0, key - this.#min)), this.#bits, this.#ranks);
    return keysBelow(bounds.min) < keysBelow(bounds.max + 1);
  }
}
