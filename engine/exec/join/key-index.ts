import type { LoopGenerator } from "../../codegen/generator.ts";
import { intRoom, ints } from "../../columns/arena.ts";
import { asInts, boundsOf } from "../../columns/arrays.ts";
import { type Column, type NumberVector, type Vector } from "../../columns/column.ts";
import { flatten } from "../../columns/take.ts";
import { type HiveType, isFloating } from "../../types/hive-type.ts";
import { KeyTable } from "../keys/key-table.ts";

/** The probing rows whose keys were found, in order, and the slot of each. */
export interface Hits {
  readonly rows: Int32Array;
  readonly slots: Int32Array;
}

/** The distinct keys of a join's buffered side. */
export interface KeyIndex {
  readonly size: number;
  readonly byteLength: number;
  /** The slot of each buffered row. */
  readonly slots: Int32Array;
  find(generator: LoopGenerator, columns: readonly Column[], rows: number): Hits;
}

/** A bitmap may spend this many bits on each key, and this many in any case. */
const BITS_PER_KEY = 512;
const FREE_BITS = 1 << 22;
const MAX_BITS = 1 << 28;

/** When a smaller share of the last batch went the other way, a branch is cheaper than avoiding one. */
const RARE = 0.06;

export function indexKeys(
  generator: LoopGenerator,
  types: readonly HiveType[],
  columns: readonly Column[],
  rows: number,
): KeyIndex {
  const vector =
    columns.length === 1 && !isFloating(types[0]) && columns[0].vector.kind === "number" && flatten(columns[0]);
  if (vector && vector.nulls === null && types[0].kind !== "boolean") {
    const { values } = vector as NumberVector;
    const { min, max } = boundsOf(values);
    const isDense = max - min < Math.min(MAX_BITS, FREE_BITS + rows * BITS_PER_KEY);
    if (isDense && min >= -(2 ** 31) && max < 2 ** 31) return bitmapIndex(types[0], asInts(values), min, max - min + 1);
  }
  return hashIndex(generator, types, columns, rows);
}

function hashIndex(
  generator: LoopGenerator,
  types: readonly HiveType[],
  columns: readonly Column[],
  rows: number,
): KeyIndex {
  const table = new KeyTable(types);
  const { slots } = table.assign(generator, columns, rows);
  return {
    size: table.size,
    byteLength: table.byteLength,
    slots,
    find(taskGenerator, probeColumns, probeRows) {
      const found = table.find(taskGenerator, probeColumns, probeRows);
      const hitRows = intRoom(probeRows);
      let count = 0;
      for (let row = 0; row < probeRows; row++) {
        const slot = found[row];
        hitRows[count] = row;
        found[count] = slot;
        count += ~slot >>> 31;
      }
      return { rows: hitRows.subarray(0, count), slots: found.subarray(0, count) };
    },
  };
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Turns each offset into the number of set bits before it. */
function rankOffsets(offsets: Int32Array, bits: Int32Array, ranks: Int32Array): Int32Array {
  for (let i = 0; i < offsets.length; i++) {
    const word = offsets[i] >>> 5;
    offsets[i] = ranks[word] + countBits(bits[word] & ~(-1 << offsets[i]));
  }
  return offsets;
}

/**
 * For one integer key in a narrow range: a bit for each possible value, and a key's slot is the rank of its bit.
 * A probe needs no hash, and the whole index usually fits in the cache.
 */
function bitmapIndex(type: HiveType, offsets: Int32Array, min: number, span: number): KeyIndex {
  const bits = ints((span >>> 5) + 1);
  for (let i = 0; i < offsets.length; i++) {
    const offset = (offsets[i] -= min);
    bits[offset >>> 5] |= 1 << offset;
  }
  const ranks = ints(bits.length);
  let size = 0;
  for (let word = 0; word < bits.length; word++) {
    ranks[word] = size;
    size += countBits(bits[word]);
  }
  /** Rows that were stored in order of the key often lie wholly between two of the keys here. */
  const mayHit = (vector: Vector): boolean => {
    if (vector.kind !== "number" || !vector.bounds) return true;
    const edges = [vector.bounds.min, vector.bounds.max + 1].map((key) => Math.min(span, Math.max(0, key - min)));
    const [before, upTo] = rankOffsets(Int32Array.from(edges), bits, ranks);
    return before < upTo;
  };
  let isPredictable = true;
  return {
    size,
    byteLength: bits.byteLength * 2,
    slots: rankOffsets(offsets, bits, ranks),
    find(generator, [column], rows) {
      if (!mayHit(column.vector)) return { rows: ints(0), slots: ints(0) };
      const [hitRows, hitOffsets] = [intRoom(rows), intRoom(rows)];
      const loop = generator.newLoop();
      const key = generator.read(loop, type, column);
      const [first, beyond] = [loop.bind(min, "min"), loop.bind(span, "span")];
      const isInt = column.vector.kind === "number" && !(column.vector.values instanceof Float64Array);
      // A bigint never matches: as an instant it is in another unit, and as a number it is too large.
      const isInside = `typeof ${key.value} === "number" && ${key.value} >= ${first} && ${key.value} < ${first} + ${beyond}`;
      const fits = isInt ? "true" : isInside;
      const difference = `(${key.value} - ${first}) | 0`;
      // Outside the range, a word is 0 or undefined, and so has no bit.
      const bit = `(${loop.bind(bits, "bits")}[offset >>> 5] >> offset) & 1`;
      const keep = `${loop.bind(hitRows, "rows")}[count] = row; ${loop.bind(hitOffsets, "offsets")}[count] = offset;`;
      loop.line(`const offset = !${key.isNull} && ${fits} ? ${difference} : -1;`);
      if (isPredictable) loop.line(`if ((${bit}) !== 0) { ${keep} count = (count + 1) | 0; }`);
      else loop.line(`${keep} count = (count + (${bit})) | 0;`);
      const count = loop.run(rows);
      isPredictable = Math.min(count, rows - count) < rows * RARE;
      // Where every value in the range is a key, an offset is its own rank.
      if (size === span) return { rows: hitRows.subarray(0, count), slots: hitOffsets.subarray(0, count) };
      return { rows: hitRows.subarray(0, count), slots: rankOffsets(hitOffsets.subarray(0, count), bits, ranks) };
    },
  };
}
