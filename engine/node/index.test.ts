import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

// Threads cannot start from TypeScript sources, so these tests use the build.
const entry = new URL("../dist/node/index.js", import.meta.url).href;
const { createSession } = (await import(entry)) as typeof import("./index.ts");

async function open() {
  const cwd = mkdtempSync(join(tmpdir(), "glasshive-"));
  const session = await createSession({ workers: 2, cwd });
  onTestFinished(() => session.close().then(() => rmSync(cwd, { recursive: true })));
  return { session, cwd };
}

test("cancelling a write on worker threads changes nothing, and the next query works", async () => {
  const { session } = await open();
  await session.loadSamples();
  await session.execute("CREATE TABLE t AS SELECT 1L AS n");
  const endless = "SELECT count(*) FROM orders a, orders b, orders c WHERE a.id + b.id > c.id";
  const signal = AbortSignal.timeout(500);
  await expect(session.execute(`INSERT OVERWRITE TABLE t ${endless}`, { signal })).rejects.toMatchObject({
    name: "TimeoutError",
  });
  expect((await session.execute("SELECT sum(n) FROM t")).lines()).toEqual(["1"]);
});

test("a table keeps its rows when it is altered after its file has gone", async () => {
  const { session, cwd } = await open();
  writeFileSync(join(cwd, "n.txt"), "7\n");
  await session.execute("CREATE TABLE t (n int); LOAD DATA LOCAL INPATH 'n.txt' INTO TABLE t");
  rmSync(join(cwd, "n.txt"));
  const { warnings } = await session.execute("ALTER TABLE t CHANGE n n double");
  expect(warnings[0].message).toContain("could not be read again");
  expect((await session.execute("SELECT * FROM t")).lines()).toEqual(["7.0"]);
});

test("a session that was never closed lets its process end", () => {
  const program = `
    const session = await (await import(${JSON.stringify(entry)})).createSession({ workers: 2 });
    await session.loadSamples();
    console.log((await session.execute("SELECT min(id) FROM (SELECT DISTINCT id FROM orders) o")).rowCount);`;
  const options = { encoding: "utf8", timeout: 50_000 } as const;
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", program], options)).toMatchObject({
    stdout: "1\n",
    status: 0,
  });
});
