import type { ColumnInfo } from "../../engine/index.ts";

export function isNumeric({ type }: ColumnInfo): boolean {
  return /^(tinyint|smallint|int|bigint|float|double|decimal)\b/.test(type);
}

/** Hive puts the table's name before each column of `*`, which would leave room for few of them. */
export function withoutSharedTable(columns: readonly ColumnInfo[]): readonly ColumnInfo[] {
  const table = /^\w+\.(?=.)/.exec(columns[0].name)?.[0];
  if (!table || !columns.every(({ name }) => name.startsWith(table))) return columns;
  return columns.map((column) => ({ ...column, name: column.name.slice(table.length) }));
}
