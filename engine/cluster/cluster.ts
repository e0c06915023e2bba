import type { Table } from "../catalog/table.ts";
import type { Host } from "../host.ts";
import type { StagedPlan } from "../plan/stages.ts";
import type { Settings } from "../settings/settings.ts";
import { Pool } from "./pool.ts";
import { cacheCapacity, type RunOptions, type RunOutput, Scheduler } from "./scheduler.ts";
import { splitTable } from "./splits.ts";
import { columnsOf } from "./transfer.ts";

export type { RunOptions, RunOutput, WrittenFile } from "./scheduler.ts";

/** The coordinator's view of its workers. It runs one query at a time. */
export class Cluster {
  readonly #pool: Pool;
  readonly #placed = new WeakSet<Table>();
  #queries = 0;

  /** With no workers, tasks run in this thread. */
  constructor(host: Host, workers: number) {
    this.#pool = new Pool(host, workers);
  }

  run(staged: StagedPlan, options: RunOptions): Promise<RunOutput> {
    return new Scheduler(this.#queries++, this.#pool, staged, options).run();
  }

  /** Empties the workers' caches of dropped data, and deals the splits of large new tables out to them. */
  keepTables(tables: readonly Table[], settings: Settings): void {
    const pool = this.#pool;
    const files = tables.flatMap((table) => table.partitions.flatMap((partition) => partition.files));
    const live = new Set(files.flatMap((file) => columnsOf(file.blocks)));
    for (const worker of pool.workers) worker.keepOnly(live);

    for (const table of pool.hasThreads ? tables.filter((each) => !this.#placed.has(each)) : []) {
      this.#placed.add(table);
      const splits = splitTable(table, {}, settings);
      for (const [position, split] of splits.length > 1 ? splits.entries() : []) {
        const slot = position % pool.size;
        const blocks = split.map((range) => range.block).filter((block) => pool.settle(block, slot));
        if (blocks.length > 0) pool.worker(slot).preload(new Set(columnsOf(blocks)), cacheCapacity(settings, pool));
      }
    }
  }

  close(): Promise<void> {
    this.#pool.close();
    return Promise.resolve();
  }
}
