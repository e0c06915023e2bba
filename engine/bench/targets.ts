// What is asked of Glasshive alone: how it scales, what it holds, and what a small statement costs.
import type { Session } from "../session/api.ts";
import { footprint, megabytes } from "./footprint.ts";
import { tpchQueries } from "./groups/tpch-queries.ts";
import { tpch } from "./groups/tpch.ts";
import { type Engines, median, type Options, pauseOf, type Print, runCase, startSession } from "./measure.ts";
import { geometricMean, milliseconds, ratio } from "./report.ts";

/** The bytes that the tab or process holds, with all its workers: now, or at the most so far. */
export type MemoryProbe = (kind: "now" | "peak") => Promise<number>;

const QUERIES = 1000;
const SLOW_MILLISECONDS = 100;
const INSERTS = 2000;

const SMALL_TABLE = `create table small as
  select n, n % 7 as k from (select posexplode(split(space(499), ' ')) as (n, blank)) numbers`;

/** The warm time of each TPC-H query. */
async function timeQueries(session: Session, scale: number, repeats: number): Promise<number[]> {
  const times: number[] = [];
  for (const query of tpch.cases(scale)) {
    const outcome = await runCase(query, { session, scale }, repeats);
    if ("problem" in outcome) throw new Error(`${outcome.name}: ${outcome.problem}`);
    times.push(outcome.ours.warm);
  }
  return times;
}

function against(times: readonly number[], base: readonly number[]): string {
  const ratios = times.map((time, at) => time / base[at]);
  const most = Math.max(...ratios);
  return `${ratio(geometricMean(ratios), 1)}, at most ${ratio(most, 1)} (q${ratios.indexOf(most) + 1})`;
}

async function timeEach(session: Session, count: number, sqlOf: (run: number) => string): Promise<number[]> {
  const times: number[] = [];
  for (let run = 0; run < count; run++) {
    const start = performance.now();
    (await session.execute(sqlOf(run))).rows();
    times.push(performance.now() - start);
  }
  return times;
}

async function withTpch<T>(
  options: Options,
  create: Engines["createSession"],
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const session = await startSession(options, create);
  await tpch.prepare({ session, scale: options.scale });
  await pauseOf(options);
  return work(session).finally(() => session.close());
}

export async function timeTpch(
  options: Options,
  create: Engines["createSession"],
): Promise<{ queries: readonly string[]; times: number[] }> {
  const { scale, repeats } = options;
  const times = await withTpch(options, create, (session) => timeQueries(session, scale, repeats));
  return { queries: tpchQueries(scale), times };
}

/** Prints one row of a Markdown table for each. It must run first in its tab or process, whose peak memory it reads. */
export async function runTargets(
  options: Options,
  create: Engines["createSession"],
  memory: MemoryProbe,
  print: Print,
): Promise<void> {
  const { scale, workers, repeats } = options;
  const row = (what: string, measured: string): void => print(`| ${what} | ${measured} |`);

  const usual = await withTpch(options, create, async (session) => {
    const tez = await timeQueries(session, scale, repeats);
    const peak = await memory("peak");
    const { csvBytes, sentence } = await footprint(session);
    row("TPC-H's memory", sentence);
    row("The peak while its queries run", `${megabytes(peak)}, ${ratio(peak, csvBytes)} the CSV`);
    await session.set("hive.execution.engine", "mr");
    row("Its time on `mr` against `tez`", against(await timeQueries(session, scale, repeats), tez));
    return tez;
  });
  const alone = await withTpch({ ...options, workers: 1 }, create, (session) => timeQueries(session, scale, repeats));
  row(`Its time with 1 worker against ${workers}`, against(alone, usual));
  const slow = [...alone.keys()].filter((at) => alone[at] > SLOW_MILLISECONDS);
  const gain = ratio(geometricMean(slow.map((at) => alone[at] / usual[at])), 1);
  row(`The same for the ${slow.length} queries of over ${SLOW_MILLISECONDS} ms with 1`, gain);
  const tenth = await withTpch({ ...options, scale: scale / 10 }, create, (session) =>
    timeQueries(session, scale / 10, repeats),
  );
  row("Its time against a tenth of the rows", against(usual, tenth));

  await withTpch({ ...options, scale: scale / 200 }, create, async (session) => {
    const queries = tpchQueries(scale / 200);
    const readings: string[] = [];
    for (let quarter = 0; quarter <= 4; quarter++) {
      await timeEach(session, QUERIES / 4, (run) => queries[run % queries.length]);
      readings.push(megabytes(await memory("now")));
    }
    row(`Memory after each ${QUERIES / 4} of its queries, on small tables`, readings.join(", "));
  });

  const session = await startSession(options, create);
  await session.execute(SMALL_TABLE);
  const groupBys = await timeEach(session, 41, () => "select k, count(*), sum(n) from small group by k");
  row("A GROUP BY over 500 rows, through the API", `${milliseconds(median(groupBys))} ms`);
  const inserts = await timeEach(session, INSERTS, (run) => `insert into small values (${run}, ${run % 7})`);
  row(`A one-row INSERT, among ${INSERTS}`, `${median(inserts).toFixed(2)} ms`);
  await session.close();
}
