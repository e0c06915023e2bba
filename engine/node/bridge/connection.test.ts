import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { readAll } from "../../remote/cursor.ts";
import { openCursor } from "../../remote/index.ts";
import { type MockAnswer, mockServer } from "../../testing/cluster/mock-server.ts";
import { httpGateway, type Listening, relay, selfSigned } from "../../testing/cluster/proxies.ts";
import { HiveConnection } from "./connection.ts";
import { parseDestination } from "./destination.ts";

const ROWS = Array.from({ length: 20_000 }, (_, row) => [`${row}`, row % 9 ? "蜂" : null]);
const ANSWERS: Record<string, MockAnswer> = {
  rows: { columns: ["a", "a"], rows: ROWS },
  slow: { running: true },
  bad: { error: "No such table\n\tat org.Thing.run(Thing.java:1)\n\t... 3 more" },
};
const answer = (sql: string) => ANSWERS[sql] ?? {};

const pem = selfSigned();
const folder = mkdtempSync(join(tmpdir(), "glasshive-"));
const trusted = `;ssl=true;sslTrustStore=${join(folder, "ca.pem")}`;
writeFileSync(join(folder, "ca.pem"), pem);
afterAll(() => rmSync(folder, { recursive: true }));

async function started<Server extends Listening>(starting: Promise<Server>) {
  const server = await starting;
  onTestFinished(() => server.close());
  return { ...server, host: "127.0.0.1" };
}

function connect({ port }: Listening, options = "", password = "s3cret") {
  const connection = new HiveConnection({ ...parseDestination(`jdbc:hive2://127.0.0.1:${port}/${options}`), password });
  onTestFinished(() => connection.close());
  return connection;
}

describe.each([
  ["PLAIN", "", relay],
  ["NOSASL", ";auth=noSasl", relay],
  ["TLS", trusted, relay],
  ["HTTP", ";transportMode=http", httpGateway],
  ["HTTPS", `;transportMode=http;httpPath=cliservice${trusted}`, httpGateway],
])("%s", (name, options, front) => {
  async function open() {
    const mock = await started(mockServer(answer, { password: "s3cret", sasl: name !== "NOSASL" }));
    const proxy = await started(front(mock, options.includes("ssl") ? pem : undefined));
    return { mock, proxy, connection: connect(proxy, options) };
  }

  test("gives rows, errors and progress, and cancels", async () => {
    const { mock, connection } = await open();
    expect((await readAll(connection, "rows")).rows).toEqual(ROWS);
    await expect(readAll(connection, "bad")).rejects.toMatchObject({ name: "QueryError", message: "No such table" });
    const work = new AbortController();
    const slow = openCursor(connection, "slow", { signal: work.signal, onPoll: (done) => done && work.abort(done) });
    await expect(slow).rejects.toBe(0.25);
    expect(mock.seen.at(-1)).toBe("CancelOperation");
  });

  test("fails a statement whose server dies", async () => {
    const { proxy, connection } = await open();
    await expect(openCursor(connection, "slow", { onPoll: (done) => done && proxy.close() })).rejects.toThrow(
      /was lost/,
    );
  });

  test.skipIf(name === "NOSASL")("tells of a wrong password without repeating it", async () => {
    const refused = connect((await open()).proxy, options, "wr0ng").info();
    await expect(refused).rejects.toThrow(/^Could not connect(?!.*wr0ng).*(?:Authentication|401)/);
  });

  test.runIf(options.includes("ssl"))("refuses a certificate that it does not trust", async () => {
    const { proxy } = await open();
    await expect(connect(proxy, options.replace(/;sslTrustStore.*/, "")).info()).rejects.toThrow(/self.signed/);
  });
});

test("a session that was lost while idle is reported before anything runs in a new one", async () => {
  const mock = await started(mockServer(answer));
  const connection = connect(mock);
  await readAll(connection, "USE scratch");
  mock.cut();
  await expect(readAll(connection, "DROP TABLE t")).rejects.toThrow(/was lost.*SET and USE/);
  await readAll(connection, "again");
  expect(mock.seen).toEqual(["USE scratch", "again"]);
});

test.each([";auth=noSasl", ";transportMode=http", ";ssl=true"])("%s against a PLAIN server fails", async (options) => {
  await expect(connect(await started(mockServer(answer)), options).info()).rejects.toThrow(/Check that auth/);
});

test("a URL gives the server, database, settings and variables", () => {
  expect(parseDestination("jdbc:hive2://[::1]/sales;user=etl;SSL=TRUE?a.b=x=y;c=2#day=mon")).toEqual({
    host: "::1",
    port: 10_000,
    database: "sales",
    user: "etl",
    usesSasl: true,
    tls: {},
    settings: { "a.b": "x=y", c: "2", "hivevar:day": "mon" },
  });
});

test.each([
  ["jdbc:hive2://h:1/db;principal=hive/_HOST@REALM", /^Kerberos is not supported/],
  ["jdbc:hive2://h:1/db;auth=KERBEROS", /^Kerberos is not supported/],
  ["jdbc:hive2://h:1/db;user=u;password=s3cret", /^A password does not belong(?!.*s3cret)/],
  ["jdbc:hive2://u:s3cret@h:1/db", /^A password does not belong(?!.*s3cret)/],
  ["jdbc:hive2://a:1,b:1/;serviceDiscoveryMode=zooKeeper", /ZooKeeper/],
  ["jdbc:hive2://h:1/;ssl=yes", /ssl must be one of/],
  ["jdbc:hive2://h:1/;tls=true", /'tls' is not supported/],
  ["jdbc:hive2://h:70000", /looks like/],
  ["h:10000", /looks like/],
])("%s is refused", (url, message) => {
  expect(() => parseDestination(url)).toThrow(message);
});
