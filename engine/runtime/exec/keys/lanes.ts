import { apart } from "../../../base/apart.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { asInts, gather, gatherInto, specialized } from "../../../values/columns/arrays.ts";
import {
  type Bounds,
  type Column,
  type IndexArray,
  mayHoldZero,
  type NumberArray,
  type NumberVector,
  type TextColumn,
  type WideVector,
} from "../../../values/columns/column.ts";
import { valuesOf } from "../../../values/columns/read.ts";
import { flatten, isDictionary } from "../../../values/columns/take.ts";
import { encodeText } from "../../../values/columns/text.ts";
import { type HiveType, isFloating } from "../../../values/types/hive-type.ts";
import { valueKey } from "../../../values/types/value-key.ts";
import { positionIn } from "../../codegen/column-reader.ts";
import type { Loop } from "../../codegen/loop.ts";

/**
 * Keys of any type are compared and hashed as lanes of 32-bit integers. A lane that is all zeros is left out, and adds
 * nothing to the hash, so blocks that hold the same values in different encodings agree.
 */
export interface Lane {
  /** Which key it belongs to, and which part of it. */
  readonly id: number;
  readonly values: NumberArray | IndexArray;
  readonly index: IndexArray | null;
  readonly bounds?: Bounds;
}

/** Code for each lane's value in a row, by the lane's id. A lane that is missing is zero. */
export type LaneCode = ReadonlyMap<number, string>;

/** Up to four words of a value, then what tells NULL from zero. */
const LANES_PER_KEY = 5;

export type Word = Omit<Lane, "id">;

/** Turns the strings of one key into integers, of which one stands for NULL. */
export type TextCoder = (key: number, column: TextColumn) => Word;

/**
 * A NULL and a zero have the same words, and one more lane marks the NULLs. For a key that `marksZeros` it marks the
 * zeros instead, so that ids, which may be NULL but are never zero, need no such lane.
 */
export function lanesOf(
  types: readonly HiveType[],
  columns: readonly Column[],
  codeText: TextCoder,
  arena: Arena,
  marksZeros: readonly boolean[] = [],
): Lane[] {
  const lanes: Lane[] = [];
  columns.forEach((column, key) => {
    const { vector, index } = column;
    const first = key * LANES_PER_KEY;
    if (vector.kind === "text" || vector.kind === "nested") {
      const texts = vector.kind === "text" ? { vector, index } : asTexts(types[key], column);
      return void lanes.push({ id: first, ...codeText(key, texts) });
    }
    const words = wordsOf(types[key], vector, index, arena);
    words.forEach((word, part) => word && lanes.push({ id: first + part, ...word }));
    const marks = marksZeros[key] ? zerosIn(column, arena) : vector.nulls && { values: vector.nulls, index };
    if (marks) lanes.push({ id: first + LANES_PER_KEY - 1, ...marks, bounds: { min: 0, max: 1 } });
  });
  return lanes;
}

const markZeros = specialized<[values: NumberArray, marks: Uint8Array], void>(
  "values, marks",
  "for (let i = 0, n = values.length; i < n; i++) marks[i] = +(values[i] === 0) & ~marks[i];",
);

function zerosIn(column: Column, arena: Arena): Word | null {
  if (!mayHoldZero(column.vector)) return null;
  const vector = flatten(column, arena) as NumberVector | WideVector;
  const marks = vector.nulls ? gather(vector.nulls, null, arena) : arena.zeros(Uint8Array, vector.length);
  if (vector.kind === "number") markZeros(vector.values, marks);
  else
    markZeros(
      Uint8Array.from(vector.low, (low, i) => +(low !== 0n || (vector.high?.[i] ?? 0n) !== 0n)),
      marks,
    );
  return marks.includes(1) ? { values: marks, index: null } : null;
}

function asTexts(type: HiveType, column: Column): TextColumn {
  return { vector: encodeText(valuesOf(type, column).map(valueKey), null), index: null };
}

function wordsOf(
  type: HiveType,
  vector: NumberVector | WideVector,
  index: IndexArray | null,
  arena: Arena,
): (Word | null)[] {
  if (isDictionary({ vector, index }))
    return wordsOf(type, vector, null, arena).map((word) => word && { ...word, index });
  if (vector.kind === "wide") return wideWords(flatten({ vector, index }, arena) as WideVector, arena);
  if (!isFloating(type) && !(vector.values instanceof Float64Array))
    return [{ values: vector.values, index, bounds: vector.bounds }];
  const values = index ? gather(vector.values, index, arena) : vector.values;
  return isFloating(type) ? floatWords(values, arena) : integerWords(values, arena);
}

/** The high word is what remains after the signed low word, so it is zero for every value that fits in 32 bits. */
function integerWords(values: NumberArray, arena: Arena): (Word | null)[] {
  const [low, high] = [arena.intRoom(values.length), arena.intRoom(values.length)];
  return [{ values: low, index: null }, splitIntegers(values, low, high) === 0 ? null : { values: high, index: null }];
}

/** Gives the high words, ORed together. */
const splitIntegers = apart((values: NumberArray, low: Int32Array, high: Int32Array): number => {
  let anyHigh = 0;
  for (let i = 0; i < values.length; i++) {
    const word = (low[i] = values[i] | 0);
    anyHigh |= high[i] = (values[i] - word) * 2 ** -32;
  }
  return anyHigh;
});

function floatWords(values: NumberArray, arena: Arena): Word[] {
  const double = new Float64Array(1);
  const bits = new Int32Array(double.buffer);
  const [low, high] = [arena.intRoom(values.length), arena.intRoom(values.length)];
  for (let i = 0; i < values.length; i++) {
    // The two zeros are one key, and so are all NaNs.
    double[0] = values[i] + 0;
    const isNumber = !Number.isNaN(values[i]);
    low[i] = isNumber ? bits[0] : -1;
    high[i] = isNumber ? bits[1] : -1;
  }
  return [low, high].map((word) => ({ values: word, index: null }));
}

function wideWords({ low, high }: WideVector, arena: Arena): Word[] {
  return (high ? [low, high] : [low]).flatMap((half) => {
    const pairs = new Int32Array(half.buffer, half.byteOffset, half.length * 2);
    const [first, second] = [arena.intRoom(half.length), arena.intRoom(half.length)];
    for (let i = 0; i < half.length; i++) {
      first[i] = pairs[2 * i];
      second[i] = pairs[2 * i + 1] + (pairs[2 * i] >>> 31);
    }
    return [first, second].map((values) => ({ values, index: null }));
  });
}

/**
 * The lanes as plain arrays of 32-bit integers. A loop over those depends only on their number, and so is seldom new:
 * for V8 to compile one takes as long as a million rows do here.
 */
export function plainLanes(lanes: readonly Lane[], arena: Arena): Lane[] {
  return lanes.map((lane) => {
    const { values, index } = lane;
    if (index === null) return values instanceof Int32Array ? lane : { ...lane, values: asInts(values, arena) };
    const plain = arena.intRoom(index.length);
    gatherInto(plain, 0, values, index);
    return { ...lane, values: plain, index: null };
  });
}

/** One or two lanes have few enough forms to be read where they lie. */
export function plainIfMany(lanes: readonly Lane[], arena: Arena): readonly Lane[] {
  return lanes.length > 2 ? plainLanes(lanes, arena) : lanes;
}

export function readLanes(loop: Loop, lanes: readonly Lane[]): LaneCode {
  const read = (lane: Lane): string =>
    loop.define(`${loop.bind(lane.values, "lane")}[${positionIn(loop, lane, "row")}]`, "key");
  return new Map(lanes.map((lane) => [lane.id, read(lane)]));
}

/** A table must not hash as the shuffle that fed it did, or its keys would all crowd into one part of it. */
const SALTS = { table: 0x2c1b3c6d, shuffle: 0x85ebca6b | 0 };

/** Code for a hash of the lanes, which is best in its top bits. */
export function hashCode(loop: Loop, lanes: LaneCode, use: keyof typeof SALTS = "table"): string {
  const terms = [...lanes].map(([id, value]) => `Math.imul(${value}, ${loop.bind(multiplier(id + 1), "factor")})`);
  const sum = loop.define(`(${terms.join(" + ") || 0}) | 0`, "sum");
  return `Math.imul(${sum} ^ (${sum} >>> 15), ${SALTS[use]})`;
}

/** Odd, unrelated from one lane to the next, and small enough for V8 to hold unboxed. */
function multiplier(laneId: number): number {
  const mixed = Math.imul(laneId, 0x9e3779b1);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >> 1) | 1;
}
