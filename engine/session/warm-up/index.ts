import { summaryOf } from "../../compiler/optimize/estimate/table-sample.ts";
import type { Placement } from "../../runtime/scheduler/placement.ts";
import type { Catalog } from "../../storage/catalog/catalog.ts";
import { sizeOf } from "../../storage/catalog/partitions.ts";
import type { ScriptRunner } from "../script-runner.ts";
import { freshState, type State } from "../statements/context.ts";
import { DRILLS, SET_UP } from "./drills.ts";

/** V8 compiles a function once it has been busy for a while, and again if it then meets other types. */
const ROUNDS = 3;
const FEWEST_SAMPLED_ROWS = 1000;

/** What would otherwise slow a session's first queries, in steps so short that a call seldom notices its wait. */
export class WarmUp {
  readonly #placement: Placement;
  readonly #runner: ScriptRunner;
  readonly #drills = [SET_UP, ...Array.from({ length: ROUNDS }, () => DRILLS)].flat();
  #drilled = freshState();
  #chores: { readonly catalog: Catalog; readonly steps: Iterator<unknown> } | undefined;

  /** Each worker is to run every task of `runner`. */
  constructor(placement: Placement, runner: ScriptRunner) {
    this.#placement = placement;
    this.#runner = runner;
  }

  /** False once there is nothing left to do. */
  async step(state: State): Promise<boolean> {
    if (this.#chores?.catalog !== state.catalog) this.#chores = { catalog: state.catalog, steps: this.#prepare(state) };
    const chore = this.#chores.steps.next();
    await chore.value;
    if (!chore.done) return true;
    const sql = this.#drills.shift();
    if (sql === undefined) {
      this.#drilled = freshState();
      return false;
    }
    const { state: next } = await this.#runner.attempt(sql, { start: 0, end: sql.length }, this.#drilled, {
      isDryRun: false,
    });
    this.#drilled = next;
    return true;
  }

  /** Lets go of the tables, which may be dropped before the next step. */
  pause(): void {
    this.#chores = undefined;
  }

  /** Sends the tables to the workers, takes the samples that the planner will want, and has repeated values numbered. */
  *#prepare({ catalog, settings }: State): Generator<unknown> {
    yield* this.#placement.preloads(catalog.tables(), settings);
    for (const table of catalog.tables()) {
      if (sizeOf(table.partitions).rows < FEWEST_SAMPLED_ROWS) continue;
      for (const position of table.columns.keys()) yield summaryOf(table, position);
      yield* this.#placement.numberings(table);
    }
  }
}
