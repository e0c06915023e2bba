import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createSession } from "../../../node/index.ts";
import type { Session } from "../../../session/api.ts";
import { validatingPlans } from "../../../testing/valid-plans.ts";

validatingPlans();

let session: Session;
beforeAll(async () => {
  session = await createSession({ workers: 0 });
  await session.execute(`
    CREATE TABLE a (k int, v int, s string) SKEWED BY (k) ON (1, 4);
    INSERT INTO a VALUES (1, 1, 'x'), (1, 1, 'x'), (1, 2, 'y'), (2, NULL, 'x'), (3, 3, NULL), (NULL, 1, 'y'), (4, 2, '1');
    CREATE TABLE b (k int, v int, s string);
    INSERT INTO b VALUES (1, 2, 'x'), (2, 2, 'y'), (2, 3, 'y'), (5, 1, '1.0'), (NULL, NULL, NULL), (6, 4, '1');
    CREATE TABLE sales AS SELECT pos % 500 AS k, pos AS v FROM (SELECT posexplode(split(space(1999), ' '))) t;
    ALTER TABLE sales SET TBLPROPERTIES ('numRows' = '500000000', 'rawDataSize' = '50000000000');
    CREATE TABLE out1 (k int, n bigint);
    CREATE TABLE out2 (k int, n bigint)`);
});
afterAll(() => session.close());

const START = `RESET; SET mapreduce.job.maps=2; SET mapreduce.job.reduces=2; SET hive.auto.convert.join=false;
  SET glasshive.optimize.join.order=false;`;
/** Other tests check these steps. */
const COMMON = /^(push|columns|select|fold|notNull)\./;
const SPARK = "SET hive.execution.engine=spark;";
const MR = "SET hive.execution.engine=mr;";
const READ_BACK = "SELECT 1, * FROM out1 UNION ALL SELECT 2, * FROM out2";
const COUNTS = "(SELECT k, count(*) AS n FROM a GROUP BY k)";

/** Checks that each step gives the fast planner's rows. Gives the reasons, and the last plan's scans, joins and vertices. */
async function planned(script: string) {
  const readBack = script.includes("INSERT") ? READ_BACK : "";
  const rows = async (setting: string) =>
    (await session.execute(`${START} ${setting} ${script}; ${readBack}`)).lines().sort();
  const expected = await rows("SET glasshive.planner=fast;");
  const explained = script.replace(/[^;]*$/, "EXPLAIN $&");
  const { trace, staged } = (await session.execute(`${START} SET glasshive.planner=hive; ${explained}`)).inspection!;
  const steps = trace.steps.flatMap(({ reason }, i) => (COMMON.test(reason.key) ? [] : [i + 1]));
  for (const step of [0, ...steps, -1])
    expect(await rows(`SET glasshive.planner=hive; SET glasshive.optimize.last.step=${step};`), `step ${step}`).toEqual(
      expected,
    );
  const { operators } = staged.plan;
  return {
    reasons: [...trace.steps, ...trace.heldBack].map(({ reason }) => reason.key),
    scans: operators.filter((each) => each.kind === "TS" && each.source.kind === "table").length,
    joins: operators.flatMap((each) => ("steps" in each ? each.steps.map(({ kind }) => kind).join("+") : [])).join(" "),
    vertices: staged.stages.flatMap(({ vertices }) => vertices).length,
  };
}

describe("a subquery becomes Hive's joins", () => {
  test.each([
    ["SELECT * FROM a WHERE k IN (SELECT k FROM b)", "semi"],
    ["SELECT * FROM a WHERE v IN (SELECT s FROM b)", "semi"],
    ["SELECT * FROM a WHERE k IN (SELECT k FROM b) AND v IN (SELECT v FROM b)", "inner semi"],
    ["SELECT * FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k AND b.v <> a.v)", "semi"],
    ["SELECT * FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k + 1 = a.k)", "inner semi"],
    ["SELECT * FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.v > a.v)", "left"],
    ["SELECT k, EXISTS (SELECT 1 FROM b WHERE b.v > a.v) FROM a", "inner left"],
    ["SELECT * FROM a WHERE k NOT IN (SELECT k FROM b WHERE k > 1)", "inner left"],
    ["SELECT k, v + 1 IN (SELECT v FROM b WHERE b.k = a.k) FROM a", "left inner left"],
    ["SELECT k, (SELECT v FROM b WHERE k = 5) FROM a", "inner left"],
    ["SELECT k, (SELECT max(v) FROM b WHERE b.k = a.k GROUP BY k) FROM a", "left+left"],
  ])("%s", async (sql, joins) => expect(await planned(sql)).toMatchObject({ joins }));

  test("a scalar one with two rows is an error", async () => {
    const run = session.execute(`${START} SET glasshive.planner=hive; SELECT (SELECT v FROM b WHERE b.k = a.k) FROM a`);
    await expect(run).rejects.toThrow("more than one row");
  });
});

test.each([
  ["SELECT k FROM a UNION SELECT k FROM b UNION SELECT v FROM b", 5],
  ["SELECT k FROM a EXCEPT ALL SELECT k FROM b EXCEPT ALL SELECT v FROM b", 9],
  ["SELECT k FROM a INTERSECT (SELECT k FROM b INTERSECT ALL SELECT v FROM b)", 7],
  ["SELECT k FROM a INTERSECT (SELECT k FROM b INTERSECT SELECT double(v) FROM b)", 8],
])("%s takes %i vertices", async (sql, vertices) => expect(await planned(sql)).toMatchObject({ vertices }));

test.each<[reason: string, script: string, shape: object]>([
  ["sharing.scan", "SELECT * FROM a x JOIN (SELECT k, max(v), min(s) FROM a GROUP BY k) y ON x.v = y.k", { scans: 1 }],
  ["sharing.reducer", `SELECT * FROM ${COUNTS} x JOIN b ON x.k = b.k JOIN ${COUNTS} y ON b.v = y.k`, { vertices: 5 }],
  ["sharing.held.edges", "SELECT * FROM a x JOIN a y ON x.k = y.v", { scans: 2 }],
  ["sharing.held.columns", "SELECT x.s FROM a x JOIN (SELECT max(v) AS v FROM a) y ON x.k = y.v", { scans: 2 }],
  ["sharing.held.union", "SELECT k FROM a UNION ALL SELECT max(k) FROM a", { scans: 2 }],
  ["sharing.held.cycle", "SET hive.auto.convert.join=true; SELECT k, (SELECT max(k) FROM a) FROM a", { scans: 2 }],
  [
    "spark.combined",
    `${SPARK} SELECT * FROM ${COUNTS} x FULL JOIN b ON x.k = b.k FULL JOIN ${COUNTS} y ON b.v = y.n`,
    { scans: 2 },
  ],
  [
    "spark.combinedUnion",
    `${SPARK} SELECT k, count(*) FROM (SELECT k FROM a UNION ALL SELECT k FROM a) u GROUP BY k`,
    { scans: 1 },
  ],
  [
    "spark.split",
    `${SPARK} FROM ${COUNTS} x INSERT OVERWRITE TABLE out1 SELECT n, count(*) GROUP BY n
      INSERT OVERWRITE TABLE out2 SELECT k % 2, sum(n) GROUP BY k % 2`,
    { scans: 1, vertices: 5 },
  ],
  ["semiJoin.ungrouped", "SELECT * FROM a LEFT SEMI JOIN (SELECT DISTINCT k FROM b) y ON a.k = y.k", { vertices: 3 }],
  ["semiJoin.removed", "SELECT a.v FROM a LEFT JOIN (SELECT DISTINCT k FROM b) y ON a.k = y.k", { joins: "" }],
  ["distinct.expanded", "SELECT k, count(DISTINCT v), sum(DISTINCT v) FROM a GROUP BY k", { vertices: 2 }],
  ["shuffle.totalled", "SELECT count(n) FROM (SELECT max(v) AS n FROM a WHERE k > 9) t", { vertices: 2 }],
  ["union.pruned", "SELECT * FROM (SELECT k, 1 AS t FROM a UNION ALL SELECT k, 2 FROM b) u WHERE t = 2", { scans: 1 }],
  [
    "join.merged",
    "SELECT * FROM a JOIN b ON a.k = b.k AND a.v = b.v LEFT JOIN b c ON a.v = c.k AND a.k = c.v",
    { joins: "inner+left" },
  ],
  ["join.merged", `${MR} SELECT a.k, b.v, c.s FROM a, b, b c`, { joins: "inner+inner" }],
  [
    "skew.declared",
    `${MR} SET hive.optimize.skewjoin.compiletime=true; SELECT * FROM a FULL JOIN b ON a.k = b.k`,
    { joins: "full full" },
  ],
  ["bloom.added", "SELECT * FROM sales JOIN b ON sales.k = b.k", { joins: "semi inner", vertices: 4 }],
  [
    "bloom.added",
    "SELECT * FROM b LEFT JOIN (SELECT k, sum(v) FROM sales GROUP BY k) t ON t.k = b.k",
    { joins: "semi left" },
  ],
  ["bloom.held.gain", "SELECT count(*) FROM sales x JOIN sales y ON x.k = y.v", { joins: "inner" }],
])("%s: %s", async (reason, script, shape) =>
  expect(await planned(script)).toMatchObject({ ...shape, reasons: expect.arrayContaining([reason]) }),
);

test("a Bloom filter is printed as Hive's filter, and spares the shuffle", async () => {
  const result = await session.execute(`${START} EXPLAIN ANALYZE SELECT * FROM sales JOIN b ON sales.k = b.k`);
  const { staged, run } = result.inspection!;
  const filter = staged.plan.operators.find(({ kind }) => kind === "MAPJOIN")!;
  expect(run!.rows[filter.id]).toBe(16);
  expect(staged.estimates![filter.id]).toEqual(staged.estimates![filter.inputs[0]]);
  expect(result.lines().join("\n")).toMatch(/Filter Operator\s+predicate: .*in_bloom_filter\(k, k_bloom_filter\)/);
});

test.each([
  ["SELECT k FROM a WHERE k IN (SELECT k FROM b)", "values"],
  ["SELECT k FROM a WHERE EXISTS (SELECT 1 FROM b WHERE b.k = a.k)", "semi"],
  ["SELECT k FROM a WHERE NOT EXISTS (SELECT 1 FROM b WHERE b.k = a.k)", "exists"],
  ["SELECT k FROM a WHERE k NOT IN (SELECT k FROM b)", "in"],
  ["SELECT k FROM a WHERE k > (SELECT min(k) FROM b)", "oneRow"],
  ["SELECT k FROM a WHERE k > (SELECT k FROM b WHERE v = 4)", "scalar"],
  ["SELECT k FROM a WHERE v > (SELECT min(v) FROM b WHERE b.k = a.k)", "aggregate"],
  ["SELECT k FROM a UNION SELECT k FROM b", "union"],
  ["SELECT k FROM a INTERSECT SELECT k FROM b", "intersect"],
  ["SELECT k FROM a EXCEPT SELECT k FROM b", "except"],
])("the first plan says why it has its shape: %s", async (sql, key) => {
  const result = await session.execute(`RESET; SET glasshive.planner=hive; EXPLAIN STEPS ${sql}`);
  const { initial, shapings } = result.inspection!.trace;
  expect(shapings!.map(({ reason }) => reason.key)).toEqual([`shaping.${key}`]);
  expect(initial.operators.map(({ id }) => id)).toContain(shapings![0].operators[0]);
  expect(result.lines()[0]).toBe("BEFORE THE FIRST STEP:");
});

test.each([
  ["", "SELECT x AS p, y AS q FROM (SELECT k AS x, k AS y FROM a) t GROUP BY CUBE(x, y)"],
  ["SET hive.map.aggr=false;", `SELECT n AS p, count(*) AS q FROM ${COUNTS} t GROUP BY n`],
  [
    "SET hive.map.aggr=false;",
    "SELECT m AS p, max(k) AS q FROM (SELECT k, v, max(k) AS m FROM a GROUP BY k, v) t GROUP BY m",
  ],
])("work that is done once keeps apart the columns that only look alike: %s %s", async (setting, twice) => {
  for (const query of [
    "SELECT * FROM w UNION ALL SELECT * FROM w",
    "SELECT p, count(*) FROM (SELECT p FROM w UNION ALL SELECT q AS p FROM w) u GROUP BY p",
  ]) {
    const { reasons } = await planned(`${SPARK} ${setting} WITH w AS (${twice}) ${query}`);
    expect(reasons).toContain("spark.combined");
    await planned(`${setting} WITH w AS (${twice}) ${query}`);
  }
});

test.each(["hive", "fast"])("under %s, a padded key still matches NULL by <=> in the next join", async (planner) => {
  const from = "FROM (SELECT b.k FROM a LEFT JOIN b ON a.k <=> b.k) t JOIN b c ON t.k <=> c.k";
  const result = await session.execute(`${START} SET glasshive.planner=${planner}; SELECT count(*) ${from}`);
  expect(result.lines()).toEqual(["10"]);
});
