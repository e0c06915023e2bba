import { summaryOf } from "../../compiler/optimize/estimate/table-sample.ts";
import type { Placement } from "../../runtime/scheduler/placement.ts";
import type { Catalog } from "../../storage/catalog/catalog.ts";
import type { ScriptRunner } from "../script-runner.ts";
import { freshState, type State } from "../statements/context.ts";
import { DRILLS, SET_UP } from "./drills.ts";

/** V8 compiles a function once it has been busy for a while, and again if it then meets other types. */
const ROUNDS = 3;

/** What would otherwise slow a session's first queries, in steps so short that a call seldom notices its wait. */
export class WarmUp {
  readonly #placement: Placement;
  readonly #runner: ScriptRunner;
  readonly #drills = [SET_UP, ...Array.from({ length: ROUNDS }, () => DRILLS)].flat();
  #drilled = freshState();
  #chores: { readonly catalog: Catalog; readonly steps: Iterator<void> } | undefined;

  /** Each worker is to run every task of `runner`. */
  constructor(placement: Placement, runner: ScriptRunner) {
    this.#placement = placement;
    this.#runner = runner;
  }

  /** False once there is nothing left to do. */
  async step(state: State): Promise<boolean> {
    if (this.#chores?.catalog !== state.catalog) this.#chores = { catalog: state.catalog, steps: this.#prepare(state) };
    if (!this.#chores.steps.next().done) return true;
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

  /** Sends the tables to the workers, and takes the samples that the planner will want. */
  *#prepare({ catalog, settings }: State): Generator<void> {
    yield* this.#placement.preloads(catalog.tables(), settings);
    for (const table of catalog.tables()) {
      for (const position of table.columns.keys()) summaryOf(table, position);
      yield;
    }
  }
}
