import { expect, test } from "vitest";
import { createSession } from "../node/index.ts";

const TABLES = `
  CREATE TABLE t (k int, v int);
  INSERT INTO t VALUES (1, 10), (2, 20), (2, 30), (3, 40);
  CREATE TABLE names (k int, name string);
  INSERT INTO names VALUES (1, 'a'), (2, 'b');
  CREATE TABLE out1 (k int, n bigint);
  CREATE TABLE out2 (k int, n bigint);`;

const REPORT = "SELECT name, sum(v) AS total FROM t JOIN names n ON t.k = n.k GROUP BY name ORDER BY total";

async function execute(script: string) {
  const session = await createSession({ workers: 0 });
  return session.execute(`${TABLES} ${script}`).finally(() => session.close());
}

test.each(["mr", "tez", "spark"])("EXPLAIN on %s", async (engine) => {
  const result = await execute(`SET hive.execution.engine=${engine}; EXPLAIN ${REPORT}`);
  expect(result.lines().join("\n")).toMatchSnapshot();
});

test.each([
  ["SELECT k FROM t UNION ALL SELECT k FROM names", ["map map"]],
  ["SELECT max(k) FROM t UNION ALL SELECT k FROM names", ["map reduce", "map map"]],
  [
    "FROM t INSERT INTO out1 SELECT k, count(*) GROUP BY k INSERT INTO out2 SELECT v, count(*) GROUP BY v",
    ["map reduce", "map reduce"],
  ],
])("on mr, a job has one shuffle at most: %s", async (sql, jobs) => {
  const { inspection } = await execute(`SET hive.execution.engine=mr; ${sql}`);
  const stages = inspection!.staged.stages.filter(({ title }) => title === "Map Reduce");
  expect(stages.map(({ vertices }) => vertices.map(({ kind }) => kind).join(" "))).toEqual(jobs);
});

test.each([
  ["", [1, 1, 1, 1]],
  ["SET mapred.reduce.tasks=5;", [5, 5, 5, 1]],
  ["SET hive.exec.reducers.bytes.per.reducer=1; SET hive.exec.reducers.max=3;", [3, 3, 3, 1]],
])("reducer counts after '%s'", async (settings, counts) => {
  const { inspection } = await execute(`SET hive.auto.convert.join=false; ${settings} ${REPORT}`);
  expect(inspection!.staged.plan.operators.flatMap((sink) => (sink.kind === "RS" ? [sink.reducers] : []))).toEqual(
    counts,
  );
});

test("an absurd number of reducers is refused", async () => {
  await expect(execute(`SET mapreduce.job.reduces=1000000; ${REPORT}`)).rejects.toThrow("1009 at most");
});

test("EXPLAIN stays short with many lateral views", async () => {
  const views = Array.from({ length: 40 }, (_, i) => `LATERAL VIEW explode(array(k)) t${i} AS e${i}`);
  expect((await execute(`EXPLAIN SELECT e0 FROM t ${views.join(" ")}`)).rowCount).toBeLessThan(1000);
});
