import { solePartition } from "../catalog/partitions.ts";
import { allColumns } from "../catalog/relations.ts";
import type { DataFile, Table } from "../catalog/table.ts";
import { totalRows } from "../columns/column.ts";
import { QueryError } from "../errors.ts";
import { counted } from "../formats/wording.ts";
import type { HostFile } from "../host.ts";
import { isStrict } from "../settings/strict.ts";
import type { Load } from "../sql/ast.ts";
import { quoteName } from "../sql/index.ts";
import type { Outcome, StatementContext } from "./context.ts";
import { insert } from "./insert.ts";
import { runInternal } from "./internal-query.ts";
import { displayName, quoteTable, quoteText, requireTable } from "./names.ts";
import { namedPartition } from "./partition-spec.ts";
import { readFiles } from "./read-files.ts";
import { addFiles } from "./write-table.ts";

/** Hive 3 turns a load into an INSERT when rows must be dealt into buckets, or into partitions named by their last fields. */
async function loadByInsert(
  statement: Load,
  table: Table,
  sources: readonly HostFile[],
  context: StatementContext,
): Promise<Outcome> {
  const { partition, overwrite, path } = statement;
  const columns = partition ? table.columns : allColumns(table);
  const shape: Table = {
    ...table,
    name: `${table.name}__loaded`,
    columns,
    partitionColumns: [],
    bucketing: undefined,
    isTemporary: true,
  };
  const files = await readFiles(sources, shape, path.span, context);
  if (!partition && table.partitionColumns.length > 0 && files.some(lacksLastColumn)) {
    const names = table.partitionColumns.map(({ name }) => name).join(", ");
    throw new QueryError(
      `${table.name} is partitioned, and the file has no field for ${names}. Add a PARTITION clause.`,
      statement.table.span,
    );
  }
  const staging = { ...shape, partitions: solePartition(files) };
  const parts = table.partitionColumns.map(({ name }) => {
    const value = partition?.values.find(({ column }) => column.name === name)?.value;
    return value === undefined ? quoteName(name) : `${quoteName(name)} = ${value === null ? "NULL" : quoteText(value)}`;
  });
  const sql = `INSERT ${overwrite ? "OVERWRITE" : "INTO"} TABLE ${quoteTable(table)}
    ${parts.length > 0 ? `PARTITION (${parts.join(", ")})` : ""} SELECT * FROM ${quoteTable(staging)}`;
  const { catalog, message } = await runInternal(insert, sql, {
    ...context,
    catalog: context.catalog.withRelation(staging),
    settings: context.settings.with("hive.exec.dynamic.partition.mode", "nonstrict"),
  });
  return { catalog: catalog?.withoutRelation(staging), message };
}

function lacksLastColumn({ blocks }: DataFile): boolean {
  return blocks.length > 0 && blocks.every(({ columns }) => columns.at(-1)?.vector.nulls?.every(Boolean));
}

export async function load(statement: Load, context: StatementContext): Promise<Outcome> {
  const { catalog, settings } = context;
  const table = requireTable(catalog, statement.table, "loaded");
  const partition = statement.partition && namedPartition(table, statement.partition, settings);
  if (context.isDryRun) return {};

  const { value: path, span } = statement.path;
  const sources = await context.files.require(path, span);
  if (sources.length === 0) throw new QueryError(`The folder '${path}' holds no files.`, span);
  if ((table.partitionColumns.length > 0 && !partition) || (table.bucketing && isStrict(settings, "bucketing"))) {
    return loadByInsert(statement, table, sources, context);
  }
  const files = await readFiles(sources, table, span, context);
  return {
    catalog: catalog.withRelation(
      addFiles(table, [{ ...(partition ?? table.partitions[0]), files }], statement.overwrite),
    ),
    message: `Loaded ${counted(totalRows(files), "row")} into ${displayName(catalog, table)}.`,
  };
}
