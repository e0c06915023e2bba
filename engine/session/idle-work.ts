import type { Cluster } from "../runtime/scheduler/cluster.ts";
import { sizeOf } from "../storage/catalog/partitions.ts";
import type { Table } from "../storage/catalog/table.ts";
import { BLOCK_ROWS } from "../values/columns/column.ts";
import type { CallQueue } from "./call-queue.ts";
import type { ScriptRunner } from "./script-runner.ts";
import type { State } from "./statements/context.ts";
import type { WarmUp } from "./warm-up/index.ts";

/** Under this, every query is quick even at first. */
const LARGE_TABLE_ROWS = 4 * BLOCK_ROWS;
const QUIET_MILLISECONDS = 250;

function wantsWarmUp({ catalog, settings }: State): boolean {
  const isLarge = ({ partitions }: Table): boolean => sizeOf(partitions).rows >= LARGE_TABLE_ROWS;
  return settings.read("glasshive.warm.up") && catalog.tables().some(isLarge);
}

/** Once a session has a large table, it uses the time between calls to get ready for the first queries. */
export class IdleWork {
  readonly #queue: CallQueue;
  readonly #stateNow: () => State;
  readonly #begin: () => Promise<WarmUp>;
  #warmUp: WarmUp | undefined;
  #isAtWork = false;

  constructor(queue: CallQueue, stateNow: () => State, cluster: Cluster, runnerOn: (cluster: Cluster) => ScriptRunner) {
    this.#queue = queue;
    this.#stateNow = stateNow;
    this.#begin = async () =>
      new (await import("./warm-up/index.ts")).WarmUp(cluster.placement, runnerOn(cluster.forRehearsal()));
  }

  /** Call it after each change of tables. */
  wake(): void {
    if (this.#isAtWork) return;
    this.#isAtWork = true;
    // The session works as well without it, only more slowly at first.
    void this.#work()
      .catch(() => {})
      .finally(() => {
        this.#warmUp?.pause();
        this.#isAtWork = false;
      });
  }

  async #work(): Promise<void> {
    // No call may wait for a download.
    if (!this.#warmUp && !(await this.#queue.whenQuiet(QUIET_MILLISECONDS, () => wantsWarmUp(this.#stateNow()))))
      return;
    const warmUp = (this.#warmUp ??= await this.#begin());
    const step = async (): Promise<boolean> => wantsWarmUp(this.#stateNow()) && warmUp.step(this.#stateNow());
    while (await this.#queue.whenQuiet(QUIET_MILLISECONDS, step));
  }
}
