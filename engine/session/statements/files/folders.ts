// What is at a path, whoever holds it. See `catalog/locations.ts`.
import { firstWhere } from "../../../base/first-where.ts";
import type { DiskFile } from "../../../base/host.ts";
import { unpacked } from "../../../storage/catalog/data-files.ts";
import { baseName, isHidden, isInside, isOnDisk } from "../../../storage/catalog/file-store.ts";
import type { NameTest } from "../../../storage/catalog/globs.ts";
import { locationOf } from "../../../storage/catalog/locations.ts";
import { findPartition, sizeOf } from "../../../storage/catalog/partitions.ts";
import type { DataFile, Partition, Table } from "../../../storage/catalog/table.ts";
import type { Block } from "../../../values/columns/column.ts";
import type { StatementContext } from "../context.ts";

export type Context = Pick<StatementContext, "catalog" | "files" | "isDryRun">;

export interface Folder {
  readonly key: string;
  /** Whether the disk's files at that path are in it too. */
  readonly isOnDisk: boolean;
  /** For a pattern: what the names on the way down must fit. */
  readonly levels?: readonly NameTest[];
}

type Holding =
  | { readonly kind: "added"; readonly content: Blob }
  | { readonly kind: "disk"; readonly version: string }
  | { readonly kind: "held"; readonly file: DataFile; readonly holder: Table };

export type Held = Holding & { readonly path: string };

/** Its `name` is its path from the folder that was listed. */
export type StoredFile = Held & { readonly name: string };

export type HeldFile = Extract<Held, { kind: "held" }>;

/** The bytes of inserted rows that have been lent to a table of another format, by their blocks as written. */
export const lentBytes = new WeakMap<readonly Block[], Blob>();

export function writtenBlocks(file: DataFile): readonly Block[] {
  const written = file.whole ?? file;
  return (written.original ?? written).blocks;
}

export function rememberedBytes(file: DataFile): Blob | undefined {
  return lentBytes.get(writtenBlocks(file));
}

/** The folder of a partition, or with none, of the table. Only a LOCATION can lead to the disk. */
export function folderAt(table: Table, partition: Partition | undefined, { files }: Context): Folder {
  const written = partition?.location ?? table.storage.location;
  const key = files.keyOf(partition?.location ?? locationOf(table));
  const below = partition?.name && partition.location === undefined ? `/${partition.name}` : "";
  return { key: key === "/" ? below || key : key + below, isOnDisk: written !== undefined && isOnDisk(written) };
}

export function foldersAt(table: Table, partitions: readonly (Partition | undefined)[], context: Context): Folder[] {
  return partitions.map((partition) => folderAt(table, partition, context));
}

/** The keys of the folders that are there even if they hold nothing: those of tables and partitions, and those that were made. */
export function standingFolders(context: Context): string[] {
  const ofTables = context.catalog.relations().flatMap((table) => {
    if (table.kind === "view") return [];
    const present = table.partitions.filter(({ lacksFolder }) => !lacksFolder);
    const hasOwn = present.length > 0 || table.partitions.length === 0;
    return foldersAt(table, hasOwn ? [undefined, ...present] : [], context).map(({ key }) => key);
  });
  return [...context.catalog.folders, ...ofTables];
}

export function pathFrom(folder: string, path: string): string {
  return path.slice(folder.length).replace(/^\//, "");
}

/** The deepest folder that holds them all. */
function around(folders: readonly Folder[]): string {
  let common = folders[0].key;
  for (const { key } of folders)
    while (!isInside(key, common)) common = common.slice(0, Math.max(0, common.lastIndexOf("/")));
  return common;
}

/** The table's partitions whose folders are among these, inside them or around them. */
export function partitionsAt(table: Table, folders: readonly Folder[], context: Context): Partition[] {
  if (folders.length === 0) return [];
  const { partitions, partitionColumns } = table;
  const root = folderAt(table, undefined, context).key;
  const found = new Set<Partition | undefined>();
  if (sizeOf(partitions).placed > 0) {
    const keys = folders.map(({ key }) => key).sort();
    for (const partition of partitions) {
      const { key } = folderAt(table, partition, context);
      if (isWithinAny(key, keys) || within(keys, key, String).length > 0) found.add(partition);
    }
  } else {
    for (const { key } of folders) {
      if (isInside(root, key)) return [...partitions];
      if (!isInside(key, root)) continue;
      const levels = pathFrom(root, key).split("/");
      const name = levels.slice(0, partitionColumns.length).join("/");
      if (levels.length >= partitionColumns.length) found.add(findPartition(partitions, name));
      else for (const partition of within(partitions, name, (each) => each.name)) found.add(partition);
    }
  }
  return [...found].filter((partition) => partition !== undefined);
}

/** Of items in the order of their paths, those at or below a folder. */
function within<Item>(items: readonly Item[], folder: string, pathOf: (item: Item) => string): Item[] {
  const from = (path: string): number => firstWhere(items, (item) => pathOf(item) >= path);
  // "0" is the character after the slash.
  const near = items.slice(from(folder), from(`${folder.replace(/\/$/, "")}0`));
  return near.filter((item) => isInside(pathOf(item), folder));
}

/** Whether a path is at or below one of these keys, which are in order. */
export function isWithinAny(path: string, keys: readonly string[]): boolean {
  for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
    const folder = path.slice(0, end);
    if (keys[firstWhere(keys, (key) => key >= folder)] === folder) return true;
  }
  return path.startsWith("/") && keys.includes("/");
}

/** Whether a table's folders hold only its own files, which no other table reads. Nearly every table's do. */
export function isAlone(table: Table, context: Context): boolean {
  const { borrowed, placed } = sizeOf(table.partitions);
  const root = folderAt(table, undefined, context);
  const isOnlyUser = (other: Table): boolean => other === table || partitionsAt(other, [root], context).length === 0;
  return (
    borrowed + placed === 0 &&
    context.catalog.tables().every(isOnlyUser) &&
    context.files.addedAt(root.key).length === 0 &&
    !(root.isOnDisk && context.files.isPresent(root.key))
  );
}

/** Hadoop passes over hidden files, and hidden folders too, unless the path goes on through them. */
function accepts(levels: readonly NameTest[], name: string, depth: number): boolean {
  return (depth < levels.length - 1 || !isHidden(name)) && (levels.at(depth)?.(name) ?? true);
}

/** The data that is really on the disk. A check reads nothing there. */
export function diskFilesIn(key: string, levels: readonly NameTest[], context: Context): readonly DiskFile[] {
  return context.isDryRun ? [] : context.files.onDisk(key, (name, depth) => accepts(levels, name, depth));
}

function heldFiles(folders: readonly Folder[], context: Context): Held[] {
  return context.catalog.tables().flatMap((holder) =>
    partitionsAt(holder, folders, context).flatMap((partition) => {
      const { key } = folderAt(holder, partition, context);
      const own = unpacked(partition.files).filter((file) => !file.isBorrowed && !file.generated);
      return own.map((file): Held => ({ kind: "held", path: `${key}/${file.name}`, file, holder }));
    }),
  );
}

function byPath(a: Held, b: Held): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}

/**
 * For each folder, the files at or anywhere below it, in order. A write never takes a name that is in use, so where two
 * have one path, the user's came later and has replaced the other.
 */
export function filesIn(folders: readonly Folder[], context: Context): StoredFile[][] {
  if (folders.length === 0) return [];
  const { catalog, files } = context;
  const added = files.addedAt(around(folders)).map(([path, { content }]): Held => ({ kind: "added", path, content }));
  const inSession = [...added, ...heldFiles(folders, context)].sort(byPath);
  return folders.map(({ key, isOnDisk: mayBeOnDisk, levels = [] }) => {
    const found = new Map<string, Held>();
    for (const file of within(inSession, key, ({ path }) => path))
      if (!found.has(file.path)) found.set(file.path, file);
    for (const { path, version } of mayBeOnDisk ? diskFilesIn(key, levels, context) : []) {
      if (catalog.erased.get(path) !== version && found.get(path)?.kind !== "added")
        found.set(path, { kind: "disk", path, version });
    }
    return [...found.values()].sort(byPath).flatMap((file) => {
      const name = pathFrom(key, file.path);
      const steps = name === "" ? [] : name.split("/");
      const fits = steps.length >= levels.length && steps.every((step, depth) => accepts(levels, step, depth));
      return fits ? { ...file, name: name || baseName(key) } : [];
    });
  });
}
