// What a link must hold so that its script runs for a visitor as it does for its author.
import { unlessItFails } from "../../base/attempt.ts";
import type { Call, Cte, Dfs, Literal, QualifiedName, Quoted, Statement } from "../../sql/ast.ts";
import { parseExpression, parseQuery, parseStatement, splitScript } from "../../sql/index.ts";
import { baseName, isInside, plainPath } from "../../storage/catalog/file-store.ts";
import { parseCommand } from "../../udf/coordinator/command.ts";
import { type Archive, type Entry, archiveWith, entryOf, itemOf, requirePart } from "./archive.ts";
import { holdsFunctions } from "./documents.ts";
import { isWork } from "./merge.ts";
import { importedNames, isLibrary, topModuleOf } from "./python-imports.ts";
import { folderOf } from "./read-once.ts";
import type { Item, ItemOf, SavedPartition } from "./schema.ts";

/** Any key can be set, and those that are not the engine's may hold a password. */
const ENGINE_SETTING = /^setting\/(hive|mapreduce|glasshive)\.(?!.*(password|secret|token))/;
const QUOTED_PATH = /(["'`])([\p{L}\w./-]+)\1/gu;
const STAND_IN = "setting/glasshive.standin.";
/** The fields of the syntax tree that name a table, and those that may name a file. */
const TABLE_FIELDS = new Set(["table", "like", "from"]);
const FILE_FIELDS = new Set(["path", "paths", "location", "className", "command"]);

/** After ADD FILE, `#name` gives a file another name. */
function pathOfAdded(written: string): string {
  return plainPath(written.replace(/#[^/\s]+$/, ""));
}

/** Whether the text is the path or its name, a folder or a pattern over it, a class in it or a command that runs it. */
function namesPath(text: string, path: string): boolean {
  const [written, name] = [pathOfAdded(text), baseName(path)];
  const fixed = written.split(/[*?]|\{.*\}|\[.*\]/);
  if (fixed.length > 1) return path.startsWith(fixed[0]) && path.includes(fixed.at(-1)!);
  const stem = holdsFunctions(name) ? name.replace(/\.\w+$/, "") : name;
  const isName = (word: string): boolean => [name, stem].includes(word) || word.replace(/\.[\w$]+$/, "") === stem;
  return path.startsWith(`${written}/`) || [written, ...written.split(/\s+/)].map(baseName).some(isName);
}

function pathIn(table: ItemOf<"table">, partition: SavedPartition, name: string): string {
  return plainPath(`${partition.location ?? folderOf(table, partition)}/${name}`);
}

/** Follows a script through the things of a session, without running it. */
class Needs {
  readonly keys = new Set<string>();
  /** The names that the script needs to be free, where the author has put the sample out of the way. */
  readonly freed: Item[] = [];
  /** What Python imports, or looks for in its working folder. */
  readonly modules = new Set<string>();
  /** What ADD FILE and its kin add, here or earlier, as it was written. */
  readonly added = new Set<string>();
  /** Whether the script, and not its author, is what made the first database the current one. */
  entersHome = false;
  /** What the script has made or dropped by now, so that the visitor needs no earlier version. */
  readonly #settled = new Set<string>();
  readonly #items: ReadonlyMap<string, Item | undefined>;
  readonly #values = new Map<string, string>();
  /** The folders that the script lays a table or a partition on. */
  readonly #locations: string[] = [];
  #database: string;

  constructor(items: ReadonlyMap<string, Item | undefined>, script: string, home: string) {
    this.#items = items;
    this.#database = home;
    for (const item of items.values()) if (item?.kind === "resource") this.added.add(item.name);
    let restsOnHome: boolean | undefined;
    for (const span of splitScript(script)) {
      // What cannot be parsed fails for the visitor too, whatever the link holds.
      const statement = unlessItFails(() => parseStatement(script, span, (name) => this.#valueOf(name)));
      if (statement?.kind === "use") restsOnHome ??= [...this.keys].some((key) => databaseOf(key) === home);
      if (statement?.kind === "use" && statement.database.name === home) this.entersHome ||= !restsOnHome;
      if (statement?.kind === "create-database" && statement.name.name === home)
        this.entersHome ||= !statement.ifNotExists;
      if (statement) this.#follow(statement);
    }
    // Last, since a table that the script goes on to make must not be there already.
    for (const location of this.#locations) this.#needHolders(location);
  }

  /** With all that it rests on. */
  need(key: string): void {
    const saved = this.#items.get(key);
    if (!saved || this.keys.has(key) || this.#settled.has(key)) return;
    this.keys.add(key);
    if ("database" in saved) this.need(`database/${saved.database}`);
    if (saved.kind === "function" && saved.origin) this.needPaths(saved.origin.file);
    else if (saved.kind === "function") this.need(STAND_IN + saved.className);
    if (saved.kind === "setting" && key.startsWith(STAND_IN)) this.needPaths(saved.value);
    if (saved.kind === "rule") this.needPaths(saved.origin.file);
    if (saved.kind === "table") this.#needUnread(saved);
    if (saved.kind === "table" && saved.materialized) {
      const { sql, definedIn } = saved.materialized;
      this.#walk(
        unlessItFails(() => parseQuery(sql)),
        definedIn,
      );
    }
    if (saved.kind !== "view" && saved.kind !== "macro") return;
    const tree = unlessItFails(() => (saved.kind === "view" ? parseQuery(saved.sql) : parseExpression(saved.body)));
    this.#walk(tree, saved.kind === "view" ? saved.definedIn : this.#database);
  }

  needPaths(text: string): void {
    for (const key of this.#items.keys()) {
      const [, path] = /^(?:file|resource|location)\/(.*)/s.exec(key) ?? [];
      if (path && namesPath(text, path)) this.need(key);
    }
  }

  #needModules(written: string): void {
    const { language, args } = parseCommand(written);
    if (language !== "python") return;
    const [first = "", second = ""] = args;
    const names = first === "-c" ? importedNames(second) : [first === "-m" ? second.split(".")[0] : topModuleOf(first)];
    for (const name of names) this.modules.add(name);
  }

  /** A table takes up the files that were added to its folder only when it is next read. */
  #needUnread(table: ItemOf<"table">): void {
    for (const partition of table.partitions) {
      const folder = `${pathIn(table, partition, "")}/`;
      const read = new Set(partition.files.map(({ source }) => source?.content));
      for (const [key, file] of this.#items)
        if (file?.kind === "file" && file.name.startsWith(folder) && !read.has(file.content)) this.need(key);
    }
  }

  /** The tables through which the files in a folder were written. */
  #needHolders(location: string): void {
    for (const [key, table] of this.#items) {
      if (table?.kind !== "table") continue;
      const held = table.partitions.flatMap((partition) =>
        partition.files.flatMap(({ name, isBorrowed }) => (isBorrowed ? [] : pathIn(table, partition, name))),
      );
      if (held.some((path) => path.startsWith(`${plainPath(location)}/`))) this.need(key);
    }
  }

  /** What `dfs` points into or copies. To list a folder above a table is no reason to give its rows away. */
  #needTouched({ words: [command, ...words] }: Dfs): void {
    const paths = words.flatMap(({ value }) => (value.startsWith("-") ? [] : plainPath(value)));
    const copies = /^-(?:put|cp|copyFromLocal)$/.test(command?.value);
    const sources = copies ? paths.slice(0, -1) : command?.value === "-cat" ? paths : [];
    // What the script makes must not be in its way when the visitor runs it.
    for (const path of command?.value === "-mkdir" ? paths : []) this.#settled.add(`folder/${path}`);
    for (const source of copies ? sources : [])
      this.#settled.add(`file/${paths.at(-1)}`).add(`file/${paths.at(-1)}/${baseName(source)}`);
    for (const source of sources) this.needPaths(source);
    for (const path of paths) {
      for (const [key, item] of this.#items) {
        const folder = item?.kind === "table" ? folderOf(item, { name: "" }) : undefined;
        if (folder && isInside(path, folder)) this.need(key);
        if (item?.kind === "folder" && (isInside(path, item.name) || isInside(item.name, path))) this.need(key);
      }
    }
  }

  #valueOf(written: string): string | undefined {
    const key = keyOfValue(written, "variable");
    if (this.#values.has(key)) return this.#values.get(key);
    this.need(key);
    const saved = this.#items.get(key);
    return saved && "value" in saved ? saved.value : undefined;
  }

  #follow(statement: Statement): void {
    this.#walk(statement, this.#database);
    switch (statement.kind) {
      case "use":
        this.#database = statement.database.name;
        break;
      case "set": {
        const key = keyOfValue(statement.key ?? "", "setting");
        if (key.startsWith(STAND_IN)) this.needPaths(statement.value ?? "");
        if (statement.value !== undefined) this.#values.set(key, statement.value);
        else if (!this.#values.has(key)) this.need(key);
        break;
      }
      case "resource":
        if (statement.action === "add") for (const { value } of statement.paths) this.added.add(value);
        break;
      case "dfs":
        this.#needTouched(statement);
        break;
      case "create-table":
      case "create-view":
      case "create-materialized-view":
      case "drop-materialized-view":
      case "drop-table":
      case "drop-view": {
        const { database = this.#database, name } = statement.name;
        const key = `table/${database}.${name}`;
        this.need(`database/${database}`);
        // The table that the author has stays, with its rows.
        if ("ifNotExists" in statement && statement.ifNotExists) return this.#needTable(statement.name, database);
        if (database === "default" && this.#items.has(key)) this.freed.push({ kind: "dropped-sample", database, name });
        this.#settled.add(key).add(`temporary/${database}.${name}`);
        break;
      }
      case "create-database":
      case "drop-database": {
        const { name } = statement.name;
        if ("ifNotExists" in statement && statement.ifNotExists) return this.need(`database/${name}`);
        this.#settled.add(`database/${name}`);
        for (const key of this.#items.keys()) if (databaseOf(key) === name) this.#settled.add(key);
        break;
      }
      case "create-function":
      case "drop-function": {
        const { database = this.#database, name } = statement.name;
        this.#settled.add(`function/${statement.temporary ? name : `${database}.${name}`}`);
        break;
      }
      case "create-rule":
      case "drop-rule":
        this.#settled.add(`rule/${statement.name.name}`);
        break;
      case "create-macro":
      case "drop-macro":
        this.#settled.add(`macro/${statement.name.name}`);
    }
  }

  /** Goes through a syntax tree, in which `database` is current. */
  #walk(tree: unknown, database: string, ctes: readonly string[] = []): void {
    if (typeof tree !== "object" || tree === null) return;
    const { ctes: own = [], span: _, ...node } = tree as { ctes?: Cte[] } & Record<string, unknown>;
    const { kind } = node;
    // Any query may be shaped by any rule.
    if (kind === "select" || kind === "show-rules" || kind === "update" || kind === "delete" || kind === "merge")
      for (const key of this.#items.keys()) if (key.startsWith("rule/")) this.need(key);
    if (kind === "call") this.#needFunction(tree as Call, database);
    if (kind === "check-function" || kind === "describe-function")
      this.#needFunction(node.name as QualifiedName, database);
    if (kind === "describe-database" || kind === "alter-database")
      this.need(`database/${(node.name as QualifiedName).name}`);
    if (node.command) this.#needModules((node.command as Quoted).value);
    // A function may be given a file's name.
    if (kind === "literal" && /^[\w./-]+\.[a-z]\w*$/i.test((tree as Literal).text))
      this.needPaths((tree as Literal).text);
    for (const { name, query } of own) {
      this.#walk(query, database, ctes);
      ctes = [...ctes, name.name];
    }
    for (const [field, value] of Object.entries(node)) {
      if (typeof value !== "object" || value === null) continue;
      const named = value as QualifiedName;
      if (field === "className") this.need(STAND_IN + (value as Quoted).value);
      if (field === "location") this.#locations.push((value as Quoted).value);
      if (FILE_FIELDS.has(field)) for (const path of [value as Quoted].flat()) this.needPaths(path.value);
      else if (field === "database") this.need(`database/${named.name}`);
      else if (!TABLE_FIELDS.has(field) || "kind" in value) this.#walk(value, database, ctes);
      else if (kind !== "star" && (named.database || !ctes.includes(named.name))) this.#needTable(named, database);
    }
  }

  #needTable({ database, name }: QualifiedName, current: string): void {
    const qualified = `${database ?? current}.${name}`;
    this.need(this.#items.has(`temporary/${qualified}`) ? `temporary/${qualified}` : `table/${qualified}`);
  }

  #needFunction({ database, name }: QualifiedName, current: string): void {
    for (const key of [`macro/${name}`, `function/${name}`, `function/${database ?? current}.${name}`]) this.need(key);
  }
}

function databaseOf(key: string): string | undefined {
  return /^(?:table|temporary|function)\/([^.]*)\./.exec(key)?.[1];
}

/** A name with no prefix is a variable's in `${}`, and a setting's after SET. */
function keyOfValue(written: string, plain: "variable" | "setting"): string {
  const [, prefix, name] = /^(hivevar:|hiveconf:)?(.*)/s.exec(written)!;
  return `${prefix ? (prefix === "hivevar:" ? "variable" : "setting") : plain}/${name}`;
}

function needsOf(script: string, { entries }: Archive): Needs {
  const items = new Map(Array.from(entries, ([key, entry]) => [key, itemOf(key, entry)]));
  const current = items.get("current-database/");
  const home = current?.kind === "current-database" ? current.name : "default";
  const needs = new Needs(items, script, home);
  if (home === "default") return needs;
  if (needs.entersHome) return new Needs(items, script, "default");
  needs.need("current-database/");
  needs.need(`database/${home}`);
  return needs;
}

/** The keys of the work that a script reads and does not first make itself, and of all that it rests on. */
export async function neededBy(script: string, archive: Archive): Promise<string[]> {
  const needs = needsOf(script, archive);
  const contentOf = (key: string): Blob => requirePart(archive, archive.entries.get(key)!.parts[0]);
  const modulesOf = async (key: string): Promise<Map<string, string>> =>
    key.startsWith("file/") && isLibrary(key) && archive.entries.has(key)
      ? (await import("./python-libraries.ts")).modulesIn(contentOf(key))
      : new Map();
  const read = new Set<string>();
  // A function's file may import others, or read data.
  do {
    for (const key of needs.keys) {
      if (read.has(key)) continue;
      read.add(key);
      const code = key.startsWith("file/") && holdsFunctions(key) ? await contentOf(key).text() : "";
      for (const [, , path] of code.matchAll(QUOTED_PATH)) needs.needPaths(path);
      const python = key.endsWith(".py") ? [code] : [...(await modulesOf(key)).values()];
      for (const name of python.flatMap(importedNames)) needs.modules.add(name);
    }
    for (const name of needs.modules) needs.need(`file/${name}.py`);
    for (const written of needs.modules.size > 0 ? needs.added : []) {
      const inside = await modulesOf(`file/${pathOfAdded(written)}`);
      const paths = [baseName(plainPath(written)).replace(/^.*#/, ""), ...inside.keys()];
      if (paths.some((path) => needs.modules.has(topModuleOf(path)))) needs.needPaths(written);
    }
  } while (read.size < needs.keys.size);
  return [...archive.entries].flatMap(([key, entry]) =>
    (needs.keys.has(key) || ENGINE_SETTING.test(key)) && isWork(key, entry) ? key : [],
  );
}

/** A link's table holds its rows itself, in case their files stay behind. Those whose files come along it only borrows. */
function borrowing(key: string, entry: Entry, chosen: ReadonlySet<string>): [string, Entry] {
  const table = itemOf(key, entry);
  if (table?.kind !== "table") return [key, entry];
  const partitions = table.partitions.map((partition) => ({
    ...partition,
    files: partition.files.map((file) =>
      chosen.has(`file/${pathIn(table, partition, file.name)}`) ? { ...file, isBorrowed: true } : file,
    ),
  }));
  return entryOf({ ...table, partitions }, entry.parts);
}

/** The chosen work, with the current database and the dropped samples that the script counts on. */
export function linkContents(script: string, archive: Archive, chosen: readonly string[]): Archive {
  const needs = needsOf(script, archive);
  const isResource = (key: string): boolean => key.startsWith("resource/");
  const files = chosen.flatMap((key) => /^file\/(.*)/s.exec(key)?.[1] ?? []);
  const addsChosen = (key: string): boolean => {
    const added = pathOfAdded(key.slice("resource/".length));
    return files.some((path) => baseName(path) === baseName(added) || isInside(path, added));
  };
  const entries = [...archive.entries].filter(([key, entry]) =>
    isWork(key, entry) ? chosen.includes(key) : isResource(key) ? addsChosen(key) : needs.keys.has(key),
  );
  const keys = new Set(chosen);
  const held = entries.map(([key, entry]) => borrowing(key, entry, keys));
  return archiveWith([...needs.freed.map((item) => entryOf(item)), ...held], archive);
}
