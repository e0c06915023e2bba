import type { FileSummary } from "../api.ts";
import { MissingFileError, QueryError, type Span } from "../errors.ts";
import type { Host, HostFile } from "../host.ts";
import { suggest } from "../suggest.ts";

/** A path without `file:` or `hdfs://host`, repeated slashes, leading `./` or trailing slash. */
export function plainPath(path: string): string {
  return path
    .replace(/^(file|hdfs):(\/\/[^/]*)?(?=\/)/i, "")
    .replace(/(?<!:)\/+/g, "/")
    .replace(/^(\.\/)+|(?<=.)\/$/g, "");
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** Hadoop passes over `_SUCCESS`, `.crc` files and the like. */
export function isHidden(path: string): boolean {
  return /^[._]/.test(baseName(path));
}

/** Whether a name fits a pattern in which `*` stands for any run of characters and `?` for one. */
export function fitsWildcards(pattern: string, name: string): boolean {
  let [at, inPattern, star, starAt] = [0, 0, -1, 0];
  while (at < name.length) {
    if (pattern[inPattern] === "*") [star, starAt] = [++inPattern, at];
    else if (pattern[inPattern] === "?" || pattern[inPattern] === name[at]) [at, inPattern] = [at + 1, inPattern + 1];
    else if (star >= 0) [at, inPattern] = [++starAt, star];
    else return false;
  }
  return /^\**$/.test(pattern.slice(inPattern));
}

/** The files that statements can name: those added to the session, then the host's. */
export class FileStore {
  private readonly added = new Map<string, HostFile>();
  private readonly host: Host;

  constructor(host: Host) {
    this.host = host;
  }

  add(path: string, content: Blob): void {
    this.added.set(plainPath(path), { path, content });
  }

  remove(path: string): void {
    this.added.delete(plainPath(path));
  }

  contents(): HostFile[] {
    return [...this.added.values()];
  }

  list(): FileSummary[] {
    return Array.from(this.added.values(), ({ path, content }) => ({ path, bytes: content.size }));
  }

  /** Saves the output of a query. Unlike Hive, it deletes nothing else in that folder. */
  async save(file: HostFile, isLocal: boolean): Promise<void> {
    if (isLocal && this.host.writeFile) return this.host.writeFile(file);
    this.add(file.path, file.content);
  }

  /** The paths of the files anywhere below a folder. */
  async below(folder: string): Promise<string[]> {
    const paths = [...this.added.keys(), ...((await this.host.listTree?.(folder)) ?? [])];
    return paths.filter((path) => path.startsWith(`${folder}/`) && !isHidden(path));
  }

  /** The files at a path: one file, those in a folder, or those that fit a pattern in its last part. */
  async find(written: string): Promise<readonly HostFile[] | undefined> {
    const path = plainPath(written);
    const name = baseName(path);
    const isPattern = /[*?]/.test(name);
    const fits = (file: string): boolean =>
      isPattern ? !isHidden(file) && fitsWildcards(name, baseName(file)) : baseName(file) === name;
    const exact = this.addedWhere((file) => folderOf(file) === folderOf(path) && fits(file));
    if (exact.length > 0) return exact;
    const inside = this.addedWhere((file) => folderOf(file) === `${path}/` && !isHidden(file));
    if (inside.length > 0) return inside;
    const namesakes = this.addedWhere(fits);
    if (namesakes.length > 1 && !isPattern) {
      throw new QueryError(`The path '${written}' could mean ${quoteAll(namesakes)}. Give the full path.`);
    }
    if (namesakes.length > 0) return namesakes;
    if (/^hdfs:/i.test(written)) return undefined;
    if (!isPattern) return this.host.readFiles?.(path);
    const fitting = (await this.host.readFiles?.(folderOf(path) || "."))?.filter((file) => fits(file.path));
    return fitting?.length ? fitting : undefined;
  }

  async require(written: string, span: Span): Promise<readonly HostFile[]> {
    const found = written === "" ? undefined : await this.find(written);
    if (found !== undefined) return found;
    const path = plainPath(written);
    const nearby = [...this.added.values(), ...((await this.host.readFiles?.(folderOf(path) || ".")) ?? [])];
    const likely = suggest(
      baseName(path),
      nearby.map((file) => baseName(file.path)),
    );
    const match = nearby.filter((file) => baseName(file.path) === likely).slice(0, 1);
    const listing = match.length > 0 || nearby.length === 0 ? "" : ` Files nearby: ${quoteAll(nearby.slice(0, 5))}.`;
    throw new MissingFileError(
      path,
      `No files match the path '${written}'.${listing}`,
      span,
      quoteAll(match) || undefined,
    );
  }

  private addedWhere(test: (path: string) => boolean): HostFile[] {
    const found = [...this.added].filter(([path]) => test(path)).map(([path, { content }]) => ({ path, content }));
    return found.sort((a, b) => (a.path < b.path ? -1 : 1));
  }
}

function quoteAll(files: readonly HostFile[]): string {
  return files.map(({ path }) => `'${path}'`).join(", ");
}
