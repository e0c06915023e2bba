import { plainPath } from "../catalog/file-store.ts";
import { rereadTable } from "../catalog/reread.ts";
import type { DataFile, Table } from "../catalog/table.ts";
import type { Quoted } from "../sql/ast.ts";
import type { StatementContext } from "./context.ts";
import { readFiles } from "./load.ts";
import { locationOf } from "./storage.ts";

/** The rows that other tables, dropped external ones too, have written to a folder, as `table` reads them. */
function filesOfOthers(table: Table, folder: string, { catalog }: StatementContext): readonly DataFile[] | undefined {
  const others = catalog.tables().filter((other) => other !== catalog.relation(table));
  for (const other of others) {
    const root = plainPath(locationOf(other));
    if (!folder.startsWith(root)) continue;
    const partition = other.partitions.find(({ name }) => plainPath(`${root}/${name}`) === folder);
    if (partition?.files.length) {
      return rereadTable({ ...other, partitions: [partition] }, table.columns).partitions[0].files;
    }
  }
  return undefined;
}

/** What a table finds at a LOCATION. It is read once, now: files that arrive later need LOAD DATA. */
export async function readLocation(
  table: Table,
  { value, span }: Quoted,
  context: StatementContext,
): Promise<readonly DataFile[]> {
  if (context.isDryRun) return [];
  const sources = await context.files.find(value);
  if (sources?.length) return readFiles(sources, table, span, context);
  return filesOfOthers(table, plainPath(value), context) ?? [];
}

export function warnIfEmpty(files: readonly DataFile[], { value, span }: Quoted, context: StatementContext): void {
  if (files.length === 0)
    context.warn(`There are no files at '${value}', so this starts empty. LOAD DATA or INSERT can fill it.`, span);
}
