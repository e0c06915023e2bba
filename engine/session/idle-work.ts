import { sizeOf } from "../storage/catalog/partitions.ts";
import { type Table } from "../storage/catalog/table.ts";
import { BLOCK_ROWS } from "../values/columns/column.ts";
import type { CallQueue } from "./call-queue.ts";
import type { ScriptRunner } from "./script-runner.ts";
import type { State } from "./statements/context.ts";
import type { Chore } from "./warm-up/index.ts";

/** Under this, every query is quick even at first. */
const LARGE_TABLE_ROWS = 4 * BLOCK_ROWS;
const QUIET_MILLISECONDS = 250;

/** Once a session has a large table, it uses the time between calls to get ready for the first queries. */
export class IdleWork {
  readonly #queue: CallQueue;
  readonly #stateNow: () => State;
  readonly #rehearser: () => ScriptRunner;
  readonly #sampled = new WeakSet<Table>();
  #drills: Iterator<Chore> | undefined;
  #isAtWork = false;

  constructor(queue: CallQueue, stateNow: () => State, rehearser: () => ScriptRunner) {
    this.#queue = queue;
    this.#stateNow = stateNow;
    this.#rehearser = rehearser;
  }

  /** Call it after each change of tables. */
  wake(): void {
    if (this.#isAtWork) return;
    this.#isAtWork = true;
    // The session works as well without it, only more slowly at first.
    void this.#work()
      .catch(() => {})
      .finally(() => (this.#isAtWork = false));
  }

  get #isWanted(): boolean {
    const { catalog, settings } = this.#stateNow();
    const isLarge = ({ partitions }: Table): boolean => sizeOf(partitions).rows >= LARGE_TABLE_ROWS;
    return settings.read("glasshive.warm.up") && catalog.tables().some(isLarge);
  }

  async #work(): Promise<void> {
    const step = async (): Promise<boolean> => {
      if (!this.#isWanted) return false;
      const { drills, sample } = await import("./warm-up/index.ts");
      const drill = (this.#drills ??= drills(this.#rehearser())).next();
      if (!drill.done) return drill.value().then(() => true);
      const table = this.#stateNow()
        .catalog.tables()
        .find((each) => !this.#sampled.has(each));
      if (table === undefined) return false;
      this.#sampled.add(table);
      sample(table);
      return true;
    };
    while (await this.#queue.whenQuiet(QUIET_MILLISECONDS, step));
  }
}
