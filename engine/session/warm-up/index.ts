import { summaryOf } from "../../compiler/optimize/estimate/table-sample.ts";
import type { Table } from "../../storage/catalog/table.ts";
import type { ScriptRunner } from "../script-runner.ts";
import { freshState } from "../statements/context.ts";
import { DRILLS, SET_UP } from "./drills.ts";

/** Each takes a few milliseconds, which is the most that a user's call can be kept waiting. */
export type Chore = () => Promise<unknown>;

/** V8 compiles a function once it has been busy for a while, and again if it then meets other types. */
const ROUNDS = 3;

/** Runs made-up statements on tables of their own, so that V8 has compiled the planner and the common loops. */
export function* drills(runner: ScriptRunner): Generator<Chore> {
  let state = freshState();
  for (const sql of [SET_UP, ...Array.from({ length: ROUNDS }, () => DRILLS)].flat()) {
    yield async () =>
      ({ state } = await runner.attempt(sql, { start: 0, end: sql.length }, state, { isDryRun: false }));
  }
}

/** Takes the samples that the planner would otherwise take in the first query of each column. */
export function sample(table: Table): void {
  for (const position of table.columns.keys()) summaryOf(table, position);
}
