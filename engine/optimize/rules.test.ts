import { describe, expect, test } from "vitest";
import type { Inspection } from "../api.ts";
import { createSession } from "../node/index.ts";
import { describeOperator } from "../plan/describe.ts";
import { renderMessage } from "./messages.ts";
import { PHASES } from "./phases.ts";

const TABLES = `
  CREATE TABLE big (k int, v int, tags array<string>);
  INSERT INTO big SELECT pos % 200, pos, array('a', 'b') FROM (SELECT posexplode(split(space(1999), ' '))) t;
  CREATE TABLE mid (k int, g int);
  INSERT INTO mid SELECT DISTINCT k, k % 4 FROM big;
  CREATE TABLE small (g int, name string);
  INSERT INTO small VALUES (0, 'a'), (1, 'b'), (2, 'c'), (3, 'd');
  CREATE TABLE days (v int) PARTITIONED BY (ds string);
  INSERT INTO days PARTITION (ds = 'mon') VALUES (1), (2);
  INSERT INTO days PARTITION (ds = 'tue') VALUES (3);
  CREATE TABLE vast AS SELECT k, v FROM big;
  ALTER TABLE vast SET TBLPROPERTIES ('numRows' = '100000000');`;

const SHUFFLE = "SET hive.auto.convert.join=false;";
const HINTS = `${SHUFFLE} SET hive.execution.engine=mr; SET hive.ignore.mapjoin.hint=false;`;

/** For each rule: scripts in which it fires, and scripts in which it must not. */
const CASES: Record<string, { fires: string[]; holds: string[] }> = {
  ConstantPropagate: {
    fires: ["SELECT k FROM big WHERE v > 10 * 5", "SELECT k FROM big WHERE 1 < 2", "SELECT k + 1 FROM big WHERE k = 4"],
    holds: ["SELECT rand() FROM small", "SELECT if(g > 9, assert_true(false), NULL) FROM small"],
  },
  PointLookupOptimizer: {
    fires: ["SET hive.optimize.point.lookup.min=3; SELECT v FROM big WHERE k = 1 OR 2 = k OR k = 7"],
    holds: ["SET hive.optimize.point.lookup.min=3; SELECT v FROM big WHERE k = 1 OR v = 2 OR k = 7"],
  },
  PredicatePushDown: {
    fires: [
      "SELECT v FROM big b JOIN mid m ON b.k = m.k WHERE g = 1 AND v < 9",
      "SELECT v FROM big b, mid m WHERE (b.k = m.k AND v < g) OR (b.k = m.k AND v > 9 * g)",
      "SELECT k, count(*) FROM big GROUP BY k HAVING k < 3 AND count(*) > 1",
      "SELECT * FROM (SELECT k FROM big UNION ALL SELECT g FROM small) u WHERE k = 1",
      "SELECT * FROM (SELECT k, rank() OVER (PARTITION BY k ORDER BY v) AS r FROM big) w WHERE k = 1",
      "SELECT * FROM (SELECT k, rank() OVER (ORDER BY v) AS r FROM big) w WHERE k = 1",
      "SELECT tag FROM big LATERAL VIEW explode(tags) t AS tag WHERE k = 1 AND tag = 'a'",
    ],
    holds: [
      "SELECT m.k FROM mid m LEFT JOIN small s ON m.k = s.g WHERE s.name IS NULL",
      "SELECT m.k FROM mid m LEFT JOIN small s ON m.k = s.g AND m.g = 1",
      "SELECT k, count(*) FROM big GROUP BY k WITH ROLLUP HAVING k IS NULL",
      "SELECT * FROM (SELECT k FROM big) t WHERE k > 1 AND rand() < 0.5",
    ],
  },
  OuterJoinSimplify: {
    fires: ["SELECT m.k FROM mid m FULL JOIN small s ON m.k = s.g WHERE s.name = 'a'"],
    holds: ["SELECT m.k FROM mid m LEFT JOIN small s ON m.k = s.g WHERE s.name = 'a' OR m.g = 1"],
  },
  PredicateTransitivePropagate: {
    fires: ["SELECT v FROM big b JOIN mid m ON b.k = m.k WHERE m.k < 5"],
    holds: ["SELECT v FROM big b LEFT JOIN mid m ON b.k = m.k AND m.k < 5"],
  },
  ImpliedFilter: {
    fires: ["SELECT v FROM big b JOIN mid m ON b.k = m.k WHERE (g = 1 AND v < 9) OR (g = 2 AND v > 1990)"],
    holds: ["SELECT v FROM big b JOIN mid m ON b.k = m.k WHERE g = 1 OR v < 9"],
  },
  PartitionPruner: {
    fires: ["SELECT v FROM days WHERE upper(ds) = 'TUE'"],
    holds: ["SELECT v FROM days WHERE ds = 'tue' OR v = 1"],
  },
  PartitionConditionRemover: {
    fires: ["SELECT v FROM days WHERE ds = 'mon' AND v = 1"],
    holds: ["SELECT v FROM days WHERE ds = 'tue' OR v = 1"],
  },
  StatsOptimizer: {
    fires: ["SELECT count(*) FROM vast"],
    holds: ["SELECT count(k) FROM big", "SELECT count(*) FROM big WHERE k = 1"],
  },
  MultiGroupBy: {
    fires: [
      `FROM big INSERT INTO mid SELECT k, max(v) GROUP BY k INSERT INTO small SELECT k, count(DISTINCT v) WHERE v < 9 GROUP BY k`,
    ],
    holds: [
      "FROM big INSERT INTO mid SELECT k, max(v) GROUP BY k INSERT INTO small SELECT v, count(*) GROUP BY v",
      "FROM vast INSERT INTO mid SELECT k, max(v) GROUP BY k INSERT INTO small SELECT k, count(*) GROUP BY k",
    ],
  },
  CountDistinctRewrite: {
    fires: ["SELECT count(DISTINCT k), avg(v) FROM big"],
    holds: ["SELECT count(DISTINCT k), count(DISTINCT v) FROM big", "SELECT count(DISTINCT v) FROM big GROUP BY k"],
  },
  JoinSplit: {
    fires: ["SELECT v FROM big b JOIN small s ON b.k = s.g FULL JOIN mid m ON b.k = m.k"],
    holds: ["SELECT v FROM big b JOIN small s ON b.k = s.g LEFT JOIN mid m ON b.k = m.k"],
  },
  SemiJoinReduction: {
    fires: ["SELECT name, n FROM small s JOIN (SELECT k, sum(v) AS n FROM vast GROUP BY k) t ON s.g = t.k"],
    holds: ["SELECT g, n FROM mid m JOIN (SELECT k, sum(v) AS n FROM vast GROUP BY k) t ON m.k = t.k"],
  },
  SharedWorkOptimizer: {
    fires: [
      `WITH t AS (SELECT k, sum(v) AS n, min(v) AS m FROM vast GROUP BY k) SELECT k FROM t WHERE n = (SELECT max(n) FROM t)`,
    ],
    holds: [
      "SELECT max(v) FROM vast WHERE k = 1 UNION ALL SELECT max(v) FROM vast WHERE k = 2",
      "WITH t AS (SELECT max(rand()) AS r FROM vast) SELECT * FROM t UNION ALL SELECT * FROM t",
    ],
  },
  CostBasedJoinOrder: {
    fires: [
      "SELECT v FROM big b JOIN mid m ON b.k = m.k JOIN small s ON m.g = s.g WHERE name = 'a'",
      "SELECT v FROM big b, small s, mid m WHERE b.k = m.k AND m.g = s.g",
    ],
    holds: ["SELECT v FROM big b LEFT JOIN mid m ON b.k = m.k LEFT JOIN small s ON m.g = s.g"],
  },
  ColumnPruner: {
    fires: ["SELECT k FROM (SELECT k, max(v) AS top FROM big GROUP BY k) t"],
    holds: ["SELECT * FROM small"],
  },
  MapJoinProcessor: {
    fires: [`${HINTS} SELECT /*+ MAPJOIN(m) */ name FROM small s JOIN mid m ON m.g = s.g`],
    holds: [`${HINTS} SELECT /*+ MAPJOIN(s) */ name FROM small s LEFT JOIN mid m ON m.g = s.g`],
  },
  ConvertJoinMapJoin: {
    fires: ["SELECT name FROM small s JOIN mid m ON m.g = s.g"],
    holds: [
      "SELECT name FROM small s FULL JOIN mid m ON m.g = s.g",
      "SET hive.auto.convert.join.noconditionaltask.size=10; SELECT name FROM small s JOIN mid m ON m.g = s.g",
    ],
  },
  JoinMerge: {
    fires: [`${SHUFFLE} SELECT v FROM big b, mid m, small s WHERE b.k = m.k AND m.k = s.g`],
    holds: [`${SHUFFLE} SELECT v FROM big b JOIN mid m ON b.k = m.k JOIN small s ON m.g = s.g`],
  },
  JoinReorder: {
    fires: [`${SHUFFLE} SELECT v FROM big b JOIN mid m ON b.k = m.k`],
    holds: [`${SHUFFLE} SELECT /*+ STREAMTABLE(m) */ v FROM big b JOIN mid m ON b.k = m.k`],
  },
  ReduceSinkDeDuplication: {
    fires: [
      "SELECT k, count(*) FROM (SELECT DISTINCT k, v FROM big) d GROUP BY k",
      "SELECT * FROM (SELECT k FROM mid CLUSTER BY k) t ORDER BY k DESC",
    ],
    holds: ["SELECT n, count(*) FROM (SELECT k, count(*) AS n FROM big GROUP BY k) d GROUP BY n"],
  },
  NonBlockingOpDeDup: {
    fires: ["SELECT w * 2 FROM (SELECT v + 1 AS w FROM big) t"],
    holds: ["SELECT w * w FROM (SELECT v + 1 AS w FROM big) t"],
  },
  IdentityProjectRemover: { fires: ["SELECT * FROM small"], holds: ["SELECT g FROM small WHERE name = 'a'"] },
  LimitPushdown: {
    fires: ["SELECT v FROM big ORDER BY v DESC LIMIT 2, 3"],
    holds: ["SELECT k FROM big GROUP BY k LIMIT 3"],
  },
  SamplingOptimizer: {
    fires: ["SELECT v FROM vast ORDER BY k DESC, v"],
    holds: ["SELECT v FROM vast ORDER BY k LIMIT 5", "SELECT v FROM big ORDER BY k"],
  },
  NullScanOptimizer: {
    fires: ["SELECT k FROM big WHERE 1 = 0", "SELECT k FROM big ORDER BY v LIMIT 0"],
    holds: ["SELECT k FROM big WHERE k < 0"],
  },
  SimpleFetchOptimizer: {
    fires: ["SELECT k + 1 FROM big WHERE v = 1"],
    holds: ["SET hive.fetch.task.conversion=minimal; SELECT k FROM big WHERE v = 1"],
  },
};

async function inspect(script: string): Promise<Inspection> {
  const session = await createSession({ workers: 0 });
  const { inspection } = await session.execute(`${TABLES} ${script}`);
  await session.close();
  return inspection!;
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
    const inspection = await inspect(script);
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
])("with %s, more bytes are shuffled", async (setting, script) => {
  const shuffled = async (sql: string) =>
    Object.values((await inspect(sql)).run!.shuffledBytes).reduce((sum, bytes) => sum + bytes, 0);
  expect(await shuffled(`SET ${setting}; ${script}`)).toBeGreaterThan(await shuffled(script));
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
