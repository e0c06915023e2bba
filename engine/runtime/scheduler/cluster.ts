import { QueryError } from "../../base/errors.ts";
import type { Host } from "../../base/host.ts";
import type { StagedPlan } from "../../plan/stages.ts";
import type { Table } from "../../storage/catalog/table.ts";
import type { ChunkWorkers } from "../../storage/formats/chunks/job.ts";
import { isOfPython, type Question, type Supply } from "../../udf/protocol.ts";
import { dropSpareArenas } from "../../values/columns/arena.ts";
import { dropSpareCrates } from "../../values/columns/crates.ts";
import { say } from "../exec/messages.ts";
import { chunkWorkers } from "./chunk-workers.ts";
import type { RunObserver } from "./observer.ts";
import { Placement } from "./placement.ts";
import { Pool } from "./pool.ts";
import type { ScanRecord } from "./run-log.ts";
import { type RunOptions, type RunOutput, Scheduler } from "./scheduler.ts";
import { blocksIn } from "./sink-store.ts";
import { type ActivityListener, type WorkerLink, WorkerLost } from "./worker-link.ts";
import { finishFiles } from "./written-files.ts";

export type { ScanRecord };
export type { RunOptions, RunOutput, WrittenFile } from "./scheduler.ts";

const RUNS_KEPT = 100;

/** The coordinator's view of its workers. It runs one query at a time. */
export class Cluster {
  /** When set, it is asked for an observer of each run. */
  observe: ((staged: StagedPlan, options: RunOptions) => RunObserver | undefined) | undefined;
  readonly #pool: Pool;
  readonly placement: Placement;
  readonly #scans = new Map<number, RunOutput["scans"]>();
  readonly #rehearses: boolean;

  private constructor(pool: Pool, rehearsesFor?: Placement) {
    this.#pool = pool;
    this.#rehearses = rehearsesFor !== undefined;
    this.placement = rehearsesFor ?? new Placement(pool);
  }

  /** With no workers, tasks run in this thread. */
  static of(host: Host, workers: number): Cluster {
    return new Cluster(new Pool(host, workers));
  }

  /** The same workers, unwatched, for queries whose only purpose is that each one in use runs every task. */
  forRehearsal(): Cluster {
    return new Cluster(this.#pool, this.placement);
  }

  async run(staged: StagedPlan, options: RunOptions): Promise<RunOutput> {
    // A container starts cold: with no cached block, generated code or loaded function.
    if (staged.mode === "container") for (const worker of this.#pool.workers) worker.terminate();
    const observer = this.observe?.(staged, options);
    const id = this.#pool.nextQueryId();
    const { placement } = this;
    const workers = { pool: this.#pool, placement, copies: this.#rehearses ? placement.slotsInUse : undefined };
    const output = await new Scheduler(id, workers, staged, options, observer).run();
    this.#scans.set(id, output.scans).delete(id - RUNS_KEPT);
    const { written, writes } = await finishFiles(staged, output, options.catalog);
    this.placement.noteComputed(blocksIn([...written.values()].flat()));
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
      this.#pool.submit({ needsPython: isOfPython(question), run });
    });
  }

  close(): Promise<void> {
    this.#pool.close();
    dropSpareArenas();
    dropSpareCrates();
    return Promise.resolve();
  }
}
