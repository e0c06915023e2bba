import { createRequire } from "node:module";
import { describe, expect, test } from "vitest";
import { createSession } from "../../node/index.ts";
import { Random } from "../../samples/random.ts";
import { Queries } from "./queries.ts";
import { tableScript } from "./tables.ts";

const require = createRequire(import.meta.url);
const duckdb = require("@duckdb/duckdb-wasm/blocking");
const mainModule = require.resolve("@duckdb/duckdb-wasm/dist/duckdb-eh.wasm");
const database = await duckdb.createDuckDB(
  { mvp: { mainModule }, eh: { mainModule } },
  new duckdb.VoidLogger(),
  duckdb.NODE_RUNTIME,
);
await database.instantiate();
const peer = database.connect();

const MANY_TASKS = { "mapreduce.job.maps": "3", "mapreduce.job.reduces": "3" };
const CLUSTERS = {
  defaults: {},
  "mr, many tasks": { ...MANY_TASKS, "hive.execution.engine": "mr", "hive.auto.convert.join": "false" },
  "mr, map joins": { ...MANY_TASKS, "hive.execution.engine": "mr", "hive.cbo.enable": "false" },
  "spark, skewed": { ...MANY_TASKS, "hive.execution.engine": "spark", "hive.groupby.skewindata": "true" },
  "tez, no map aggregation": { ...MANY_TASKS, "hive.map.aggr": "false", "hive.auto.convert.join": "false" },
  "rules off": {
    "hive.optimize.ppd": "false",
    "hive.optimize.constant.propagation": "false",
    "hive.cbo.enable": "false",
  },
};

/** What Hive, too, refuses under some of those settings. */
const REFUSED = /hive\.groupby\.skewindata|hive\.map\.aggr/;

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const FIRST_SEED = Number(process.env.SEED ?? 1);

/** The two print a number's trailing zeros differently. */
const plain = (cell) => (cell === null ? "NULL" : cell.replace(/^(-?\d+\.\d*?)0*$/, "$1").replace(/\.$/, ""));
const arrange = (rows, isOrdered) =>
  rows.map((cells) => cells.map(plain).join("|"))[isOrdered ? "slice" : "toSorted"]();

describe("random queries give DuckDB's rows", () => {
  test.each(Array.from({ length: ROUNDS }, (_, i) => FIRST_SEED + i))("with seed %i", async (seed) => {
    const random = new Random(seed);
    const script = tableScript(random);
    peer.query(`CREATE SCHEMA s${seed}; USE s${seed}; ${script.join(";")}`);
    const sessions = await Promise.all(
      Object.values(CLUSTERS).map((settings) => createSession({ workers: 0, settings })),
    );
    for (const session of sessions) await session.execute(script.join(";"));

    const queries = new Queries(random);
    for (let round = 0; round < 50; round++) {
      const { sql, isOrdered } = queries.next();
      const answer = peer.query(`SELECT CAST(COLUMNS(*) AS VARCHAR) FROM (${sql})`);
      const expected = arrange(
        answer.toArray().map((row) => row.toArray()),
        isOrdered,
      );
      for (const [position, name] of Object.keys(CLUSTERS).entries()) {
        const result = await sessions[position].execute(sql).catch((error) => error);
        if (result.name === "QueryError" && REFUSED.test(result.message)) continue;
        const actual = result instanceof Error ? result.stack : arrange(result.cells(0, result.rowCount), isOrdered);
        expect(actual, `${name}: ${sql}`).toEqual(expected);
      }
    }
  });
});
