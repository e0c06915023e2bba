import type {
  CheckOptions,
  ExecuteOptions,
  FileSummary,
  ImportOptions,
  ImportPreview,
  ImportResult,
  Result,
  Session,
  TableSummary,
  WorkOptions,
} from "./api.ts";
import { Catalog, qualifiedName } from "./catalog/catalog.ts";
import { FileStore } from "./catalog/file-store.ts";
import { sizeOf } from "./catalog/partitions.ts";
import { summarize } from "./catalog/relations.ts";
import type { Relation, Table } from "./catalog/table.ts";
import { Cluster } from "./cluster/cluster.ts";
import { locate, QueryError, type Span, type Warning } from "./errors.ts";
import { counted } from "./formats/wording.ts";
import type { Host } from "./host.ts";
import type { Insight } from "./insight/api.ts";
import { Inspector, type Trial } from "./insight/inspector.ts";
import { DEFAULT_SETTINGS } from "./optimize/switches.ts";
import type { Archive } from "./persist/archive.ts";
import { type RestoreOptions, type RestoreReport, restoreOver } from "./persist/restore.ts";
import { type ArchiveOptions, archiveOf, type Holdings } from "./persist/save.ts";
import { makeResult } from "./result.ts";
import { parseStatement, splitScript, unsetVariables } from "./sql/index.ts";
import { freeBytes, type Outcome, type State, type StatementContext } from "./statements/context.ts";
import { importTable, previewTable, withSamples, withTpch } from "./statements/imports.ts";
import { runStatement } from "./statements/index.ts";
import { allSettings, assign, lookupVariable, timeZoneOf } from "./statements/settings.ts";
import { Library } from "./udf/coordinator/library.ts";
import { type Ask, StatementFunctions, Unknown } from "./udf/coordinator/statement-functions.ts";

export interface CommonOptions {
  /** How many workers run tasks: one per core by default. With 0, tasks run in the calling thread. */
  readonly workers?: number;
  /** Values to start with, under the keys that SET takes, such as `hive.execution.engine` or `hivevar:day`. */
  readonly settings?: Readonly<Record<string, string>>;
}

/** A script whose statements never wait for a worker still lets a cancel through this often. */
const YIELD_EVERY_MS = 50;
/** Telling workers about tables visits every partition, so among many it is done once per this many partitions. */
const PARTITIONS_PER_CHANGE = 64;

/** Running out of stack or memory is the input's doing, whichever code happened to hit the limit. */
function asUserError(error: unknown): unknown {
  if (!(error instanceof Error) || (error.name !== "RangeError" && error.name !== "InternalError")) return error;
  if (/call stack|recursion/i.test(error.message))
    return new QueryError("This statement is too large or too deeply nested. Split it into smaller ones.");
  if (/allocation|length|size/i.test(error.message))
    return new QueryError("There is not enough memory for a value or a table that this needs.");
  return error;
}

function freshState(relations: readonly Relation[] = []): State {
  const catalog = relations.reduce((next, relation) => next.withRelation(relation), Catalog.empty());
  return { catalog, settings: DEFAULT_SETTINGS, variables: new Map(), resources: new Map() };
}

function stateAfter(state: State, outcome: Outcome): State {
  const {
    catalog = state.catalog,
    settings = state.settings,
    variables = state.variables,
    resources = state.resources,
  } = outcome;
  return { catalog, settings, variables, resources };
}

class HiveSession implements Session {
  readonly insight: Insight;
  private state = freshState();
  private samples: readonly Relation[] = [];
  private readonly cluster: Cluster;
  private readonly store: FileStore;
  private readonly library: Library;
  private queue: Promise<unknown> = Promise.resolve();
  private closing: Promise<void> | undefined;
  private unannouncedChanges = 0;

  constructor(host: Host, workers: number, settings: Readonly<Record<string, string>>) {
    for (const [key, value] of Object.entries(settings))
      this.state = stateAfter(this.state, assign(key, value, this.state));
    this.cluster = new Cluster(host, workers);
    this.store = new FileStore(host);
    this.library = new Library(this.store);
    this.insight = new Inspector({
      cluster: this.cluster,
      enqueue: (signal, work) => this.enqueue(signal, () => work(this.state)),
      attempt: async (sql, span, state, trial) => {
        const { outcome } = await this.attempt(sql, span, state, trial, trial.isDryRun).catch((error: unknown) => {
          throw locate(asUserError(error), span);
        });
        return { state: stateAfter(state, outcome), inspection: outcome.inspection };
      },
    });
  }

  execute(sql: string, options: ExecuteOptions = {}): Promise<Result> {
    return this.enqueue(options.signal, () => this.runScript(sql, options, false));
  }

  async check(sql: string, options: CheckOptions = {}): Promise<Warning[]> {
    const warnings: Warning[] = [];
    const onResult = (result: Result): void => {
      warnings.push(...result.warnings);
      options.onResult?.(result);
    };
    await this.enqueue(options.signal, () => this.runScript(sql, { ...options, onResult }, true));
    return warnings;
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
      return { table: summarize(table), notes };
    });
  }

  previewFile(name: string, content: Blob, options: ImportOptions = {}): Promise<ImportPreview> {
    return this.enqueue(options.signal, () => previewTable(name, content, options, this.state));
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
      const isAdding = options.mode === "add";
      const start = isAdding ? before : { ...before, state: freshState(this.samples), files: [] };
      const { state, files, ...report } = await restoreOver(start, archive, options);
      if (options.mode === "resume") {
        // Work that outgrew the memory budget must still open, or no table could be dropped from it.
        this.state = state;
        this.announce(before.state.catalog.tables(), state.catalog.tables());
      } else this.commit(state);
      for (const { path } of isAdding ? [] : before.files) this.removeFile(path);
      for (const { path, content } of files) this.addFile(path, content);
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

  get currentDatabase(): string {
    return this.state.catalog.currentDatabase;
  }

  setting(key: string): string | undefined {
    return this.state.settings.get(key);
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

  /** Runs `work` after all earlier calls. An abort rejects at once, while the work winds down in its turn. */
  private async enqueue<T>(signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
    if (this.closing) throw new QueryError("The session is closed.");
    signal?.throwIfAborted();
    const done = this.queue.then(() => {
      signal?.throwIfAborted();
      return work();
    });
    this.queue = done.then(
      () => {},
      () => {},
    );
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      void done
        .then(resolve, (error: unknown) => reject(asUserError(error)))
        .finally(() => signal?.removeEventListener("abort", abort));
    });
  }

  private async runScript(sql: string, options: ExecuteOptions & CheckOptions, isDryRun: boolean): Promise<Result> {
    let { state } = this;
    let result = makeResult({ span: { start: 0, end: sql.length }, warnings: [], milliseconds: 0 });
    let yieldedAt = performance.now();
    for (const span of splitScript(sql)) {
      if (performance.now() - yieldedAt > YIELD_EVERY_MS) {
        await new Promise((resolve) => setTimeout(resolve));
        yieldedAt = performance.now();
      }
      options.signal?.throwIfAborted();
      options.onStatement?.(span);
      const startedAt = performance.now();
      try {
        const { outcome, warnings, logs } = await this.attempt(sql, span, state, options, isDryRun);
        state = stateAfter(state, outcome);
        if (!isDryRun) this.commit(state, options.signal);
        const { message, inspection, rows } = outcome;
        result = makeResult(
          { span, message, warnings, logs, inspection, milliseconds: performance.now() - startedAt },
          rows,
        );
      } catch (error) {
        // What follows may rest on the table or view that this statement would make.
        if (error instanceof Unknown && /\b(?:create|alter)\b/i.test(sql.slice(span.start, span.end))) break;
        if (error instanceof Unknown) continue;
        const located = locate(asUserError(error), span);
        if (!isDryRun || !options.onError || !(located instanceof QueryError)) throw located;
        options.onError(located);
        continue;
      }
      options.onResult?.(result);
    }
    return result;
  }

  private async attempt(
    sql: string,
    span: Span,
    state: State,
    { signal, onProgress, adapt = (statement) => statement }: Partial<Trial>,
    isDryRun: boolean,
  ): Promise<{ outcome: Outcome; warnings: Warning[]; logs: string[] }> {
    const { settings, catalog } = state;
    const lookup = settings.flag("hive.variable.substitute")
      ? (name: string) => lookupVariable(state, name)
      : undefined;
    const warnings = new Map<string, Warning>();
    for (const warning of lookup ? unsetVariables(sql, span, lookup) : []) warnings.set(warning.message, warning);
    const statement = adapt(parseStatement(sql, span, lookup));
    const ask: Ask = (question, supplies) => this.cluster.ask(question, supplies, signal);
    const functions = new StatementFunctions(this.library, state.resources, isDryRun ? undefined : ask);
    const context: StatementContext = {
      functions,
      ...state,
      cluster: this.cluster,
      files: this.store,
      context: {
        startedAt: Date.now(),
        timeZone: timeZoneOf(settings),
        database: catalog.currentDatabase,
        seed: Math.floor(Math.random() * 2 ** 31),
      },
      signal,
      onProgress,
      isDryRun,
      warn: (message, at = span) => void warnings.set(`${at.start} ${message}`, { message, span: at }),
    };
    const outcome = await functions.settle(() => runStatement(statement, context));
    return { outcome, warnings: [...warnings.values()], logs: functions.activity.lines };
  }

  /** The one place where a change becomes visible. */
  private commit(next: State, signal?: AbortSignal): void {
    signal?.throwIfAborted();
    const [before, after] = [this.state.catalog, next.catalog];
    if (after !== before && freeBytes(next) < 0 && after.storedBytes() > before.storedBytes()) {
      const budget = counted(next.settings.number("glasshive.memory.budget"), "byte");
      throw new QueryError(
        `The tables would outgrow the memory budget of ${budget}. Drop a table, or raise glasshive.memory.budget.`,
      );
    }
    this.state = next;
    if (after !== before) this.announce(before.tables(), after.tables());
  }

  private announce(before: readonly Table[], after: readonly Table[]): void {
    const holdings = (tables: readonly Table[]): unknown[] =>
      tables.map(({ partitions }) => partitions).filter((partitions) => sizeOf(partitions).files > 0);
    const [old, current] = [holdings(before), holdings(after)];
    if (old.length === current.length && old.every((partitions, i) => partitions === current[i])) return;
    const partitions = after.reduce((sum, table) => sum + table.partitions.length, 0);
    if (++this.unannouncedChanges * PARTITIONS_PER_CHANGE < partitions && current.length >= old.length) return;
    this.unannouncedChanges = 0;
    this.cluster.keepTables(after, this.state.settings);
  }
}

export async function openSession(host: Host, { workers = 0, settings = {} }: CommonOptions): Promise<Session> {
  if (!Number.isInteger(workers) || workers < 0)
    throw new QueryError("The number of workers must be a whole number, 0 or more.");
  return new HiveSession(host, workers, settings);
}
