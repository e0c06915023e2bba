import type { Session } from "../api.ts";
import { type Answer, difference } from "./answers.ts";
import type { Bench, Case, Trial } from "./group.ts";
import { GROUPS } from "./groups/index.ts";
import type { Peer } from "./peer.ts";
import { caseLine, HEADING, type Outcome, summaryLine, type Times } from "./report.ts";

export interface Options {
  readonly scale: number;
  /** Names of groups or cases. None means all. */
  readonly only: readonly string[];
  /** Warm runs, after the first. */
  readonly repeats: number;
  readonly workers: number;
  readonly settings: readonly string[];
  readonly peer: boolean;
}

export interface Engines {
  createSession(options: { workers: number }): Promise<Session>;
  openPeer(isBlocking: boolean): Promise<Peer>;
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

async function runOnce<Engine>(trial: Trial<Engine>, engine: Engine, times: number[]): Promise<Answer> {
  return trial(engine, async (work) => {
    const start = performance.now();
    const result = await work();
    times.push(performance.now() - start);
    return result;
  });
}

function timesOf([first, ...warm]: readonly number[]): Times {
  return { first, warm: median(warm) };
}

/** The engines take turns, so that a busy moment of the machine falls on both. Every run's answer is compared. */
async function runCase(chosen: Case, { session, peer }: Bench, repeats: number): Promise<Outcome> {
  const [ours, theirs]: number[][] = [[], []];
  let rows = 0;
  try {
    for (let run = 0; run <= repeats; run++) {
      const answer = await runOnce(chosen.ours, session, ours);
      const problem = peer && difference(answer, await runOnce(chosen.peer, peer, theirs), chosen.isOrdered);
      if (problem) return { name: chosen.name, problem: `DIFFERENT: ${problem}` };
      rows = answer.rows.length;
    }
  } catch (error) {
    return { name: chosen.name, problem: `FAILED: ${String(error)}` };
  }
  return { name: chosen.name, rows, ours: timesOf(ours), peer: peer && timesOf(theirs) };
}

/** Prints the table, and says whether every case ran and agreed. */
export async function runBench(options: Options, engines: Engines, print: (line: string) => void): Promise<boolean> {
  const { scale, only } = options;
  const all = GROUPS.map((group) => ({ group, cases: group.cases(scale) }));
  const names = all.flatMap(({ group, cases }) => [group.name, ...cases.map(({ name }) => name)]);
  const unknown = only.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    print(`There is no group or case named ${unknown}. The names are: ${names.join(" ")}`);
    return false;
  }

  const usual = options.peer ? await engines.openPeer(false) : undefined;
  let isRight = true;
  for (const { group, cases } of all) {
    const chosen = cases.filter(({ name }) => only.length === 0 || only.includes(name) || only.includes(group.name));
    if (chosen.length === 0) continue;
    const session = await engines.createSession({ workers: options.workers });
    const peer = usual && group.callsJavaScript ? await engines.openPeer(true) : usual;
    const bench = { session, peer, scale };
    print(`\n${group.name}: scale ${scale}, ${options.workers} workers, median of ${options.repeats} warm runs`);
    for (const setting of options.settings) await session.execute(`set ${setting}`);
    await peer?.query("create schema tables; use tables");
    await group.prepare(bench);
    print(HEADING);
    const outcomes: Outcome[] = [];
    for (const one of chosen) {
      const outcome = await runCase(one, bench, options.repeats);
      outcomes.push(outcome);
      print(caseLine(outcome));
    }
    print(summaryLine(outcomes));
    isRight &&= outcomes.every((outcome) => !("problem" in outcome));
    await session.close();
    await peer?.query("use main; drop schema tables cascade");
  }
  print(
    usual
      ? "\nTimes are in ms. A ratio above 1 means that Glasshive is faster."
      : "\nTimes are in ms. No answer was checked.",
  );
  return isRight;
}
