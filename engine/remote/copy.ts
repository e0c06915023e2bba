// "Copy to playground". Nothing that the server wrote is run: the DDL is written afresh from names, types and numbers.
import { unlessItFails } from "../base/attempt.ts";
import type { Session } from "../session/api.ts";
import { quoteText } from "../session/statements/names.ts";
import { typeText } from "../session/statements/show/show-create.ts";
import { parseType } from "../sql/index.ts";
import { childTypes, type HiveType, isComplex, STRING } from "../values/types/hive-type.ts";
import { describeRemote, type RemoteColumn, remoteColumnStatistics, type RemoteDescription } from "./catalog.ts";
import { type RemoteWork, readAll } from "./cursor.ts";
import {
  quoteRemoteName,
  quoteRemoteTable,
  type RemoteConnection,
  type RemoteRows,
  type RemoteTable,
} from "./protocol.ts";

const SAMPLE_ROWS = 1000;
const SAMPLE_PARTITIONS = 100;
/** Each column's statistics take a statement. */
const MOST_MEASURED_COLUMNS = 100;
const PARTITION_MODE = "hive.exec.dynamic.partition.mode";
const SPARK_JSON = "map('timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')";

export interface CopiedTable extends RemoteTable {
  readonly sampleRows: number;
  /** What plans assume, if the server has statistics. */
  readonly statistics: RemoteDescription["statistics"];
  /** The columns whose types have no counterpart here, and so became STRING. */
  readonly asText: readonly string[];
}

interface CopiedColumn extends RemoteColumn {
  readonly local?: HiveType;
}

/** Bytes inside a nested value do not survive being printed. */
function isStorable(type: HiveType): boolean {
  const isWhole = (child: HiveType): boolean => child.kind !== "binary" && isStorable(child);
  return !/^(?:void|interval|uniontype)/.test(type.kind) && childTypes(type).every(isWhole);
}

function localType({ type }: RemoteColumn): HiveType | undefined {
  const parsed = unlessItFails(() => parseType(type));
  return parsed && isStorable(parsed) && !type.includes("${") ? parsed : undefined;
}

/** Variables are replaced even inside quotes. */
function literal(text: string): string {
  return quoteText(text).replaceAll("${", "$\\u007b");
}

function columnText({ name, local = STRING, comment }: CopiedColumn): string {
  const note = comment === undefined ? "" : ` COMMENT ${literal(comment)}`;
  return `${quoteRemoteName(name)} ${typeText(local)}${note}`;
}

function createTable(target: string, columns: readonly CopiedColumn[], description: RemoteDescription): string {
  const { buckets, format = "textfile" } = description;
  const listed = (heading: string, items: readonly string[] = []): string =>
    items.length > 0 ? `${heading} (${items.join(", ")})` : "";
  const order = buckets?.sortedBy.map(({ name, descending }) => quoteRemoteName(name) + (descending ? " DESC" : ""));
  return [
    listed(`CREATE TABLE ${target}`, columns.filter(({ isPartition }) => !isPartition).map(columnText)),
    listed("PARTITIONED BY", columns.filter(({ isPartition }) => isPartition).map(columnText)),
    listed("CLUSTERED BY", buckets?.columns.map(quoteRemoteName)),
    listed("SORTED BY", order),
    buckets ? `INTO ${buckets.count} BUCKETS` : "",
    `STORED AS ${format}`,
  ].join(" ");
}

function propertyList(statistics: Readonly<Record<string, number | undefined>>): string {
  const pairs = Object.entries(statistics).map(([key, value]) => `'${key}' = '${value}'`);
  return `(${pairs.join(", ")})`;
}

/** Hive prints a nested value as JSON, except that NaN, infinities and keys that are not text have no quotes. */
function asJson(text: string): string {
  const bare = /"(?:\\.|[^"\\])*"|([^\s"{}[\],:]+(?=:)|NaN|-?Infinity)/g;
  return text.replace(bare, (all, word?: string) => (word ? `"${word}"` : all));
}

function jsonOf({ local = STRING }: CopiedColumn, cell: string | null): string {
  return cell !== null && isComplex(local) ? asJson(cell) : JSON.stringify(cell);
}

/** The rows go by way of a file, so that no value is ever part of a statement. */
async function insertSample(
  session: Session,
  target: string,
  columns: readonly CopiedColumn[],
  rows: RemoteRows,
): Promise<void> {
  const staging = `sample_${crypto.randomUUID().replaceAll("-", "")}`;
  const fields = columns.map(({ local = STRING }, at) => `c${at} ${typeText(isComplex(local) ? local : STRING)}`);
  const values = columns.map(({ local = STRING }, at) =>
    local.kind === "binary" ? `unbase64(c${at})` : isComplex(local) ? `c${at}` : `CAST(c${at} AS ${typeText(local)})`,
  );
  const lines = rows.map((row) => `{${row.map((cell, at) => `"c${at}":${jsonOf(columns[at], cell)}`).join(",")}}\n`);
  const mode = session.setting(PARTITION_MODE)!;
  const isPartitioned = columns.some(({ isPartition }) => isPartition);
  session.addFile(staging, new Blob(lines));
  try {
    if (isPartitioned) await session.set(PARTITION_MODE, "nonstrict");
    await session.execute(`
      CREATE TEMPORARY TABLE ${staging} (${fields.join(", ")}) ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe';
      LOAD DATA LOCAL INPATH '${staging}' INTO TABLE ${staging};
      INSERT INTO TABLE ${target} SELECT ${values.join(", ")} FROM ${staging}`);
  } finally {
    session.removeFile(staging);
    await session.execute(`DROP TABLE IF EXISTS ${staging}`);
    if (isPartitioned) await session.set(PARTITION_MODE, mode);
  }
}

/** A condition on the first partition column, which picks its last values. */
async function partitionFilter(
  connection: RemoteConnection,
  table: RemoteTable,
  { name, local = STRING }: CopiedColumn,
  work: RemoteWork,
): Promise<string> {
  const { rows } = await readAll(connection, `SHOW PARTITIONS ${quoteRemoteTable(table)}`, work);
  const values = new Set(rows.map(([path]) => decodeURIComponent(/=([^/]*)/.exec(path!)![1])));
  const literals = [...values]
    .slice(-SAMPLE_PARTITIONS)
    .map((value) => `CAST(${literal(value)} AS ${typeText(local)})`);
  const column = quoteRemoteName(name);
  return `${literals.length > 0 ? `${column} IN (${literals.join(", ")}) OR ` : ""}${column} IS NULL`;
}

/** In strict mode, Hive reads a partitioned table only through a filter on its partitions. */
async function sampleOf(
  connection: RemoteConnection,
  table: RemoteTable,
  selected: readonly string[],
  partition: CopiedColumn | undefined,
  work: RemoteWork,
): Promise<RemoteRows> {
  const from = `SELECT ${selected.join(", ")} FROM ${quoteRemoteTable(table)}`;
  const read = async (query: string): Promise<RemoteRows> =>
    (await readAll(connection, `${query} LIMIT ${SAMPLE_ROWS}`, work)).rows;
  return read(from).catch(async (error: Error) => {
    if (!partition || !/No partition predicate/.test(error.message)) throw error;
    return read(`${from} WHERE ${await partitionFilter(connection, table, partition, work)}`);
  });
}

/** A table of the same name is never replaced. */
function freeName(session: Session, table: RemoteTable): RemoteTable {
  const [database, wanted] = [table.database, table.name].map((name) => name.toLowerCase().replace(/\W/g, "_"));
  const taken = new Set(session.tables().flatMap((each) => (each.database === database ? each.name : [])));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}_${number}`;
  return { database, name };
}

/** Makes a table with the columns, layout and statistics of one on the server, and its first rows. */
export async function copyRemoteTable(
  connection: RemoteConnection,
  source: RemoteTable & { readonly isSpark: boolean },
  session: Session,
  work: RemoteWork = {},
): Promise<CopiedTable> {
  const description = await describeRemote(connection, source, work);
  const columns = description.columns.map((column): CopiedColumn => ({ ...column, local: localType(column) }));
  // Spark escapes nothing when it prints a nested value.
  const selected = columns.map(({ name, local = STRING }) =>
    source.isSpark && isComplex(local) ? `to_json(${quoteRemoteName(name)}, ${SPARK_JSON})` : quoteRemoteName(name),
  );
  const partition = columns.find(({ isPartition }) => isPartition);
  const rows = await sampleOf(connection, source, selected, partition, work);

  const { statistics } = description;
  const changes = Object.keys(statistics).length > 0 ? [`SET TBLPROPERTIES ${propertyList(statistics)}`] : [];
  const measurable = columns.filter(({ local, isPartition }) => local && !isComplex(local) && !isPartition);
  for (const { name } of statistics.numRows ? measurable.slice(0, MOST_MEASURED_COLUMNS) : []) {
    const measured = await remoteColumnStatistics(connection, source, name, work);
    if (Object.keys(measured).length > 0)
      changes.push(`UPDATE STATISTICS FOR COLUMN ${quoteRemoteName(name)} SET ${propertyList(measured)}`);
  }

  const table = freeName(session, source);
  const target = quoteRemoteTable(table);
  await session.execute(`CREATE DATABASE IF NOT EXISTS ${quoteRemoteName(table.database)}`);
  await session.execute(createTable(target, columns, description));
  try {
    if (rows.length > 0) await insertSample(session, target, columns, rows);
    for (const change of changes) await session.execute(`ALTER TABLE ${target} ${change}`);
  } catch (error) {
    await session.execute(`DROP TABLE ${target}`);
    throw error;
  }
  const asText = columns.flatMap(({ name, local }) => (local ? [] : name));
  return { ...table, sampleRows: rows.length, statistics, asText };
}
