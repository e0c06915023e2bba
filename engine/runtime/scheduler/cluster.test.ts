import { afterEach, beforeEach, expect, test, vi } from "vitest";
// Worker threads cannot start from TypeScript, so these run on the built engine.
import { nodeHost } from "../../dist/node/host.js";
import { openSession } from "../../dist/session.js";

let session;
let workers;
const lines = async (sql, options) => (await session.execute(sql, options)).lines();

beforeEach(async () => {
  const host = nodeHost(process.cwd());
  workers = [];
  const spawnWorker = async () => workers[workers.push(await host.spawnWorker()) - 1];
  session = await openSession({ ...host, spawnWorker }, { workers: 2 });
  await session.loadSamples();
  await session.execute("SET mapreduce.job.maps=4; SET mapreduce.job.reduces=3");
});
afterEach(() => session.close());

test("tasks are spread over the workers, and partials cross between them", async () => {
  const result = await session.execute("SELECT status, avg(total), collect_set(quantity) FROM orders GROUP BY status");
  const { tasks } = result.inspection.run;
  expect(tasks.map((task) => task.vertex).sort()).toEqual([...Array(4).fill("Map 1"), ...Array(3).fill("Reducer 2")]);
  expect(new Set(tasks.map((task) => task.worker)).size).toBe(2);
  await session.execute("SET mapreduce.job.maps=1; SET mapreduce.job.reduces=1");
  const alone = await lines("SELECT status, avg(total), collect_set(quantity) FROM orders GROUP BY status");
  expect(result.lines().sort()).toEqual(alone.sort());
});

test("the tasks of a lost worker run again, with the same rows", async () => {
  const sql =
    "SELECT a.status, count(*) FROM orders a JOIN orders b ON a.quantity = b.quantity GROUP BY a.status ORDER BY 1";
  const expected = await lines(sql);
  let isKilled = false;
  const onProgress = () => {
    if (!isKilled) for (const worker of workers) worker.terminate();
    isKilled = true;
  };
  const result = await session.execute(sql, { onProgress });
  expect(result.lines()).toEqual(expected);
  expect(result.inspection.run.tasks.some((task) => task.attempts > 1)).toBe(true);
});

test.each([
  ["pauses between batches", "SELECT count(*) FROM orders a, orders b, orders c WHERE a.id + b.id + c.id < 0"],
  ["is stuck in one call", `SELECT '${"a".repeat(600)}!' RLIKE 'a*a*a*a*a*(?=b)'`],
])("after cancelling a task that %s, the next query works", async (_, sql) => {
  await expect(session.execute(sql, { signal: AbortSignal.timeout(500) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  expect(await lines("SELECT count(DISTINCT status) > 1 FROM orders")).toEqual(["true"]);
});

test("a runaway cross join fails on the budget, names its operator and writes nothing", async () => {
  await session.execute("SET glasshive.memory.budget=50000000; CREATE TABLE kept AS SELECT 1 AS id");
  const insert = "INSERT OVERWRITE TABLE kept SELECT a.id + b.id + c.id FROM orders a, orders b, orders c";
  await expect(session.execute(insert)).rejects.toThrow(
    /memory budget of 50 MB in FS_\d+.*JOIN_\d+ .* is a cross product/,
  );
  expect(await lines("SELECT * FROM kept")).toEqual(["1"]);
});

test("a closed session releases its workers' proxies, which would otherwise keep its tables in memory", async () => {
  await lines("SELECT status, count(*) FROM orders GROUP BY status");
  const posts = workers.map(({ endpoint }) => vi.spyOn(endpoint, "postMessage"));
  await session.close();
  await vi.waitFor(() => expect(posts.map((post) => post.mock.lastCall?.[0].type)).toEqual(["RELEASE", "RELEASE"]));
});

test("a task's error keeps its place in the text", async () => {
  const sql = "SELECT id DIV (quantity - quantity) FROM orders";
  const error = await session.execute(sql).catch((thrown) => thrown);
  expect([error.name, sql.slice(error.span.start, error.span.end)]).toEqual([
    "QueryError",
    "id DIV (quantity - quantity)",
  ]);
});

test("a job in local mode runs on the first worker, wherever its blocks are kept", async () => {
  await session.execute("RESET; CREATE TABLE wide AS SELECT a.id FROM orders a JOIN orders b ON b.id <= 60");
  const { inspection } = await session.execute(`SET hive.execution.engine=mr; SET hive.exec.mode.local.auto=true;
    SET hive.exec.mode.local.auto.input.files.max=100; SELECT sum(id) FROM wide`);
  expect(inspection.run.tasks.length).toBeGreaterThan(2);
  expect(inspection.run.tasks.filter(({ worker }) => worker !== 0)).toEqual([]);
});
