// From files to a checked warehouse.
import { QueryError } from "../../base/errors.ts";
import { Turns } from "../../base/turns.ts";
import { distinctPairs } from "../../debug/lineage/trace.ts";
import { Cluster } from "../../runtime/scheduler/cluster.ts";
import { FileStore, isInside, plainPath } from "../../storage/catalog/file-store.ts";
import { Library } from "../../udf/coordinator/statement-functions.ts";
import { ScriptRunner } from "../script-runner.ts";
import { freshState, stateAfter } from "../statements/context.ts";
import { assign } from "../statements/settings.ts";
import type { Warehouse, WarehouseFile, WarehouseOptions } from "./api.ts";
import { Checker } from "./checker.ts";
import { Diagnostics } from "./diagnostics.ts";
import { Folder, isWorthReading, readSource } from "./folder.ts";
import { say } from "./messages.ts";
import { schedule } from "./schedule.ts";
import { excerptOf, scriptOf } from "./scripts.ts";
import { StandIns } from "./stand-ins.ts";
import type { SourceFile } from "./text.ts";

const NO_WORKERS = { spawnWorker: (): Promise<never> => Promise.reject(new Error("A check starts no worker")) };

/** Each read waits on the disk, so several go at once, but not so many that a process runs out of handles. */
const READS_AT_ONCE = 32;

async function readAll(files: readonly WarehouseFile[], diagnostics: Diagnostics): Promise<SourceFile[]> {
  const sources: SourceFile[] = [];
  const read = async (file: WarehouseFile): Promise<void> => {
    try {
      sources.push(await readSource(file));
    } catch (error) {
      const cause = error instanceof QueryError ? error.translatable : String(error);
      diagnostics.add("error", { file: { path: file.path, text: "" }, at: 0 }, say("warehouse.unreadable", { cause }));
    }
  };
  for (let at = 0; at < files.length; at += READS_AT_ONCE)
    await Promise.all(files.slice(at, at + READS_AT_ONCE).map(read));
  return sources;
}

export async function check(files: readonly WarehouseFile[], options: WarehouseOptions): Promise<Warehouse> {
  const { signal, settings = {}, variables = {} } = options;
  const [diagnostics, standIns, store] = [new Diagnostics(), new StandIns(variables), new FileStore(NO_WORKERS)];
  for (const { path, content } of files)
    store.put({ path, content: typeof content === "string" ? new Blob([content]) : content });
  const sources = await readAll(files.filter(isWorthReading), diagnostics);
  const given = new Map(Object.entries(settings));
  const start = [...given].reduce((state, [key, value]) => stateAfter(state, assign(key, value, state)), freshState());
  const planned = schedule(
    new Folder(sources),
    { given, settings: start.settings, database: options.database },
    standIns,
    diagnostics,
  );
  const { steps, database } = planned;
  const runner = new ScriptRunner(Cluster.of(NO_WORKERS, 0), store, new Library(store));
  const checker = new Checker(planned, start, runner, standIns, diagnostics);
  const turns = new Turns();
  for (const step of steps) {
    if (turns.isOver) await turns.next();
    signal?.throwIfAborted();
    await checker.check(step);
  }
  for (const { origin, message } of checker.guessed.values()) diagnostics.add("note", origin, message);
  const { jobs, found, statements } = checker;
  return {
    scripts: [...new Set(steps.map(({ job }) => job.file.path))],
    statements,
    tables: checker.tables.all,
    diagnostics: diagnostics.all,
    standIns: standIns.all,
    database,
    lineage: distinctPairs(checker.pairs),
    script(path = "") {
      const chosen = steps.filter(({ job }) => isInside(plainPath(job.file.path), plainPath(path)));
      if (chosen.length === 0) throw new QueryError(say("warehouse.noScript", { path }));
      return scriptOf(chosen, steps, jobs, { given, database });
    },
    excerpt: (at) => excerptOf(steps[at], found[at], jobs.get(steps[at].job)!, { given, database }),
  };
}
