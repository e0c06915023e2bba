import type { ImportOptions, WorkOptions } from "../api.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { baseName } from "../catalog/file-store.ts";
import { plainTable } from "../catalog/relations.ts";
import type { Table } from "../catalog/table.ts";
import { QueryError } from "../errors.ts";
import { importCsv } from "../formats/csv/index.ts";
import type { TableName } from "../plan/operators.ts";
import { type GeneratedTable, generateTpch, sampleTables } from "../samples/index.ts";
import { quoteName } from "../sql/index.ts";
import { freeBytes, type State } from "./context.ts";
import { alreadyExists, checkPlainName, tableName } from "./names.ts";

/** A free name that is like the file's and can be typed without quotes. */
function nameForFile(path: string, catalog: Catalog): TableName {
  const letters = baseName(path)
    .replace(/\.[^.]*$/, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase();
  const plain =
    letters
      .match(/[a-z0-9]+/g)
      ?.join("_")
      .slice(0, 128) ?? "imported";
  const stem = /^\d/.test(plain) || quoteName(plain) !== plain ? `t_${plain}` : plain;
  const database = catalog.currentDatabase;
  let name = stem;
  for (let number = 2; catalog.relation({ database, name }); number++) name = `${stem}_${number}`;
  return { database, name };
}

function chosenName(written: string, catalog: Catalog): TableName {
  const name = tableName(catalog, { name: written.toLowerCase() });
  checkPlainName("table", name.name, undefined);
  if (!catalog.hasDatabase(name.database)) throw new QueryError(`Database ${name.database} does not exist.`);
  const existing = catalog.relation(name);
  if (existing) throw alreadyExists(catalog, existing, undefined);
  return name;
}

export async function importTable(
  path: string,
  content: Blob,
  options: ImportOptions,
  state: State,
): Promise<{ table: Table; notes: string[] }> {
  const { table, signal, onProgress } = options;
  const name = table === undefined ? nameForFile(path, state.catalog) : chosenName(table, state.catalog);
  const { columns, blocks, notes } = await importCsv(path, content, { signal, onProgress, maxBytes: freeBytes(state) });
  return { table: plainTable(name, columns, blocks), notes };
}

function withGenerated(catalog: Catalog, database: string, tables: readonly GeneratedTable[]): Catalog {
  const home = catalog.hasDatabase(database)
    ? catalog
    : catalog.withDatabase(database, { name: database, properties: {} });
  return tables.reduce(
    (next, { name, columns, blocks }) => next.withRelation(plainTable({ database, name }, columns, blocks)),
    home,
  );
}

/** A table of the user's that has a sample's name is left as it is. */
export function withSamples({ catalog }: State): Catalog {
  const database = catalog.currentDatabase;
  return withGenerated(
    catalog,
    database,
    sampleTables().filter(({ name }) => !catalog.relation({ database, name })),
  );
}

/** Replaces the tables of an earlier scale. */
export async function withTpch(scale: number, options: WorkOptions, state: State): Promise<Catalog> {
  return withGenerated(state.catalog, "tpch", await generateTpch(scale, { ...options, maxBytes: freeBytes(state) }));
}
