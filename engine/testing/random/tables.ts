import type { Random } from "../../samples/random.ts";

export type Kind = "int" | "bigint" | "decimal" | "double" | "string" | "date";

/** Few values of each kind, so that keys repeat and joins match. The doubles add up without rounding. */
export const LITERALS: Readonly<Record<Kind, readonly string[]>> = {
  int: ["0", "1", "2", "3", "-1", "7", "300"],
  bigint: ["0", "1", "2", "-1", "4294967297", "9007199254740992", "9007199254740993", "-9007199254740993"].map(
    (digits) => `CAST(${digits} AS BIGINT)`,
  ),
  decimal: ["0", "1", "2.50", "-0.75", "1234567.89", "98765432109876543.21"].map(
    (n) => `CAST('${n}' AS DECIMAL(20,2))`,
  ),
  double: ["0", "1", "0.5", "-2.25", "1024"].map((digits) => `CAST(${digits} AS DOUBLE)`),
  string: ["''", "'a'", "'ab'", "'abc'", "'abcd'", "'abcde'", "'b'", "'é'", "'蜂巢'"],
  date: ["DATE '1969-12-31'", "DATE '2024-02-29'", "DATE '2024-03-01'"],
};

export const COLUMNS: Readonly<Record<string, Kind>> = {
  i: "int",
  j: "int",
  b: "bigint",
  d: "decimal",
  f: "double",
  s: "string",
  t: "date",
};

/** Each table's name, with the sizes of the INSERTs that fill it. */
export const TABLES: Readonly<Record<string, readonly number[]>> = {
  many: [30, 3],
  some: [9],
  one: [1],
  nothing_here: [],
};

/** A script that means the same in HiveQL and in DuckDB's SQL. */
export function tableScript(random: Random): string[] {
  const typeOf = (kind: Kind): string => (kind === "decimal" ? "DECIMAL(20,2)" : kind);
  const columns = Object.entries(COLUMNS).map(([name, kind]) => `${name} ${typeOf(kind)}`);
  const cell = (kind: Kind): string => (random.chance(0.15) ? "NULL" : random.pickSkewed(LITERALS[kind], 1.5));
  const row = (): string => `(${Object.values(COLUMNS).map(cell).join(", ")})`;
  return Object.entries(TABLES).flatMap(([name, inserts]) => [
    `CREATE TABLE t_${name} (${columns.join(", ")})`,
    ...inserts.map((rows) => `INSERT INTO t_${name} VALUES ${Array.from({ length: rows }, row).join(", ")}`),
  ]);
}
