import { afterEach, expect, test, vi } from "vitest";
// Worker threads cannot start from TypeScript, so these run on the built engine.
import { nodeHost } from "../../dist/node/host.js";
import { openSession } from "../../dist/session.js";
import { DRILLS, SET_UP } from "./drills.ts";

let session;
/** The calls that the workers have been sent, with the slot of each. */
let calls;

async function open(settings = {}) {
  const host = nodeHost(process.cwd());
  let slots = 0;
  calls = [];
  const spawnWorker = async () => {
    const [handle, slot] = [await host.spawnWorker(), slots++];
    const post = handle.endpoint.postMessage.bind(handle.endpoint);
    handle.endpoint.postMessage = (message, transfers) => {
      calls.push({ slot, name: message.path?.[0], request: message.argumentList?.[0]?.value });
      post(message, transfers);
    };
    return handle;
  };
  session = await openSession({ ...host, idles: true, spawnWorker }, { workers: 2, settings });
  await session.execute("CREATE TABLE visits (n int, page string, visitor bigint)");
}

async function load(first, count) {
  const line = (n) =>
    `${n}\x01page ${(n * 7919) % 40_000}\x01${n % 9 ? 2n ** 60n + BigInt((n * 31) % 30_011) : "\\N"}\n`;
  session.addFile("visits.txt", new Blob([Array.from({ length: count }, (_, i) => line(first + i)).join("")]));
  await session.execute("LOAD DATA LOCAL INPATH 'visits.txt' INTO TABLE visits");
}

const sent = (name) => calls.filter((call) => call.name === name);
const lines = async (sql) => (await session.execute(sql)).lines();

afterEach(() => session.close());

test("every drill runs", async () => {
  session = await openSession(nodeHost(process.cwd()), { workers: 0 });
  for (const sql of [...SET_UP, ...DRILLS]) expect((await session.execute(sql)).warnings).toEqual([]);
  expect(await lines("SELECT count(*) FROM facts")).toEqual([String(112 * 1024)]);
}, 60_000);

test("warming up changes neither the session nor any row or its place, and a call need not wait for it", async () => {
  await open();
  await load(0, 400_000);
  const queries = [
    "SELECT page, count(*), sum(n / 7) FROM visits GROUP BY page",
    "SELECT visitor, min(n) FROM visits WHERE n % 4 > 0 GROUP BY visitor",
  ];
  const before = [await lines(queries[0]), await lines(queries[1])];
  expect(before.map(({ length }) => length)).toEqual([40_000, 30_012]);
  const seen = vi.fn();
  session.insight.watch(seen);
  calls.length = 0;
  await vi.waitFor(() => expect(new Set(sent("run").map(({ slot }) => slot)).size).toBe(2), 30_000);
  expect(sent("numberValues")).toHaveLength(4);
  expect(seen).not.toHaveBeenCalled();

  expect([await lines(queries[0]), await lines(queries[1])]).toEqual(before);
  expect(sent("run").length).toBeLessThan(DRILLS.length);
  expect(await lines("SHOW TABLES")).toEqual(["visits"]);
}, 60_000);

test("a table that was loaded in pieces is shared evenly, and sent before a query asks for it", async () => {
  await open();
  for (let piece = 0; piece < 4; piece++) await load(piece * 150_000, 150_000);
  await vi.waitFor(() => expect(sent("numberValues")).not.toEqual([]), 30_000);
  calls.length = 0;
  await session.execute("SELECT max(n), max(page) FROM visits");
  const scans = sent("run").filter(({ request }) => request.task.input.pieces?.[0].columns.length === 2);
  expect(
    scans
      .slice(-4)
      .map(({ slot, request }) => [slot, request.cache.add.length])
      .sort(),
  ).toEqual([
    [0, 0],
    [0, 0],
    [1, 0],
    [1, 0],
  ]);
}, 60_000);

test("nothing is done between calls if the setting is off", async () => {
  await open({ "glasshive.warm.up": "false" });
  await load(0, 300_000);
  calls.length = 0;
  await new Promise((resolve) => setTimeout(resolve, 700));
  expect(calls).toEqual([]);
});
