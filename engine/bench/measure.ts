import type { Session } from "../session/api.ts";
import { type Answer, difference } from "./answers.ts";
import { footprint } from "./footprint.ts";
import type { Bench, Case, Group, Outside, Trial } from "./group.ts";
import { groupsWith } from "./groups/index.ts";
import type { Peer } from "./peer.ts";
import { caseLine, heading, meanLine, type Outcome, type Times } from "./report.ts";

export interface Options {
  readonly scale: number;
  /** Names of groups or cases. None means all. */
  readonly only: readonly string[];
  /** Warm runs, after the first. */
  readonly repeats: number;
  readonly workers: number;
  /** The seconds between loading a group's data and its first query. */
  readonly pause: number;
  readonly settings: readonly string[];
  readonly peer: boolean;
  readonly queries?: Outside["queries"];
  readonly tables?: string;
  /** The folder of the TPC-DS generator's files. */
  readonly data?: string;
}

export interface Engines {
  readonly createSession: (options: { workers: number }) => Promise<Session>;
  readonly data?: Outside["data"];
  openPeers(isBlocking: boolean): Promise<Peer[]>;
}

export function median(values: readonly number[]): number {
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

/** The engines take turns, so that a busy moment of the machine falls on all. Every run's answer is compared. */
export async function runCase(chosen: Case, { session, peers = [] }: Bench, repeats: number): Promise<Outcome> {
  const [ours, ...theirs] = [session, ...peers].map((): number[] => []);
  try {
    for (let run = 0; run <= repeats; run++) {
      const answer = await runOnce(chosen.ours, session, ours);
      for (const [at, peer] of peers.entries()) {
        let problem = difference(answer, await runOnce(chosen.peer, peer, theirs[at]), chosen.isOrdered);
        const untied = problem && chosen.untied?.(answer.isExact.length);
        if (untied)
          problem = difference(await runOnce(untied.ours, session, []), await runOnce(untied.peer, peer, []), true);
        if (problem) return { name: chosen.name, problem: `DIFFERENT from ${peer.name}: ${problem}` };
      }
    }
  } catch (error) {
    return { name: chosen.name, problem: `FAILED: ${String(error)}` };
  }
  const builds = theirs.map(timesOf);
  const least = (run: keyof Times): number => Math.min(...builds.map((times) => times[run]));
  const peer = builds.length > 0 ? { first: least("first"), warm: least("warm") } : undefined;
  return { name: chosen.name, ours: timesOf(ours), peer };
}

export type Print = (line: string) => void;

export async function startSession({ workers, settings }: Options, create: Engines["createSession"]): Promise<Session> {
  const session = await create({ workers });
  for (const setting of settings) await session.execute(`set ${setting}`);
  return session;
}

/** As a user would take to write the first query. Glasshive warms up in that time. */
export function pauseOf({ pause }: Options): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, pause * 1000));
}

async function runGroup(
  group: Group,
  cases: readonly Case[],
  bench: Required<Bench>,
  options: Options,
  print: Print,
): Promise<Outcome[]> {
  const { session, peers } = bench;
  const start = performance.now();
  for (const peer of peers) await peer.query("create schema tables; use tables");
  await group.prepare(bench);
  print(`\n## ${group.name}\n\nThe data was ready in ${((performance.now() - start) / 1000).toFixed(0)} s.\n`);
  await pauseOf(options);
  print(heading(peers.length > 0));
  const outcomes: Outcome[] = [];
  for (const one of cases) {
    const outcome = await runCase(one, bench, options.repeats);
    outcomes.push(outcome);
    print(caseLine(outcome));
  }
  print(meanLine("Geometric mean", outcomes));
  if (group.isQueries) print(`\n${(await footprint(session)).sentence}`);
  await session.close();
  for (const peer of peers) await peer.query("use main; drop schema tables cascade");
  return outcomes;
}

/** Prints the tables as Markdown, and says whether every case ran and agreed. */
export async function runBench(options: Options, engines: Engines, print: Print): Promise<boolean> {
  const { scale, only, repeats, workers } = options;
  const all = groupsWith({ queries: options.queries, tables: options.tables, data: engines.data }).map((group) => ({
    group,
    cases: group.cases(scale),
  }));
  const names = all.flatMap(({ group, cases }) => [group.name, ...cases.map(({ name }) => name)]);
  const unknown = only.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    print(`There is no group or case named ${unknown}. The names are: ${names.join(" ")}`);
    return false;
  }

  print(`Scale ${scale}, ${workers} workers. Times are in ms: the first run, and the median of ${repeats} more.`);
  print(
    options.peer
      ? "DuckDB is whichever build is faster on the case. A ratio above 1 means that Glasshive is faster."
      : "No answer is checked.",
  );
  const usual = options.peer ? await engines.openPeers(false) : [];
  const ran = new Map<Group, Outcome[]>();
  for (const { group, cases } of all) {
    const chosen = cases.filter(({ name }) => only.length === 0 || only.includes(name) || only.includes(group.name));
    if (chosen.length === 0) continue;
    const peers = group.isAlone ? [] : options.peer && group.callsJavaScript ? await engines.openPeers(true) : usual;
    const session = await startSession(options, engines.createSession);
    ran.set(group, await runGroup(group, chosen, { session, peers, scale }, options, print));
  }

  const queries = [...ran].filter(([group]) => group.isQueries);
  if (queries.length > 1) {
    print(`\n## Geometric means of the queries\n\n${heading(usual.length > 0)}`);
    for (const [{ name }, outcomes] of queries) print(meanLine(name, outcomes));
    print(
      meanLine(
        "All queries",
        queries.flatMap(([, outcomes]) => outcomes),
      ),
    );
  }
  return [...ran.values()].flat().every((outcome) => !("problem" in outcome));
}
