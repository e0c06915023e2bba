// Changes to folders, and how tables keep up with them. See `catalog/locations.ts`.
import { QueryError, type Span } from "../../../base/errors.ts";
import type { Message } from "../../../base/message.ts";
import { say as common } from "../../../base/messages.ts";
import { listed } from "../../../base/wording.ts";
import type { Quoted } from "../../../sql/ast.ts";
import type { Catalog } from "../../../storage/catalog/catalog.ts";
import { unpackedPartition } from "../../../storage/catalog/data-files.ts";
import { locationOf } from "../../../storage/catalog/locations.ts";
import { findPartition, putPartitions, sizeOf } from "../../../storage/catalog/partitions.ts";
import type { DataFile, Partition, Table } from "../../../storage/catalog/table.ts";
import { WRITE_FOLDER } from "../../../storage/formats/reading-settings.ts";
import type { StatementContext } from "../context.ts";
import { displayName } from "../names.ts";
import { findPlain } from "./find-files.ts";
import {
  diskFilesIn,
  filesIn,
  type Folder,
  folderAt,
  foldersAt,
  isAlone,
  isWithinAny,
  partitionsAt,
  type StoredFile,
} from "./folders.ts";
import { say } from "./messages.ts";
import { borrowsWrites, isReadingOf, readFiles } from "./read-files.ts";

function withFiles(table: Table, changed: readonly Partition[]): Table {
  return changed.length === 0 ? table : { ...table, partitions: putPartitions(table.partitions, changed) };
}

/** Which of a partition's files stay, and which of its folder's it has yet to read. */
function compare(
  partition: Partition,
  present: readonly StoredFile[],
  context: StatementContext,
): { kept: DataFile[]; unread: StoredFile[] } {
  const unread = new Map(present.map((file) => [file.name, file]));
  const kept = partition.files.filter((file) => {
    const stored = unread.get(file.name);
    const stays = file.isBorrowed
      ? stored && isReadingOf(file, stored, context)
      : stored === undefined || stored.kind === "held";
    if (stays) unread.delete(file.name);
    return stays;
  });
  const hasWrites =
    borrowsWrites(partition) ||
    [...unread.values()].some(({ kind, name }) => kind !== "held" && WRITE_FOLDER.test(name));
  if (!hasWrites || (unread.size === 0 && kept.length === partition.files.length))
    return { kept, unread: [...unread.values()] };
  // Any file of a transactional table may replace others or delete their rows, so all are read again.
  const own = kept.filter(({ isBorrowed }) => !isBorrowed);
  return { kept: own, unread: present.filter(({ name }) => own.every((file) => file.name !== name)) };
}

function warnOfLosses(table: Table, before: Partition, after: readonly DataFile[], context: StatementContext): void {
  const now = new Map(after.map((file) => [file.name, file]));
  const folder = locationOf(table, before);
  const gone = before.files.flatMap(({ name, source }) => (source && !now.has(name) ? name : []));
  if (gone.length > 0) context.warn(say("files.gone", { folder, files: listed(gone), table: table.name }));
  for (const { name, isBorrowed, source } of before.files) {
    const file = now.get(name);
    if (!isBorrowed && file?.isBorrowed && (source === undefined || source.content !== file.source?.content))
      context.warn(say("files.replaced", { folder, name, table: table.name }));
  }
}

/** Has partitions of a table in the catalog read what their folders now hold. `span` is the text to blame for a file. */
export async function catchUp(
  table: Table,
  given: readonly Partition[],
  context: StatementContext,
  span?: Span,
): Promise<Catalog> {
  if (context.isDryRun || isAlone(table, context)) return context.catalog;
  const partitions = given.map(unpackedPartition);
  const folders = foldersAt(table, partitions, context);
  const changes = filesIn(folders, context).map((present, i) => compare(partitions[i], present, context));
  const stale = changes.flatMap(({ kept, unread }, i) =>
    unread.length === 0 && kept.length === partitions[i].files.length ? [] : { before: partitions[i], kept, unread },
  );
  if (stale.length === 0) return context.catalog;
  // What is let go makes room for what is read.
  const trimmed = stale.map(({ before, kept }) => ({ ...before, files: kept }));
  const catalog = context.catalog.withRelation(withFiles(table, trimmed));
  const sources = stale.flatMap(({ unread }) => unread);
  const read = await readFiles(sources, table, span, { ...context, catalog }, true);
  let next = 0;
  const changed = stale.map(({ before, kept, unread }) => {
    const files = [...kept, ...unread.map(({ name }) => ({ ...read[next++], name, isBorrowed: true }))];
    warnOfLosses(table, before, files, context);
    return { ...before, files, lacksFolder: files.length === 0 || undefined };
  });
  return catalog.withRelation(withFiles(table, changed));
}

/** The same for a table that is not being read, so a file that it cannot read is an error only once it is. */
export async function tryCatchUp(
  table: Table,
  partitions: readonly Partition[],
  context: StatementContext,
): Promise<Catalog> {
  const warn = (message: Message): void =>
    context.warn(common("about", { subject: displayName(context.catalog, table), message }));
  try {
    return await catchUp(table, partitions, { ...context, warn });
  } catch (error) {
    if (error instanceof QueryError) return context.catalog;
    throw error;
  }
}

/** Has every table that lies on these folders catch up, so that its size is right before it is next read. */
export async function showChanges(folders: readonly Folder[], context: StatementContext): Promise<Catalog> {
  let { catalog } = context;
  for (const table of catalog.relations()) {
    if (table.kind === "view") continue;
    const partitions = partitionsAt(table, folders, context);
    if (partitions.length > 0) catalog = await tryCatchUp(table, partitions, { ...context, catalog });
  }
  return catalog;
}

/** Puts a table in the catalog, and has the partitions that are new, or newly placed, read their folders. */
export async function settle(
  table: Table,
  arrivals: readonly { readonly partition: Partition; readonly location?: Quoted }[],
  context: StatementContext,
): Promise<Catalog> {
  const partitions = arrivals.map(({ partition }) => partition);
  const settled = withFiles(table, partitions);
  const inPlace = { ...context, catalog: context.catalog.withRelation(settled) };
  for (const { location } of context.isDryRun ? [] : arrivals) {
    if (location === undefined || findPlain(location, inPlace).length > 0) continue;
    context.warn(say("files.startsEmpty", { folder: location.value }), location.span);
  }
  return catchUp(settled, partitions, inPlace, arrivals.length === 1 ? arrivals[0].location?.span : undefined);
}

function deleteAdded(folders: readonly Folder[], { files, warn }: StatementContext): void {
  const deleted: string[] = [];
  for (const [key, file] of folders.flatMap((folder) => files.addedAt(folder.key))) {
    if (key !== files.keyOf(file.path)) files.put({ ...file, standsFor: undefined });
    else {
      files.remove(file.path);
      deleted.push(`'${file.path}'`);
    }
  }
  if (deleted.length > 0) warn(say("files.deleted", { files: listed(deleted) }));
}

/** The disk keeps its files. The session only stops seeing them, until they change. */
function eraseFromView(folders: readonly Folder[], context: StatementContext): Catalog {
  const { catalog, files } = context;
  const present = folders.flatMap(({ key, isOnDisk }) => (isOnDisk ? diskFilesIn(key, [], context) : []));
  const seen = present.filter(({ path, version }) => catalog.erased.get(path) !== version);
  if (seen.length === 0) return catalog;
  const names = listed(seen.map(({ path }) => `'${files.shown(path)}'`));
  context.warn(say("files.hidden", { files: names }));
  return catalog.withErased(new Map([...catalog.erased, ...seen.map(({ path, version }) => [path, version] as const)]));
}

/** Deletes all that is in the folders, and below them, whoever holds it. */
export function emptyFolders(folders: readonly Folder[], context: StatementContext): Catalog {
  if (folders.length === 0) return context.catalog;
  const keys = folders.map(({ key }) => key).sort();
  const emptied = (table: Table): Table =>
    withFiles(
      table,
      partitionsAt(table, folders, context).flatMap((partition) => {
        const { key } = folderAt(table, partition, context);
        const all = isWithinAny(key, keys) ? partition.files : unpackedPartition(partition).files;
        const files = all.filter(({ name }) => !isWithinAny(`${key}/${name}`, keys));
        return files.length < all.length ? { ...partition, files } : [];
      }),
    );
  deleteAdded(folders, context);
  let catalog = eraseFromView(folders, context);
  const left = [...catalog.folders].filter((folder) => !isWithinAny(folder, keys));
  if (left.length < catalog.folders.size) catalog = catalog.withFolders(left);
  for (const table of catalog.relations()) {
    const rest = table.kind === "table" ? emptied(table) : table;
    if (rest !== table) catalog = catalog.withRelation(rest);
  }
  for (const [key, table] of catalog.abandoned) {
    const rest = emptied(table);
    if (rest !== table) catalog = catalog.withAbandoned(key, sizeOf(rest.partitions).files > 0 ? rest : undefined);
  }
  return catalog;
}

export function refuseOccupied(folders: readonly Folder[], span: Span | undefined, context: StatementContext): void {
  const occupied = context.isDryRun ? -1 : filesIn(folders, context).findIndex((files) => files.length > 0);
  if (occupied < 0) return;
  const folder = context.files.shown(folders[occupied].key);
  throw new QueryError(say("files.occupied", { folder }), span);
}

/** The partition, holding every one of its files itself. */
export function owning(partition: Partition): Partition {
  // Parsed again by itself, a file would give back the rows that those beside it deleted.
  const forgotten = borrowsWrites(partition) ? { source: undefined } : {};
  const own = (file: DataFile): DataFile => (file.isBorrowed ? { ...file, isBorrowed: undefined, ...forgotten } : file);
  return { ...partition, files: partition.files.map(own) };
}

/**
 * Takes all that is in partitions' folders, for it to be put somewhere else. Gives the catalog with those folders empty,
 * and the partitions, which hold every one of their files themselves and have no place yet.
 */
export async function lift(
  table: Table,
  partitions: readonly Partition[],
  context: StatementContext,
): Promise<{ catalog: Catalog; lifted: Partition[] }> {
  const catalog = await catchUp(table, partitions, context);
  const current = catalog.latest(table);
  const lifted = partitions.map(({ name }) => ({
    ...owning(findPartition(current.partitions, name)!),
    location: undefined,
  }));
  const folders = foldersAt(table, partitions, context);
  return { catalog: emptyFolders(folders, { ...context, catalog, warn: () => {} }), lifted };
}
