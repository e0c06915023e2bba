import { Arena } from "../../values/columns/arena.ts";
import { type Column, rowCount } from "../../values/columns/column.ts";
import type { HiveType } from "../../values/types/hive-type.ts";
import { LoopGenerator, NO_QUERY } from "../codegen/generator.ts";
import { KeyTable } from "../exec/keys/key-table.ts";
import { SHARED_CODES } from "../exec/keys/shared-codes.ts";

/** More would not stay in the cache. */
const MOST_VALUES = 400_000;
const LEAST_ROWS_PER_VALUE = 3;

/** Gives the flat blocks of one column a common numbering, unless too few of their values repeat. */
export function numberValues(type: HiveType, columns: readonly Column[]): void {
  const most = Math.min(
    MOST_VALUES,
    columns.reduce((rows, column) => rows + rowCount(column), 0) / LEAST_ROWS_PER_VALUE,
  );
  const lasting = new Arena();
  const table = new KeyTable([type], lasting);
  const coded: Int32Array[] = [];
  for (const column of columns) {
    const arena = new Arena();
    const { slots, newRows } = table.assign(new LoopGenerator({ ...NO_QUERY, arena }), [column], rowCount(column));
    coded.push(slots.slice());
    arena.release();
    if (table.size > most || (coded.length === 1 && newRows.length > slots.length * 0.97)) return lasting.release();
  }
  const numbering = { size: table.size };
  columns.forEach(({ vector }, i) => SHARED_CODES.set(vector, { numbering, codes: coded[i] }));
  lasting.release();
}
