import { QueryError, type Warning } from "../base/errors.ts";
import type { Host } from "../base/host.ts";
import type { WorkOptions } from "../base/work.ts";
import { Cluster } from "../runtime/scheduler/cluster.ts";
import { Catalog, qualifiedName } from "../storage/catalog/catalog.ts";
import { FileStore, type FileSummary } from "../storage/catalog/file-store.ts";
import { summarize, type TableSummary } from "../storage/catalog/relations.ts";
import type { Relation } from "../storage/catalog/table.ts";
import { readSyntaxFault } from "../udf/coordinator/replies.ts";
import { Library, pythonSupplies } from "../udf/coordinator/statement-functions.ts";
import type { SyntaxFault } from "../udf/protocol.ts";
import type {
  CheckOptions,
  ExecuteOptions,
  ImportOptions,
  ImportPreview,
  ImportResult,
  InputRow,
  Session,
} from "./api.ts";
import type { Meaning, NameQuestion } from "./assist/api.ts";
import { CallQueue } from "./call-queue.ts";
import { IdleWork } from "./idle-work.ts";
import type { Insight } from "./insight/api.ts";
import { Inspector } from "./insight/inspector.ts";
import { say } from "./messages.ts";
import type { Result } from "./result.ts";
import type { Archive } from "./saved/archive.ts";
import { type RestoreOptions, type RestoreReport, restoreOver } from "./saved/restore.ts";
import { type ArchiveOptions, archiveOf, type Holdings } from "./saved/save.ts";
import { ScriptRunner } from "./script-runner.ts";
import { freeBytes, freshState, type State, stateAfter } from "./statements/context.ts";
import { importTable, previewTable, withSamples, withTpch } from "./statements/dml/imports.ts";
import { allSettings, assign } from "./statements/settings.ts";
import { TableAnnouncer } from "./table-announcer.ts";

export interface CommonOptions {
  /** How many workers run tasks: one per core by default. With 0, tasks run in the calling thread. */
  readonly workers?: number;
  /** Values to start with, under the keys that SET takes, such as `hive.execution.engine` or `hivevar:day`. */
  readonly settings?: Readonly<Record<string, string>>;
}

class HiveSession implements Session {
  readonly insight: Insight;
  private state = freshState();
  private samples: readonly Relation[] = [];
  private readonly cluster: Cluster;
  private readonly store: FileStore;
  private readonly library: Library;
  private readonly runner: ScriptRunner;
  private readonly announcer: TableAnnouncer;
  private readonly queue = new CallQueue();
  private readonly idleWork: IdleWork | undefined;
  private readonly sibling: () => HiveSession;
  private closing: Promise<void> | undefined;

  constructor(host: Host, workers: number, settings: Readonly<Record<string, string>>) {
    for (const [key, value] of Object.entries(settings))
      this.state = stateAfter(this.state, assign(key, value, this.state));
    this.sibling = () => new HiveSession(host, workers, {});
    this.cluster = Cluster.of(host, workers);
    this.store = new FileStore(host);
    this.library = new Library(this.store);
    const runnerOn = (cluster: Cluster): ScriptRunner => new ScriptRunner(cluster, this.store, this.library);
    this.runner = runnerOn(this.cluster);
    this.idleWork =
      host.idles && workers > 0 ? new IdleWork(this.queue, () => this.state, this.cluster, runnerOn) : undefined;
    this.announcer = new TableAnnouncer(this.cluster);
    this.insight = new Inspector({
      cluster: this.cluster,
      enqueue: (signal, work) => this.enqueue(signal, () => work(this.state)),
      attempt: (sql, span, state, trial) => this.runner.attempt(sql, span, state, trial),
    });
  }

  execute(sql: string, options: ExecuteOptions = {}): Promise<Result> {
    const commit = (state: State): void => this.commit(state, options.signal);
    return this.enqueue(options.signal, () => this.runner.run(sql, this.state, options, commit));
  }

  async check(sql: string, options: CheckOptions = {}): Promise<Warning[]> {
    const warnings: Warning[] = [];
    const onResult = (result: Result): void => {
      warnings.push(...result.warnings);
      options.onResult?.(result);
    };
    await this.enqueue(options.signal, () => this.runner.run(sql, this.state, { ...options, onResult }));
    return warnings;
  }

  async namesAt(sql: string, question: NameQuestion): Promise<Meaning[]> {
    const { namesAt } = await import("./assist/index.ts");
    return namesAt(sql, question, this.runner, (work) => this.enqueue(question.signal, () => work(this.state)));
  }

  async checkPython(text: string): Promise<SyntaxFault | undefined> {
    // No other call waits for the download.
    const supplies = await pythonSupplies();
    return this.enqueue(undefined, async () =>
      readSyntaxFault(await this.cluster.ask({ kind: "syntax", text }, supplies, () => {})),
    );
  }

  importFile(name: string, content: Blob, options: ImportOptions = {}): Promise<ImportResult> {
    return this.enqueue(options.signal, async () => {
      const { catalog, table, notes } = await importTable(
        name,
        content,
        options,
        this.state,
        this.cluster.chunkWorkers,
      );
      this.commit({ ...this.state, catalog }, options.signal);
      return { table: summarize(table), ...notes };
    });
  }

  previewFile(name: string, content: Blob, options: ImportOptions = {}): Promise<ImportPreview> {
    return this.enqueue(options.signal, () => previewTable(name, content, options, this.state));
  }

  insertRows(table: string, rows: readonly InputRow[]): Promise<void> {
    return this.enqueue(undefined, async () => {
      const { insertRows } = await import("./insert-rows.ts");
      await insertRows(table, rows, this.state, this.runner, (catalog) => this.commit({ ...this.state, catalog }));
    });
  }

  fork(): Promise<Session> {
    return this.enqueue(undefined, async () => {
      const fork = this.sibling();
      [fork.state, fork.samples] = [this.state, this.samples];
      for (const file of this.store.contents()) fork.store.put(file);
      return fork;
    });
  }

  loadSamples(): Promise<void> {
    return this.enqueue(undefined, async () => {
      const own = new Set(this.state.catalog.relations());
      this.commit({ ...this.state, catalog: withSamples(this.state) });
      // Only those in the default database are made afresh when saved work is opened.
      const added = this.state.catalog.relations().filter((each) => !own.has(each) && each.database === "default");
      this.samples = [...this.samples, ...added];
    });
  }

  archive(options?: ArchiveOptions): Archive {
    return archiveOf(this.holdings, options);
  }

  restore(archive: Archive, options: RestoreOptions): Promise<RestoreReport> {
    return this.enqueue(undefined, async () => {
      const before = this.holdings;
      const isAdding = options.mode === "add" || options.mode === "overlay";
      const start = isAdding ? before : { ...before, state: freshState(this.samples), files: [] };
      const { state, files, ...report } = await restoreOver(start, archive, options);
      if (options.mode === "resume") {
        // Work that outgrew the memory budget must still open, or no table could be dropped from it.
        this.state = state;
        this.announce(before.state.catalog);
      } else this.commit(state);
      for (const { path } of isAdding ? [] : before.files) this.removeFile(path);
      for (const file of files) this.store.put(file);
      return report;
    });
  }

  private get holdings(): Holdings {
    return { state: this.state, files: this.store.contents(), samples: this.samples };
  }

  generateTpch(scale: number, options: WorkOptions = {}): Promise<void> {
    return this.enqueue(options.signal, async () => {
      this.commit({ ...this.state, catalog: await withTpch(scale, options, this.state) }, options.signal);
    });
  }

  addFile(path: string, content: Blob): void {
    this.store.add(path, content);
  }

  removeFile(path: string): void {
    this.store.remove(path);
  }

  files(): FileSummary[] {
    return this.store.list();
  }

  tables(): TableSummary[] {
    const { catalog } = this.state;
    const visible = catalog.relations().filter((relation) => catalog.relation(relation) === relation);
    return visible.sort((a, b) => (qualifiedName(a) < qualifiedName(b) ? -1 : 1)).map(summarize);
  }

  userFunctions(): string[] {
    return [...this.state.catalog.functions].flatMap(([name, { origin }]) => (origin ? name : []));
  }

  get currentDatabase(): string {
    return this.state.catalog.currentDatabase;
  }

  setting(key: string): string | undefined {
    return this.state.settings.textOf(key);
  }

  settings(): Record<string, string> {
    return Object.fromEntries(allSettings(this.state));
  }

  set(key: string, value: string): Promise<void> {
    return this.enqueue(undefined, async () => this.commit(stateAfter(this.state, assign(key, value, this.state))));
  }

  restartWorkers(): Promise<void> {
    return this.enqueue(undefined, () => {
      this.library.answers.clear();
      // The pool starts new workers as it needs them.
      return this.cluster.close();
    });
  }

  close(): Promise<void> {
    return (this.closing ??= this.enqueue(undefined, () => {
      this.state = { ...this.state, catalog: Catalog.empty() };
      return this.cluster.close();
    }));
  }

  private enqueue<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    return this.closing ? Promise.reject(new QueryError(say("session.closed"))) : this.queue.add(signal, work);
  }

  /** The one place where a change becomes visible. */
  private commit(next: State, signal?: AbortSignal): void {
    signal?.throwIfAborted();
    const [before, after] = [this.state.catalog, next.catalog];
    if (after !== before && freeBytes(next) < 0 && after.storedBytes() > before.storedBytes()) {
      const budget = next.settings.read("glasshive.memory.budget");
      throw new QueryError(say("session.overBudget", { budget }));
    }
    this.state = next;
    if (after !== before) this.announce(before);
  }

  private announce(before: Catalog): void {
    this.announcer.changed(before, this.state);
    this.idleWork?.wake();
  }
}

export async function openSession(host: Host, { workers = 0, settings = {} }: CommonOptions): Promise<Session> {
  if (!Number.isInteger(workers) || workers < 0) throw new QueryError(say("session.badWorkers"));
  return new HiveSession(host, workers, settings);
}
