// Reads a server's catalog from SHOW and DESCRIBE, which Hive and Spark lay out differently.
import type { Bucketing } from "../storage/catalog/table.ts";
import type { ColumnInfo } from "../values/types/hive-type.ts";
import { type RemoteWork, readAll } from "./cursor.ts";
import { type RemoteConnection, type RemoteTable, quoteRemoteName, quoteRemoteTable } from "./protocol.ts";

export interface RemoteColumn extends ColumnInfo {
  readonly comment?: string;
  readonly isPartition: boolean;
}

export interface RemoteDescription {
  /** Partition columns come last. */
  readonly columns: readonly RemoteColumn[];
  readonly buckets?: Omit<Bucketing, "version">;
  readonly format?: string;
  /** Under the names of Hive's table properties. */
  readonly statistics: Statistics<"numRows" | "rawDataSize" | "totalSize">;
}

/** Only those that the server has. */
export type Statistics<Key extends string> = Partial<Record<Key, number>>;

function known<Key extends string>(texts: Record<Key, string | undefined>): Statistics<Key> {
  const numbers = Object.entries(texts).map(([key, text]) => [key, Number(text)] as const);
  return Object.fromEntries(numbers.filter(([, value]) => value > 0 && value < Infinity)) as Statistics<Key>;
}

/** With the headings as the first row. Hive pads its cells. */
async function textOf(connection: RemoteConnection, sql: string, work?: RemoteWork): Promise<string[][]> {
  const { columns, rows } = await readAll(connection, sql, work);
  return [columns.map(({ name }) => name), ...rows.map((row) => row.map((cell) => cell?.trim() ?? ""))];
}

export async function remoteDatabases(connection: RemoteConnection): Promise<string[]> {
  return (await textOf(connection, "SHOW DATABASES")).slice(1).map(([name]) => name);
}

export async function remoteTables(connection: RemoteConnection, database: string): Promise<string[]> {
  const [headings, ...rows] = await textOf(connection, `SHOW TABLES IN ${quoteRemoteName(database)}`);
  return rows.map((row) => row[Math.max(0, headings.indexOf("tableName"))]);
}

function columnsIn(rows: readonly string[][]): RemoteColumn[] {
  const columns = new Map<string, RemoteColumn>();
  let isPartition = false;
  for (const [name, type, comment] of rows) {
    if (name === "# Partition Information") isPartition = true;
    else if (name.startsWith("# ") && type === "") break;
    else if (name !== "" && name !== "# col_name") {
      // Spark lists a partition column twice.
      columns.delete(name);
      columns.set(name, { name, type, comment: comment || undefined, isPartition });
    }
  }
  return [...columns.values()];
}

function namesIn(list: string = ""): string[] {
  return Array.from(list.matchAll(/`((?:[^`]|``)+)`|[^\s,[\]]+/g), ([bare, quoted]) =>
    quoted === undefined ? bare : quoted.replaceAll("``", "`"),
  );
}

function sortColumnsIn(list: string = ""): { name: string; descending: boolean }[] {
  const orders = [...list.matchAll(/Order\(col:(.+?), order:(\d)\)/g)];
  if (orders.length === 0) return namesIn(list).map((name) => ({ name, descending: false }));
  return orders.map(([, name, order]) => ({ name, descending: order === "0" }));
}

export async function describeRemote(
  connection: RemoteConnection,
  table: RemoteTable,
  work?: RemoteWork,
): Promise<RemoteDescription> {
  const rows = (await textOf(connection, `DESCRIBE FORMATTED ${quoteRemoteTable(table)}`, work)).slice(1);
  const details = rows.slice(rows.findIndex(([label]) => label === "# Detailed Table Information"));
  // Hive indents a table's properties by one cell.
  const facts = new Map(details.map(([a, b, c]) => (a === "" ? [b, c] : [a.replace(/:$/, ""), b])));
  const [, bytes, rowCount] = /^(\d+) bytes(?:, (\d+) rows)?/.exec(facts.get("Statistics") ?? "") ?? [];
  const count = Number(facts.get("Num Buckets"));
  const [columns, sortedBy] = [namesIn(facts.get("Bucket Columns")), sortColumnsIn(facts.get("Sort Columns"))];
  return {
    columns: columnsIn(rows),
    buckets: count > 0 && columns.length > 0 ? { count, columns, sortedBy } : undefined,
    format: /\b(?:orc|parquet|avro)\b/.exec(facts.get("InputFormat") ?? "")?.[0],
    statistics: known({
      numRows: facts.get("numRows") ?? rowCount,
      rawDataSize: facts.get("rawDataSize"),
      totalSize: facts.get("totalSize") ?? bytes,
    }),
  };
}

export async function remoteColumnStatistics(
  connection: RemoteConnection,
  table: RemoteTable,
  column: string,
  work?: RemoteWork,
): Promise<Statistics<"numDVs" | "avgColLen">> {
  const sql = `DESCRIBE FORMATTED ${quoteRemoteTable(table)} ${quoteRemoteName(column)}`;
  const rows = await textOf(connection, sql, work);
  // A statistic is a row, or in Hive 2 a column.
  const valueOf = (label: string): string | undefined =>
    rows.findLast(([first]) => first === label)?.[1] ??
    rows.findLast(([first]) => first === column)?.[rows.find((row) => row.includes(label))?.indexOf(label) ?? -1];
  return known({ numDVs: valueOf("distinct_count"), avgColLen: valueOf("avg_col_len") });
}
