import { beforeAll, describe, expect, test } from "vitest";
import { withRuleTables } from "../../testing/rule-cases.ts";

const { execute, inspect } = withRuleTables();
const rowsOf = async (sql) => (await execute(sql)).rows().map(String).sort();

describe("on rows enough for the quick ways", () => {
  beforeAll(async () => {
    await execute(`CREATE TABLE lines AS SELECT n, if(n % 97 = 0, NULL, n DIV 1000 + 1) AS day, n DIV 6 AS ticket,
        concat('c', n DIV 6 % 4000) AS customer, if(n % 11 = 0, NULL, n % 3) AS kind
      FROM (SELECT posexplode(split(space(139999), ' ')) AS (n, blank)) t`);
  });

  test.each([
    ["(customer, kind, day), (customer, kind), (customer), ()"],
    ["(kind, day), (kind), (day), ()"],
    ["(day), (customer, day), (customer), (kind)"],
  ])("GROUPING SETS (%s) gives what its sets give one by one", async (sets) => {
    const keys = ["customer", "kind", "day"];
    const rows = "(SELECT * FROM lines WHERE n % 7 < 2 OR n > 139000) t";
    const alone = sets.match(/\(.*?\)/g).map((set) => {
      const listed = keys.filter((key) => set.includes(key));
      const shown = keys.map((key) => `${listed.includes(key) ? key : "NULL"} AS ${key}`);
      return `SELECT ${shown.join()}, sum(n) AS s FROM ${rows} ${listed.length ? `GROUP BY ${listed.join()}` : ""}`;
    });
    const together = `SELECT ${keys.join()}, sum(n) FROM ${rows} GROUP BY ${keys.join()} GROUPING SETS (${sets})`;
    expect(await rowsOf(together)).toEqual(await rowsOf(alone.join(" UNION ALL ")));
  });

  test("runs of equal keys are grouped as scattered ones are", async () => {
    const query = (from) => `SELECT customer, day, count(*), sum(n) FROM ${from} GROUP BY customer, day`;
    await execute("CREATE TABLE scattered AS SELECT * FROM lines ORDER BY hash(cast(n * 7919 % 10007 AS string))");
    expect(await rowsOf(query("lines"))).toEqual(await rowsOf(query("scattered")));
  });

  const NONE = "(SELECT g FROM small WHERE name LIKE 'none%') nobody";
  const DAYS = "(SELECT day, count(*) AS c FROM lines GROUP BY day) days";

  test.each([
    [`SELECT c FROM ${DAYS} JOIN ${NONE} ON day = g ORDER BY c`, true],
    [`SELECT count(*), max(c) FROM (SELECT c FROM ${DAYS} JOIN ${NONE} ON day = g GROUP BY c) t`, true],
    [
      `SELECT kind, count(*) FROM (SELECT DISTINCT kind FROM lines JOIN ${NONE} ON day = g) t GROUP BY kind WITH ROLLUP`,
      true,
    ],
    [`SELECT kind FROM lines JOIN ${NONE} ON day = g UNION ALL SELECT c FROM ${DAYS}`, true],
    [`SELECT day, g FROM ${DAYS} FULL JOIN (SELECT DISTINCT g FROM lines JOIN ${NONE} ON day = g) t ON day = g`, true],
    [`SELECT c, g FROM ${DAYS} LEFT JOIN ${NONE} ON day = g`, false],
    [`SELECT count(*) FROM lines WHERE day NOT IN (SELECT g FROM small WHERE name LIKE 'none%')`, true],
  ])("%s gives the same rows when needless vertices are left out", async (query, skips) => {
    const result = await execute(`RESET; ${query}`);
    expect(result.inspection.run.idleVertices.length > 0).toBe(skips);
    expect(result.rows().map(String).sort()).toEqual(await rowsOf(`SET glasshive.skip.idle.vertices=false; ${query}`));
  });

  test.each([
    ["fast", "lines WHERE kind = (SELECT g FROM small)", "more than one row"],
    ["hive", "lines WHERE kind = (SELECT g FROM small)", "more than one row"],
    ["fast", "lines GROUP BY day HAVING assert_true(count(*) < 9) IS NULL", "ssert"],
  ])("under the %s planner, %s fails although no row of it is needed", async (planner, rows, error) => {
    const query = `SELECT day FROM (SELECT day FROM ${rows}) t JOIN ${NONE} ON day = g`;
    await expect(execute(`RESET; SET glasshive.planner=${planner}; ${query}`)).rejects.toThrow(error);
    await execute("RESET");
  });

  test.each([
    ["JOIN small ON day = g + 100", 75_000],
    ["JOIN small ON day = g AND upper(name) = 'Z'", 0],
    ["LEFT JOIN small ON day = g + 100", 140_000],
    ["JOIN small ON day <=> nullif(g, 0)", 140_000],
  ])("lines %s reads at most %i rows", async (join, most) => {
    const query = `SELECT count(*), sum(n), max(name) FROM lines ${join}`;
    const { run } = await inspect(query);
    const skipped = Object.values(run.skippedRows).reduce((sum, rows) => sum + rows, 0);
    expect(skipped > 0).toBe(most < 140_000);
    expect(140_000 - skipped).toBeLessThanOrEqual(most);
    expect(await rowsOf(query)).toEqual(await rowsOf(`SET hive.optimize.index.filter=false; ${query}`));
  });
});

test("a CUBE of many keys has a row for each set and group", async () => {
  const keys = Array.from({ length: 12 }, (_, i) => `g + ${i}`).join();
  const cube = `SELECT count(*) AS n FROM small GROUP BY ${keys} WITH CUBE`;
  expect(await rowsOf(`RESET; SELECT count(*), sum(n) FROM (${cube}) t`)).toEqual([`${4 * 4095 + 1},${4 * 4096}`]);
});
