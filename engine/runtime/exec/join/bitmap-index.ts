// For one integer key in a narrow range: a bit for each possible value, and a key's slot is the rank of its bit.
// A probe needs no hash, and the whole index usually fits in the cache. The keys min, min + 3 and min + 33 are:
//
//   bits    | 1001 0000 ... | 0100 0000 ... |     a word for 32 values
//   ranks   | 0             | 2             |     the keys in the words before
//
// A short range also has a byte for each value, found by the key's low bits, which takes half the time to test.
import { apart } from "../../../base/apart.ts";
import { powerOfTwoFor } from "../../../base/powers-of-two.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { everyRow, gather, specialized } from "../../../values/columns/arrays.ts";
import {
  type Bounds,
  type Column,
  type IndexArray,
  type NumberArray,
  type NumberVector,
  numberColumn,
  presentBounds,
} from "../../../values/columns/column.ts";
import type { HiveType } from "../../../values/types/hive-type.ts";
import { positionIn } from "../../codegen/column-reader.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import { type Hits, NO_HITS } from "../keys/key-table.ts";

/** The marks are twice as many as the range needs, so that keys from outside it seldom wrap around onto it. */
const MARKS = { fewest: 2 ** 16, most: 2 ** 18 };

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

const offsetsAt = specialized<[keys: NumberArray, positions: IndexArray, min: number, offsets: Int32Array], Int32Array>(
  "keys, positions, min, offsets",
  `for (let i = 0, n = positions.length; i < n; i++) offsets[i] = (keys[positions[i]] - min) | 0;
   return offsets;`,
);

const setMarks = apart((offsets: Int32Array, min: number, marks: Uint8Array): Uint8Array => {
  for (let i = 0; i < offsets.length; i++) marks[(offsets[i] + min) & (marks.length - 1)] = 1;
  return marks;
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
  /** This and the marks are a power of two long, so that a probe can wrap around. */
  readonly #bits: Int32Array;
  readonly #marks: Uint8Array | undefined;
  readonly #ranks: Int32Array;
  /** Of the rows of the last batch. */
  #shareFound = 0;

  /** Replaces each of the `keys` by its slot. */
  constructor(type: HiveType, keys: Int32Array, min: number, span: number, arena: Arena) {
    const words = (span >> 5) + 1;
    const [bits, ranks] = [arena.ints(powerOfTwoFor(words)), arena.intRoom(words)];
    setBits(keys, min, bits);
    const size = fillRanks(bits, ranks);
    const markCount = Math.max(MARKS.fewest, powerOfTwoFor(span * 2));
    if (size < span && markCount <= MARKS.most) this.#marks = setMarks(keys, min, arena.zeros(Uint8Array, markCount));
    // Where every value in the range is a key, an offset is its own rank.
    if (size < span) ranked(keys, bits, ranks, keys);
    [this.#type, this.#min, this.#span, this.#bits, this.#ranks] = [type, min, span, bits, ranks];
    this.size = size;
    this.byteLength = bits.byteLength + ranks.byteLength + (this.#marks?.byteLength ?? 0);
  }

  find(generator: LoopGenerator, [column]: readonly Column[], rows: number): Hits {
    const { arena } = generator;
    const bounds = presentBounds(column.vector);
    // Rows that were stored in order of the key often lie wholly between two of the keys here.
    const keysWithin = bounds && this.#keysBelow(bounds.max + 1) - this.#keysBelow(bounds.min);
    if (keysWithin === 0) return NO_HITS;
    const keys = this.#asIntegers(generator, column, rows);
    const doAllHit = bounds && !column.vector.nulls && keysWithin === bounds.max - bounds.min + 1;
    const hits = doAllHit ? everyRow(rows, arena) : this.#rowsThatHit(generator, keys, rows);
    const slotsAt: Hits["slotsAt"] = (among) => {
      const through = (list: IndexArray | null, places: IndexArray | null): IndexArray | null =>
        list && places ? gather(list, places, arena) : (list ?? places);
      const positions = through(keys.index, through(hits.length < rows ? hits : null, among)) ?? hits;
      const { values } = keys.vector as NumberVector;
      const offsets = offsetsAt(values, positions, this.#min, arena.intRoom(positions.length));
      return this.size === this.#span ? offsets : ranked(offsets, this.#bits, this.#ranks, offsets);
    };
    return { rows: hits, slotsAt };
  }

  #keysBelow(key: number): number {
    return rankOf(Math.min(this.#span, Math.max(0, key - this.#min)), this.#bits, this.#ranks);
  }

  /** The keys in 32 bits. What stands for a NULL, or for a key that does not fit, lies outside the range. */
  #asIntegers(generator: LoopGenerator, column: Column, rows: number): Column {
    const { vector } = column;
    const isInt = vector.kind === "number" && !(vector.values instanceof Float64Array);
    // A NULL is held as a zero.
    if (isInt && (!vector.nulls || this.#min > 0)) return column;
    const [loop, keys] = [generator.newLoop(), generator.arena.intRoom(rows)];
    const { value, isNull } = generator.read(loop, this.#type, column);
    // A bigint never matches: as an instant it is in another unit, and as a number it is too large.
    const fits = `!${isNull} && typeof ${value} === "number" && (${value} | 0) === ${value}`;
    loop.line(`${loop.bind(keys, "keys")}[row] = ${fits} ? ${value} : ${loop.bind(this.#min - 1, "outside")};`);
    loop.run(rows);
    return numberColumn(keys);
  }

  #rowsThatHit(generator: LoopGenerator, keys: Column, rows: number): Int32Array {
    const room = generator.arena.intRoom(rows);
    const select = (among: Int32Array | null, test: "marks" | "bits" | "range"): Int32Array => {
      const loop = generator.newLoop();
      const candidate = loop.candidate(among);
      const key = `${loop.bind((keys.vector as NumberVector).values, "keys")}[${positionIn(loop, keys, candidate)}]`;
      const wrapped = (items: Uint8Array | Int32Array, at: string): string =>
        `${loop.bind(items, test)}[${at} & ${loop.bind(items.length - 1, "mask")}]`;
      const offset = test !== "marks" && loop.define(`(${key} - ${loop.bind(this.#min, "min")}) | 0`, "offset");
      const tests = offset
        ? [`+((${offset} >>> 0) < (${loop.bind(this.#span, "span")} >>> 0))`]
        : [wrapped(this.#marks!, key)];
      if (test === "bits") tests.unshift(`((${wrapped(this.#bits, `(${offset} >> 5)`)} >> ${offset}) & 1)`);
      const share = test === "bits" ? this.#shareFound : undefined;
      return loop.runSelecting(candidate, tests, room, among?.length ?? rows, share);
    };
    let hits = select(null, this.#marks ? "marks" : this.size < this.#span ? "bits" : "range");
    if (this.#marks && this.#mayWrap(this.#marks, presentBounds(keys.vector), keys.vector.nulls !== null))
      hits = select(hits, "range");
    this.#shareFound = hits.length / rows;
    return hits;
  }

  /** Whether a value from outside the range may have the low bits of a key. */
  #mayWrap(marks: Uint8Array, bounds: Bounds | undefined, hasZeros: boolean): boolean {
    if (bounds === undefined || (hasZeros && marks[0] === 1)) return true;
    return Math.max(bounds.max, this.#min + this.#span - 1) - Math.min(bounds.min, this.#min) >= marks.length;
  }
}
