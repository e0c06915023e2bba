import type { Arena } from "../../../values/columns/arena.ts";
import { asInts, boundsOf, everyRow } from "../../../values/columns/arrays.ts";
import type { Column, NumberVector } from "../../../values/columns/column.ts";
import { flatten } from "../../../values/columns/take.ts";
import { type HiveType, isFloating } from "../../../values/types/hive-type.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import { type Hits, KeyTable } from "../keys/key-table.ts";
import { BitmapIndex } from "./bitmap-index.ts";

/** The distinct keys of a join's buffered side. */
export interface KeyIndex {
  readonly size: number;
  readonly byteLength: number;
  find(generator: LoopGenerator, columns: readonly Column[], rows: number): Hits;
}

/** A bitmap may spend this many bits on each key, and this many in any case. */
const BITS_PER_KEY = 512;
const FREE_BITS = 1 << 22;
const MAX_BITS = 1 << 28;

/** In a cross product, every row finds the one slot. */
const NO_KEYS: KeyIndex = {
  size: 1,
  byteLength: 0,
  find: ({ arena }, _, rows) => ({
    rows: everyRow(rows, arena),
    slotsAt: (among) => arena.ints(among?.length ?? rows),
  }),
};

/** Also gives the slot of each buffered row. Only the index lies in `arena`. */
export function indexKeys(
  generator: LoopGenerator,
  types: readonly HiveType[],
  columns: readonly Column[],
  rows: number,
  arena: Arena,
): [index: KeyIndex, slots: Int32Array] {
  if (types.length === 0 && rows > 0) return [NO_KEYS, generator.arena.ints(rows)];
  const [type] = types;
  const isWhole =
    columns.length === 1 && columns[0].vector.kind === "number" && !isFloating(type) && type.kind !== "boolean";
  const vector = isWhole && flatten(columns[0], generator.arena);
  if (vector && vector.nulls === null) {
    const { values } = vector as NumberVector;
    const { min, max } = boundsOf(values);
    const isDense = max - min < Math.min(MAX_BITS, FREE_BITS + rows * BITS_PER_KEY);
    if (isDense && min >= -(2 ** 31) && max < 2 ** 31) {
      const slots = asInts(values, generator.arena);
      return [new BitmapIndex(type, slots, min, max - min + 1, arena), slots];
    }
  }
  const table = new KeyTable(types, arena);
  return [table, table.assign(generator, columns, rows).slots];
}
