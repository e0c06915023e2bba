import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { createSession } from "../../../node/index.ts";

const session = await createSession({ workers: 0 });
afterAll(() => session.close());

const sum = (values) => values.reduce((total, value) => total + value, 0);
const present = (values) => values.filter((value) => value !== null);
const ofPresent = (formula) => (values) => (present(values).length === 0 ? null : formula(present(values)));

/** Each call, and its value from a frame's `v`s. */
const CALLS = {
  "count(*)": (values) => values.length,
  "count(DISTINCT v)": (values) => new Set(present(values)).size,
  "sum(v)": ofPresent(sum),
  "sum(DISTINCT v)": ofPresent((values) => sum([...new Set(values)])),
  "avg(v)": ofPresent((values) => sum(values) / values.length),
  "min(v)": ofPresent((values) => Math.min(...values)),
  "max(CAST(v + 200 AS string))": ofPresent((values) => Math.max(...values) + 200),
  "var_pop(v)": ofPresent((values) => sum(values.map((v) => (v - sum(values) / values.length) ** 2)) / values.length),
  "percentile(v, 1)": ofPresent((values) => Math.max(...values)),
  "first_value(v)": (values) => values.at(0) ?? null,
  "first_value(v, true)": (values) => present(values).at(0) ?? null,
  "last_value(v)": (values) => values.at(-1) ?? null,
  "last_value(v, true)": (values) => present(values).at(-1) ?? null,
};

function boundText(offset) {
  const amount = Number.isFinite(offset) ? Math.abs(offset) : "UNBOUNDED";
  return offset === 0 ? "CURRENT ROW" : `${amount} ${offset < 0 ? "PRECEDING" : "FOLLOWING"}`;
}

function frameOf(partition, at, { unit, start, end, sign }) {
  if (unit === "ROWS") return partition.filter((_, i) => i - at >= start && i - at <= end);
  return partition.filter(({ k }) => {
    const distance = sign * (k - partition[at].k);
    return (start > 0 ? distance > start : distance >= start) && (end < 0 ? distance < end : distance <= end);
  });
}

const offset = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer({ min: -70, max: 70 }));
const windows = fc
  .record({
    unit: fc.constantFrom("ROWS", "RANGE"),
    start: fc.oneof(offset, fc.constant(-Infinity)),
    end: fc.oneof(offset, fc.constant(Infinity)),
    sign: fc.constantFrom(1, -1),
  })
  .filter(({ start, end }) => start <= end);
const tables = fc.array(
  fc.record({ p: fc.constantFrom(0, 0, 0, 0, 1, 2), k: fc.nat(120), v: fc.option(fc.integer({ min: -20, max: 20 })) }),
  { minLength: 1, maxLength: 250, size: "max" },
);

test("every call over every frame agrees with a naive calculation", async () => {
  const property = fc.asyncProperty(tables, windows, async (table, window) => {
    const { unit, start, end, sign } = window;
    const rows = table.map((row, id) => ({ ...row, id }));
    const source = rows.map(({ p, k, v }) => `${p} ${k} ${v}`).join(",");
    const order = `k ${sign < 0 ? "DESC" : "ASC"}${unit === "ROWS" ? ", id" : ""}`;
    // Ties in a RANGE frame come in no fixed order.
    const calls = Object.entries(CALLS).filter(([call]) => unit === "ROWS" || !call.includes("_value"));
    const result = await session.execute(`
      SELECT id, ${calls.map(([call]) => `${call} OVER w`).join(", ")}
      FROM (
        SELECT id, split(line, ' ')[0] AS p, int(split(line, ' ')[1]) AS k, int(split(line, ' ')[2]) AS v
        FROM (SELECT posexplode(split('${source}', ',')) AS (id, line)) texts
      ) t
      WINDOW w AS (PARTITION BY p ORDER BY ${order} ${unit} BETWEEN ${boundText(start)} AND ${boundText(end)})`);

    const sorted = rows.toSorted((a, b) => sign * (a.k - b.k));
    const wrong = result.rows().flatMap(([id, ...cells]) => {
      const partition = sorted.filter(({ p }) => p === rows[id].p);
      const values = frameOf(partition, partition.indexOf(rows[id]), window).map(({ v }) => v);
      return calls.flatMap(([call, naive], i) => {
        const [given, wanted] = [cells[i], naive(values)];
        const agrees = given === null || wanted === null ? given === wanted : Math.abs(Number(given) - wanted) < 1e-9;
        return agrees ? [] : [{ id, call, given, wanted }];
      });
    });
    expect(result.rows()).toHaveLength(rows.length);
    expect(wrong).toEqual([]);
  });
  await fc.assert(property, { seed: 7, numRuns: 40, endOnFailure: true });
}, 60_000);

const numbers = (count) => `(SELECT posexplode(split(space(${count - 1}), ' ')) AS (i, s)) numbers`;

test("a running total of doubles adds its rows in order", async () => {
  const result = await session.execute(`SELECT i, sum(1 / (i + 1)) OVER (ORDER BY i) FROM ${numbers(3000)} ORDER BY i`);
  let total = 0;
  expect(result.rows()).toEqual(Array.from({ length: 3000 }, (_, i) => [i, (total += 1 / (i + 1))]));
});

test.each([1, 7, 65_536, 100_000])("partitions of %i rows may cross batches", async (size) => {
  const result = await session.execute(`
    SELECT count(*), sum(if(n = i % ${size} + 1 AND c = n AND before <=> if(n > 1, i - 1, NULL), 0, 1))
    FROM (
      SELECT i, rank() OVER w AS n, count(*) OVER w AS c, lag(i) OVER w AS before FROM ${numbers(140_000)}
      WINDOW w AS (PARTITION BY CAST(i DIV ${size} AS string) ORDER BY i)
    ) t`);
  expect(result.lines()).toEqual(["140000\t0"]);
});

test.each([
  ["min", "9223372036854775807L", "p + 5L", "5"],
  ["max", "-1000000000000000000000.5BD", "5.5BD - p", "5.5"],
  ["min", "TIMESTAMP '9999-12-31 00:00:00'", "CAST(1000L * (p + 1) AS timestamp)", "1970-01-01 00:00:01"],
])("a running %s is not upset by a last value of %s", async (extreme, last, others, first) => {
  const rows = "(SELECT posexplode(split(space(99), ' ')) AS (p, blank)) t";
  const result = await session.execute(
    `SELECT ${extreme}(if(p = 99, ${last}, ${others})) OVER (ORDER BY p) FROM ${rows}`,
  );
  expect(result.lines()).toEqual(Array(100).fill(first));
});
