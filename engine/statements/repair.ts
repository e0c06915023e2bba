import { folderOf, plainPath } from "../catalog/file-store.ts";
import { findPartition, newPartition, putPartitions, unescapePath } from "../catalog/partitions.ts";
import type { Partition } from "../catalog/table.ts";
import { counted } from "../formats/wording.ts";
import type { Repair } from "../sql/ast.ts";
import { type Outcome, type StatementContext } from "./context.ts";
import { readLocation } from "./location.ts";
import { displayName, requireTable } from "./names.ts";
import { defaultPartitionName, partitionValue } from "./partition-spec.ts";
import { locationOf } from "./storage.ts";

/** MSCK: finds the folders under the table's location that are named like partitions. */
export async function repair(statement: Repair, context: StatementContext): Promise<Outcome> {
  const { catalog, settings } = context;
  const table = requireTable(catalog, statement.table, "repaired");
  const root = plainPath(locationOf(table));
  const folders = new Set([
    ...(await context.files.below(root)).map((path) => plainPath(folderOf(path))),
    ...(catalog.abandonedAt(root)?.partitions ?? []).map(({ name }) => `${root}/${name}`),
  ]);
  const found: Partition[] = [];
  for (const folder of statement.mode === "drop" || context.isDryRun ? [] : folders) {
    const levels = folder
      .slice(root.length + 1)
      .split("/")
      .map((level) => level.split("=").map(unescapePath));
    const columns = table.partitionColumns;
    if (
      levels.length !== columns.length ||
      levels.some(([key, text], i) => key.toLowerCase() !== columns[i].name || !text)
    )
      continue;
    const values = levels.map(([, text], i) => partitionValue(columns[i], text, settings));
    const partition = newPartition(columns, values, defaultPartitionName(settings));
    if (findPartition(table.partitions, partition.name)) continue;
    const files = statement.repair
      ? await readLocation(table, { value: folder, span: statement.table.span }, context)
      : [];
    found.push({ ...partition, files });
  }
  const news = `${counted(found.length, "new partition")} of ${displayName(catalog, table)} at '${root}'.`;
  if (!statement.repair) return { message: `Found ${news}` };
  return {
    catalog: catalog.withRelation({ ...table, partitions: putPartitions(table.partitions, found) }),
    message: `Added ${news}`,
  };
}
