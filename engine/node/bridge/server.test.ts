import { spawn } from "node:child_process";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { mockServer } from "../../testing/cluster/mock-server.ts";
import { parseDestination } from "./destination.ts";
import { serve } from "./server.ts";

const mock = await mockServer((sql) => (sql.startsWith("SELECT") ? { columns: ["a"], rows: [["1"], [null]] } : {}), {
  password: "s3cret",
});
const jdbc = `jdbc:hive2://127.0.0.1:${mock.port}`;
const info = { address: "here", product: "Mock Hive", version: "3.1", database: "default" };
const cluster = { destination: { ...parseDestination(jdbc), password: "s3cret" }, info };
const served = await serve({ site: "public", port: 0, cluster });
const { origin, host, hash } = new URL(served.url);
const own = { origin, authorization: `Bearer ${hash.replace("#bridge=", "")}` };
afterAll(() => served.close().then(() => mock.close()));

async function send(path: string, headers: Record<string, string>, body?: unknown) {
  const sent = request(origin + path, { method: body ? "POST" : "GET", headers }).end(JSON.stringify(body));
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  return { status: response.statusCode, body: await text(response) };
}

test("answers its own page, and tells it no password", async () => {
  expect(await send("/bridge", own, { call: "info" })).toEqual({ status: 200, body: JSON.stringify({ value: info }) });
  expect((await send("/icon.svg", {})).status).toBe(200);
  expect((await send("/bridge", own, { call: "start" })).status).toBe(400);
});

test.each([
  ["no token", { origin }],
  ["another run's token", { ...own, authorization: `Bearer ${"a".repeat(43)}` }],
  ["no origin", { authorization: own.authorization }],
  ["another origin", { ...own, origin: "http://127.0.0.1:1" }],
  [
    "another host",
    { ...own, host: host.replace("127.0.0.1", "site.test"), origin: origin.replace("127.0.0.1", "site.test") },
  ],
])("refuses a call with %s", async (_, headers) => {
  expect((await send("/bridge", headers, { call: "open" })).status).toBe(403);
});

test("serves files only from the site, and only under its own name", async () => {
  expect((await send("/icon.svg", { host: "site.test" })).status).toBe(403);
  expect((await send("/..%2fpackage.json", {})).status).toBe(404);
});

async function glasshive(...args: string[]) {
  const env = { ...process.env, GLASSHIVE_PASSWORD: "s3cret" };
  const child = spawn(process.execPath, ["engine/dist/node/cli.js", "--connect", jdbc, "-S", ...args], { env });
  const [out, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { out, errors, code: code as number };
}

test("the command line prints the cluster's rows in any format", async () => {
  expect(await glasshive("--outputformat=csv2", "-e", "USE x; SELECT 1")).toMatchObject({
    out: "a\n1\nNULL\n",
    code: 0,
  });
});

test("the command line sends nothing of a script with a TypeScript function", async () => {
  const script = "DROP TABLE t; ADD FILE stats.ts; CREATE TEMPORARY FUNCTION mean AS 'stats.mean'";
  const { errors, code } = await glasshive("-e", script);
  expect([errors, code]).toEqual([expect.stringContaining("The function mean is written in TypeScript"), 1]);
  expect(mock.seen).not.toContain("DROP TABLE t");
});
