import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import type { Inspection, Session } from "../api.ts";
import { WorkerLink } from "../cluster/worker-link.ts";
import { createSession } from "../node/index.ts";
import { describeOperator } from "../plan/describe.ts";
import { CASES, SHUFFLE, TABLES } from "../testing/rule-cases.ts";
import { renderMessage } from "./messages.ts";
import { PHASES } from "./phases.ts";

let session: Session;
beforeAll(async () => {
  session = await createSession({ workers: 0 });
  await session.execute(TABLES);
});
afterAll(() => session.close());

async function inspect(script: string): Promise<Inspection> {
  return (await session.execute(`RESET; ${script}`)).inspection!;
}

/** The script with one more setting, just before its query. */
function withSetting(script: string, setting: string): string {
  return script.replace(/[^;]*$/, `SET ${setting}; $&`);
}

/** What one rule said, and the final plan. */
function story(rule: string, { trace, staged: { plan } }: Inspection): string {
  const said = (entries: typeof trace.heldBack | typeof trace.steps, mark: string) =>
    entries.filter((entry) => entry.rule === rule).map(({ reason }) => `${mark} ${renderMessage(reason)}`);
  const operators = plan.operators.map((each) => `${each.kind} ${describeOperator(plan, each).summary}`);
  return ["", ...said(trace.steps, "+"), ...said(trace.heldBack, "-"), ...operators, ""].join("\n");
}

test("every rule has cases", () => {
  expect(new Set(Object.keys(CASES))).toEqual(new Set(PHASES.flatMap(({ rules }) => rules.map(({ name }) => name))));
});

describe.each(Object.entries(CASES))("%s", (rule, { fires, holds }) => {
  test.each([...fires, ...holds])("%s", async (script) => {
    const inspection = await inspect(script.replace(/[^;]*$/, "EXPLAIN $&"));
    expect(inspection.trace.steps.some((step) => step.rule === rule)).toBe(fires.includes(script));
    expect(story(rule, inspection)).toMatchSnapshot();
  });
});

test.each([
  ["hive.optimize.ppd=false", `${SHUFFLE} ${CASES.PredicatePushDown.fires[0]}`],
  ["hive.ppd.recognizetransivity=false", SHUFFLE + CASES.PredicateTransitivePropagate.fires[0]],
  ["glasshive.optimize.implied.filters=false", CASES.ImpliedFilter.fires[0]],
  ["glasshive.optimize.outer.join=false", CASES.OuterJoinSimplify.fires[0]],
  ["glasshive.optimize.column.pruning=false", SHUFFLE + CASES.ConvertJoinMapJoin.fires[0]],
  ["glasshive.optimize.join.order=false", CASES.CostBasedJoinOrder.fires[0]],
  ["hive.tez.dynamic.semijoin.reduction=false", CASES.SemiJoinReduction.fires[0]],
  ["hive.auto.convert.join=false", CASES.ConvertJoinMapJoin.fires[0]],
  ["hive.merge.nway.joins=false", CASES.JoinMerge.fires[0]],
  ["hive.optimize.reducededuplication=false", CASES.ReduceSinkDeDuplication.fires[0]],
  ["hive.limit.pushdown.memory.usage=0", CASES.LimitPushdown.fires[0]],
  ["hive.compute.query.using.stats=false", CASES.StatsOptimizer.fires[0]],
  ["hive.optimize.reducededuplication=false", CASES.ReduceSinkDeDuplication.fires[2]],
  ["hive.optimize.reducededuplication=false", CASES.ReduceSinkDeDuplication.fires[3]],
  ["hive.optimize.reducededuplication=false", CASES.ReduceSinkDeDuplication.fires[4]],
  ["hive.optimize.ppd.windowing=false", CASES.SimplePredicatePushDown.fires[0]],
  ["hive.map.groupby.sorted=false", CASES.GroupByOptimizer.fires[0]],
  ["hive.auto.convert.sortmerge.join=false", CASES.SortedMergeBucketMapJoinOptimizer.fires[0]],
  ["hive.optimize.correlation=false", CASES.CorrelationOptimizer.fires[0]],
  ["hive.optimize.correlation=false", CASES.CorrelationOptimizer.fires[1]],
  ["hive.optimize.skewjoin=false", CASES.SkewJoinOptimizer.fires[0]],
  ["hive.fetch.task.aggr=false", CASES.SimpleFetchAggregation.fires[0]],
  ["glasshive.optimize.combiner=false", CASES.Combiner.fires[0]],
])("with %s, more bytes are shuffled", async (setting, script) => {
  const shuffled = async (sql: string) =>
    Object.values((await inspect(sql)).run!.shuffledBytes).reduce((sum, bytes) => sum + bytes, 0);
  expect(await shuffled(withSetting(script, setting))).toBeGreaterThan(await shuffled(script));
});

/** A measure of a rule's first case, with the rule on and then off. */
async function onAndOff(rule: string, off: string, measure: (inspection: Inspection) => number): Promise<number[]> {
  const [script] = CASES[rule].fires;
  return [measure(await inspect(script)), measure(await inspect(withSetting(script, off)))];
}

test("a bucket map join's task is given only its share of the small side", async () => {
  const spy = vi.spyOn(WorkerLink.prototype, "run");
  const mostRows = await onAndOff("BucketMapJoinOptimizer", "hive.convert.join.bucket.mapjoin.tez=false", () => {
    const given = spy.mock.calls.splice(0).map(([{ broadcasts }]) => [...broadcasts.values()].flat());
    return Math.max(...given.map((blocks) => blocks.reduce((sum, { rows }) => sum + rows, 0)));
  });
  spy.mockRestore();
  expect(mostRows[0]).toBeLessThan(120);
  expect(mostRows[1]).toBe(200);
});

test("dynamic partition pruning reads only the matching partition", async () => {
  const read = ({ staged, run }: Inspection) =>
    run!.rows[staged.plan.operators.find((scan) => scan.kind === "TS" && scan.alias === "d")!.id];
  const off = "hive.tez.dynamic.partition.pruning=false";
  expect(await onAndOff("DynamicPartitionPruningOptimization", off, read)).toEqual([1, 3]);
});

test("correlated shuffles make one job", async () => {
  const jobs = ({ staged }: Inspection) => staged.stages.filter(({ title }) => title === "Map Reduce").length;
  expect(await onAndOff("CorrelationOptimizer", "hive.optimize.correlation=false", jobs)).toEqual([1, 2]);
});

test("a skew join relieves the busiest reducer", async () => {
  const busiest = ({ run }: Inspection) =>
    Math.max(...run!.tasks.filter(({ vertex }) => vertex.startsWith("Reducer")).map(({ rowsIn }) => rowsIn));
  const [on, off] = await onAndOff("SkewJoinOptimizer", "hive.optimize.skewjoin=false", busiest);
  expect(on * 5).toBeLessThan(off);
});

test.each(["k DESC, s", "s, k", "s DESC, k"])(
  "ORDER BY %s in a GROUP BY's shuffle gives the same order",
  async (keys) => {
    const sql = `SELECT s, k, count(*) FROM (SELECT string(k % 7) AS s, (v * 37) % 101 AS k FROM big) t
    GROUP BY s, k ORDER BY ${keys}`;
    const sorted = (fewest: number) =>
      session.execute(
        `RESET; SET mapreduce.job.maps=3; SET hive.optimize.reducededuplication.min.reducer=${fewest}; ${sql}`,
      );
    const [merged, apart] = [await sorted(1), await sorted(4)];
    expect(merged.inspection!.trace.steps.map(({ reason }) => reason.key)).toContain("shuffle.merged");
    expect(merged.lines()).toEqual(apart.lines());
  },
);

test("claimed statistics steer the plan and never answer", async () => {
  await session.execute(`RESET; CREATE TABLE facts (k int) PARTITIONED BY (ds string); CREATE TABLE wide (k int)`);
  const kinds = async (change: string) => {
    const { staged } = await inspect(`ALTER TABLE ${change}; EXPLAIN SELECT * FROM facts f JOIN wide w ON f.k = w.k`);
    return staged.plan.operators.map(({ kind }) => kind);
  };
  expect(await kinds("facts UPDATE STATISTICS SET ('numRows' = '900000000')")).toContain("MAPJOIN");
  expect(await kinds("wide SET TBLPROPERTIES ('totalSize' = '8000000000')")).toContain("JOIN");
  expect((await session.execute("SELECT count(*) FROM facts")).lines()).toEqual(["0"]);

  const { staged } = await inspect(`ALTER TABLE facts UPDATE STATISTICS FOR COLUMN k SET ('numDVs' = '42');
    EXPLAIN SELECT DISTINCT k FROM facts`);
  expect(staged.estimates![staged.plan.operators.at(-1)!.id].rows).toBe(42);
  await expect(inspect("ALTER TABLE facts UPDATE STATISTICS SET ('numRows' = 'many')")).rejects.toThrow("a number");
});

test("a huge plan has a bounded number of steps", async () => {
  const branches = Array.from({ length: 300 }, (_, i) => `SELECT g + ${i} AS g FROM small`);
  const { trace } = await inspect(`EXPLAIN SELECT * FROM (${branches.join(" UNION ALL ")}) u WHERE g = 7`);
  expect(trace.steps.length).toBeLessThan(100);
  expect(trace.steps.some(({ reason }) => reason.key === "batch")).toBe(true);
});

test("twenty tables listed in a bad order are joined with no cross product", async () => {
  const numbers = Array.from({ length: 20 }, (_, i) => i);
  const tables = numbers.map((i) => `small t${(i * 7) % 20}`).join(", ");
  const links = numbers.slice(1).map((i) => `t${i - 1}.g = t${i}.g`);
  const { staged } = await inspect(`SELECT t0.name FROM ${tables} WHERE ${links.join(" AND ")}`);
  const keyCounts = staged.plan.operators.flatMap((operator) =>
    "steps" in operator ? [operator.nullSafe.length] : [],
  );
  expect(keyCounts).toEqual(numbers.slice(1).map(() => 1));
});
