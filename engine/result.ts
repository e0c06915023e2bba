import type { Result } from "./api.ts";
import type { Block } from "./columns/column.ts";
import { readerOf } from "./columns/read.ts";
import { formatterOf } from "./types/format.ts";
import { type HiveType, type NamedType, typeName } from "./types/hive-type.ts";
import { toJsValue } from "./types/js-value.ts";
import type { Value } from "./types/value.ts";

export interface RowSet {
  readonly columns: readonly NamedType[];
  readonly blocks: readonly Block[];
}

type Facts = Pick<Result, "span" | "message" | "warnings" | "milliseconds" | "inspection">;

/** Reads the rows from `start` up to `end`, passing each value that is not NULL through its column's converter. */
function readRows<Cell>(
  { columns, blocks }: RowSet,
  start: number,
  end: number,
  converterOf: (type: HiveType) => (value: NonNullable<Value>) => Cell,
): (Cell | null)[][] {
  const converters = columns.map(({ type }) => converterOf(type));
  const rows: (Cell | null)[][] = [];
  let offset = 0;
  for (const block of blocks) {
    const [first, last] = [Math.max(start - offset, 0), Math.min(end - offset, block.rows)];
    offset += block.rows;
    if (first >= last) continue;
    const readers = columns.map(({ type }, i) => readerOf(type, block.columns[i]));
    for (let row = first; row < last; row++) {
      rows.push(
        readers.map((read, i) => {
          const value = read(row);
          return value === null ? null : converters[i](value);
        }),
      );
    }
  }
  return rows;
}

/** A row as Hive's command line prints it. */
export function lineOf(cells: readonly (string | null)[]): string {
  return cells.map((cell) => cell ?? "NULL").join("\t");
}

/** Nothing is formatted until it is asked for. The blocks are immutable, so later statements cannot change a result. */
export function makeResult(facts: Facts, set: RowSet = { columns: [], blocks: [] }): Result {
  const rowCount = set.blocks.reduce((sum, block) => sum + block.rows, 0);
  const cells: Result["cells"] = (start, end) => readRows(set, start, end, formatterOf);
  return {
    ...facts,
    columns: set.columns.map(({ name, type }) => ({ name, type: typeName(type) })),
    rowCount,
    cells,
    lines: () => cells(0, rowCount).map(lineOf),
    rows: () => readRows(set, 0, rowCount, (type) => (value) => toJsValue(type, value)),
  };
}
