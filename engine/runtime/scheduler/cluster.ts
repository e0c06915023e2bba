import { QueryError } from "../../base/errors.ts";
import type { Host } from "../../base/host.ts";
import type { Settings } from "../../base/settings/settings.ts";
import type { StagedPlan } from "../../plan/stages.ts";
import { sizeOf } from "../../storage/catalog/partitions.ts";
import { type Table } from "../../storage/catalog/table.ts";
import type { ChunkWorkers } from "../../storage/formats/chunks/job.ts";
import { isOfPython, type Question, type Supply } from "../../udf/protocol.ts";
import type { Block, Column } from "../../values/columns/column.ts";
import { BUDGET_SETTING } from "../exec/memory.ts";
import { say } from "../exec/messages.ts";
import { columnsOf } from "../worker/transfer.ts";
import { chunkWorkers } from "./chunk-workers.ts";
import type { RunObserver } from "./observer.ts";
import { Pool } from "./pool.ts";
import type { ScanRecord } from "./run-log.ts";
import { cacheCapacity, type RunOptions, type RunOutput, Scheduler } from "./scheduler.ts";
import { splitTable } from "./splits.ts";
import { type ActivityListener, type WorkerLink, WorkerLost } from "./worker-link.ts";
import { finishFiles } from "./written-files.ts";

export type { ScanRecord };
export type { RunOptions, RunOutput, WrittenFile } from "./scheduler.ts";

const RUNS_KEPT = 100;
/** Fewer are sent as quickly when a task first needs them. */
const FEWEST_PLACED_ROWS = 16_384;

/** Once tables take more of the budget than this, their long texts go to a worker only if a query reads them. */
const ROOMY_SHARE = 0.25;
const LONG_TEXT_BYTES = 20;

function holdsLongTexts({ vector, index }: Column): boolean {
  return vector.kind === "text" && index === null && vector.bytes.length > vector.length * LONG_TEXT_BYTES;
}

/** The coordinator's view of its workers. It runs one query at a time. */
export class Cluster {
  /** When set, it is asked for an observer of each run. */
  observe: ((staged: StagedPlan, options: RunOptions) => RunObserver | undefined) | undefined;
  readonly #pool: Pool;
  readonly #placed = new WeakSet<Table>();
  /** What a query wrote is often read only once, so its columns go to the workers as they are asked for. */
  readonly #computed = new WeakSet<Block>();
  readonly #scans = new Map<number, RunOutput["scans"]>();
  readonly #rehearses: boolean;
  #homesGiven = 0;

  private constructor(pool: Pool, rehearses: boolean) {
    this.#pool = pool;
    this.#rehearses = rehearses;
  }

  /** With no workers, tasks run in this thread. */
  static of(host: Host, workers: number): Cluster {
    return new Cluster(new Pool(host, workers), false);
  }

  /** The same workers, unwatched, for queries whose only purpose is that each of them runs every task. */
  forRehearsal(): Cluster {
    return new Cluster(this.#pool, true);
  }

  async run(staged: StagedPlan, options: RunOptions): Promise<RunOutput> {
    // A container starts cold: with no cached block, generated code or loaded function.
    if (staged.mode === "container") for (const worker of this.#pool.workers) worker.terminate();
    const observer = this.observe?.(staged, options);
    const id = this.#pool.nextQueryId();
    const output = await new Scheduler(
      id,
      this.#pool,
      staged,
      { ...options, isRehearsal: this.#rehearses },
      observer,
    ).run();
    this.#scans.set(id, output.scans).delete(id - RUNS_KEPT);
    const { written, writes } = await finishFiles(staged, output, options.catalog);
    for (const file of [...written.values()].flat()) for (const block of file.blocks) this.#computed.add(block);
    return { ...output, written, report: { ...output.report, id, writes } };
  }

  /** What a recent run's scans did with a table, if it has not changed since. */
  scansOf(run: number, { partitions }: Table): readonly ScanRecord[] {
    return this.#scans.get(run)?.get(partitions) ?? [];
  }

  get chunkWorkers(): ChunkWorkers | undefined {
    return chunkWorkers(this.#pool);
  }

  killWorker(slot: number): void {
    this.#pool.kill(slot);
  }

  /** Asks a worker about a user's function. That code may never end, so a cancel replaces the worker. */
  ask(
    question: Question,
    supplies: readonly Supply[],
    onActivity: ActivityListener,
    signal?: AbortSignal,
  ): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const run = async (worker: WorkerLink): Promise<void> => {
        const stop = (): void => worker.terminate();
        signal?.addEventListener("abort", stop);
        try {
          signal?.throwIfAborted();
          resolve(await worker.ask(question, supplies, onActivity));
        } catch (error) {
          const isDead = error instanceof WorkerLost && !signal?.aborted;
          reject(isDead ? new QueryError(say("runtime.workerDied")) : error);
        } finally {
          signal?.removeEventListener("abort", stop);
        }
      };
      this.#pool.submit({ block: undefined, needsPython: isOfPython(question), run });
    });
  }

  /** Empties the workers' caches of dropped data, and deals the splits of large loaded tables out to them. */
  keepTables(tables: readonly Table[], settings: Settings): void {
    const pool = this.#pool;
    const files = tables.flatMap((table) => table.partitions.flatMap((partition) => partition.files));
    const listedIds = files.flatMap(({ rowIds = [] }) => rowIds.filter((ids) => "columns" in ids));
    const live = new Set(columnsOf([...files.flatMap(({ blocks }) => blocks), ...listedIds]));
    for (const worker of pool.workers) worker.keepOnly(live);

    const hasRoomForAll =
      files.reduce((sum, { bytes }) => sum + bytes, 0) < settings.read(BUDGET_SETTING) * ROOMY_SHARE;
    for (const table of pool.hasThreads ? tables.filter((each) => !this.#placed.has(each)) : []) {
      this.#placed.add(table);
      const splits = splitTable(table, {}, settings);
      const first = splits.length > 1 ? 0 : this.#homesGiven++;
      for (const [position, split] of sizeOf(table.partitions).rows >= FEWEST_PLACED_ROWS ? splits.entries() : []) {
        const slot = (first + position) % pool.size;
        const blocks = split
          // A DELETE must not wait for every column of the blocks that it touched to be copied.
          .flatMap(({ file, block }) => (file.whole ? [] : block))
          .filter((block) => pool.settle(block, slot) && !this.#computed.has(block));
        const columns = columnsOf(blocks).filter((column) => hasRoomForAll || !holdsLongTexts(column));
        if (columns.length > 0) pool.worker(slot).preload(new Set(columns), cacheCapacity(settings, pool));
      }
    }
  }

  close(): Promise<void> {
    this.#pool.close();
    return Promise.resolve();
  }
}
