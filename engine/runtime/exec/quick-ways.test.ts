import { beforeAll, expect, test } from "vitest";
import { createSession } from "../../node/index.ts";
import { Random } from "../../session/samples/random.ts";

// Each quick way needs many rows, and is checked against the same question asked of them in JavaScript.
const random = new Random(5);
const orNull = (value) => (random.chance(0.07) ? null : value);
const WORDS = [
  "",
  "a",
  "wax",
  "honeycomb",
  "é",
  "sixteen bytes...",
  "seventeen bytes..",
  "%",
  "wax and wax again and more",
];
const rows = Array.from({ length: 9000 }, (_, n) => ({
  n,
  tiny: orNull(random.between(0, 200)),
  whole: orNull(random.pick([-(2 ** 31), -5, 0, 7, 2 ** 31 - 1, random.between(-1e6, 1e6)])),
  huge: orNull(random.pick([0, -1, 2 ** 31, 2 ** 40, random.between(0, 99)])),
  word: orNull(random.pick(WORDS)),
  note: orNull(random.pick(WORDS) + random.between(0, 9999) + random.pick(WORDS)),
}));

let session;
const lines = async (sql) => (await session.execute(sql)).lines();

beforeAll(async () => {
  session = await createSession({ workers: 0 });
  await session.execute("CREATE TABLE t (n int, tiny int, whole int, huge bigint, word string, note string)");
  await session.insertRows("t", rows);
  await session.execute("CREATE TABLE stored AS SELECT * FROM t");
});

const known = (...values) => !values.includes(null);

test.each([
  ["tiny BETWEEN 0 AND 9", ({ tiny }) => known(tiny) && tiny <= 9],
  ["tiny > 3 AND tiny <= 300 AND tiny IS NOT NULL", ({ tiny }) => tiny > 3],
  ["tiny > 9 AND tiny < 5", () => false],
  ["whole <= 0", ({ whole }) => known(whole) && whole <= 0],
  ["whole >= 2147483647", ({ whole }) => whole === 2 ** 31 - 1],
  ["whole < -2147483647 AND n > 5", ({ whole, n }) => whole === -(2 ** 31) && n > 5],
  ["whole < 3000000000 AND huge >= 2147483648", ({ whole, huge }) => known(whole) && huge >= 2 ** 31],
  ["huge = 0 AND whole IS NOT NULL", ({ whole, huge }) => huge === 0 && known(whole)],
  ["tiny / 2 > 5 AND whole > 6.5", ({ tiny, whole }) => tiny > 10 && whole > 6.5],
  [
    "tiny < 20 OR whole = 0 OR word = ''",
    ({ tiny, whole, word }) => (known(tiny) && tiny < 20) || whole === 0 || word === "",
  ],
  [
    "n > 99 AND (tiny > huge AND word IN ('a', 'é') OR huge IS NULL)",
    (row) =>
      row.n > 99 && (row.huge === null || (known(row.tiny) && row.tiny > row.huge && ["a", "é"].includes(row.word))),
  ],
  ["note LIKE '%wax%1_%'", ({ note }) => /wax.*1./.test(note ?? "")],
  ["note LIKE '%xw%'", () => false],
  ["note NOT LIKE 'a%7%é'", ({ note }) => known(note) && !/^a.*7.*é$/.test(note)],
  ["tiny < 50 AND note LIKE '%\\\\%%'", ({ tiny, note }) => known(tiny, note) && tiny < 50 && note.includes("%")],
])("WHERE %s", async (condition, passes) => {
  const expected = rows.filter(passes).map(({ n }) => String(n));
  expect(await lines(`SELECT n FROM stored WHERE ${condition}`)).toEqual(expected);
});

test.each(["n < 40", "n % 2 = 0", "true"])(
  "a join on several keys finds just the pairs of the rows where %s",
  async (kept) => {
    const chosen = new Set(await lines(`SELECT n FROM t WHERE ${kept}`));
    const keyOf = ({ tiny, huge, note }) => known(tiny, huge, note) && `${tiny} ${huge} ${note}`;
    const notes = new Map(rows.filter(({ n }) => chosen.has(String(n))).map((row) => [keyOf(row), row.note]));
    const expected = rows.map((row) => `${row.n}\t${keyOf(row) ? (notes.get(keyOf(row)) ?? "NULL") : "NULL"}`);
    const sql = `SELECT a.n, b.note FROM stored a LEFT JOIN (SELECT DISTINCT tiny, huge, note FROM t WHERE ${kept}) b
    ON a.tiny = b.tiny AND a.huge = b.huge AND a.note = b.note`;
    expect(await lines(sql)).toEqual(expected);
  },
);

test("texts keep their groups and their NULLs through a join, a shuffle and a table", async () => {
  await session.execute(`SET mapreduce.job.reduces=3; CREATE TABLE grouped AS SELECT b.word, b.note, percentile(a.n, 1) AS last
    FROM stored a JOIN stored b ON a.tiny = b.n GROUP BY b.word, b.note; RESET`);
  const last = new Map(
    rows
      .filter(({ tiny }) => known(tiny))
      .map(({ tiny, n }) => [`${rows[tiny].word ?? "NULL"}\t${rows[tiny].note ?? "NULL"}`, n]),
  );
  expect((await lines("SELECT * FROM grouped")).sort()).toEqual(
    Array.from(last, ([key, n]) => `${key}\t${n}.0`).sort(),
  );
});

test("lists of every length are exploded whole, across batches", async () => {
  const lengths = rows.map(({ tiny }) => (tiny === null ? 0 : (tiny % 23) + 1));
  const sql = `SELECT count(*), count(place), sum(place), sum(n * length(piece)) FROM stored
    LATERAL VIEW OUTER posexplode(split(concat(repeat('ab,', tiny % 23), 'c'), ',')) pieces AS place, piece`;
  const total = (of) => lengths.reduce((sum, length, n) => sum + of(length, n), 0);
  const expected = [
    (length) => Math.max(1, length),
    (length) => length,
    (length) => (length * (length - 1)) / 2,
    (length, n) => n * Math.max(0, 2 * length - 1),
  ];
  expect(await lines(sql)).toEqual([expected.map(total).join("\t")]);
});

test("a few groups of long texts are charged for their own keys alone", async () => {
  await session.execute("CREATE TABLE long AS SELECT n, concat(n, space(1200)) AS s FROM stored");
  const sql = "SELECT count(*) FROM (SELECT s FROM long WHERE n % 1000 = 1 GROUP BY s) few";
  expect(await lines(`SET glasshive.memory.budget=15000000; ${sql}`)).toEqual(["9"]);
});

test.each([
  ["a few ids", "(5, 9, 200)"],
  ["ids that others wrap around onto", "(7, 65536, 65541, 70000)"],
  ["zero and negative keys", "(-5, 0, 7)"],
  ["a wide range", "(7, 99, 900000)"],
  ["a full range", "(6, 7, 8)"],
  ["the ends of an int", "(2147483645, 2147483647)"],
  ["the other end", "(-2147483648, -2147483646)"],
])("a join and a list find just the rows with %s", async (_, list) => {
  const keys = list.match(/-?\d+/g).map(Number);
  const keysOf = { tiny: ({ tiny }) => tiny, whole: ({ whole }) => whole, huge: ({ huge }) => huge };
  keysOf["tiny * 65536 + 5"] = ({ tiny }) => (known(tiny) ? tiny * 65_536 + 5 : null);
  for (const [key, of] of Object.entries(keysOf)) {
    const expected = rows.filter((row) => keys.includes(of(row))).map((row) => `${row.n}\t${of(row)}`);
    const joined = `SELECT n, k FROM stored JOIN (SELECT explode(array${list}) AS k) keys ON ${key} = k ORDER BY n`;
    expect(await lines(joined)).toEqual(expected);
    expect(await lines(`SELECT n, ${key} FROM stored WHERE ${key} IN ${list}`)).toEqual(expected);
  }
});

test("zero and NULL stay apart as keys when the first rows have no zero", async () => {
  await session.execute(`CREATE TABLE ids (id bigint, at timestamp);
    INSERT INTO ids SELECT nullif(tiny + 1, 7), cast(tiny + 1 AS timestamp) FROM stored;
    INSERT INTO ids VALUES (0, '1970-01-01 00:00:00'), (NULL, NULL), (0, '1970-01-01 00:00:00.000000001');
    INSERT INTO ids VALUES (0, '1970-01-01 00:00:00'), (9007199254740993, NULL)`);
  const nulls = rows.filter(({ tiny }) => tiny === null).length;
  const sixes = rows.filter(({ tiny }) => tiny === 6).length;
  const counts = (key) => lines(`SELECT ${key}, count(*) FROM ids GROUP BY ${key} ORDER BY ${key} LIMIT 2`);
  expect(await counts("id")).toEqual([`NULL\t${nulls + sixes + 1}`, "0\t3"]);
  expect(await counts("at")).toEqual([`NULL\t${nulls + 2}`, "1970-01-01 00:00:00\t2"]);
});

test("sums and counts pass over NULLs, also those that a function makes", async () => {
  const sql = "SELECT sum(tiny), count(tiny), sum(nullif(tiny, 9)), count(nullif(tiny, 9)) FROM stored GROUP BY tiny";
  const nines = rows.filter(({ tiny }) => tiny === 9).length;
  const zeros = rows.filter(({ tiny }) => tiny === 0).length;
  expect(await lines(sql)).toEqual(
    expect.arrayContaining(["NULL\t0\tNULL\t0", `${9 * nines}\t${nines}\tNULL\t0`, `0\t${zeros}\t0\t${zeros}`]),
  );
});

test.each([
  ["> timestamp '1970-01-04 00:00:00'", (day) => day > 3],
  [">= timestamp '1970-01-04 00:00:00.5'", (day) => day > 3],
  ["< timestamp '1969-12-29 12:00:00'", (day) => day <= -3],
  ["= timestamp '1970-01-04 00:00:01'", () => false],
  [
    "BETWEEN date '1970-01-01' - interval '2' day AND date '1970-01-01' + interval '2' day",
    (day) => Math.abs(day) <= 2,
  ],
  ["IN (timestamp '1970-01-04 00:00:00', timestamp '1970-01-05 00:00:01')", (day) => day === 3],
])("a date is compared as its midnight: %s", async (condition, passes) => {
  await session.execute(
    "CREATE TABLE IF NOT EXISTS days AS SELECT n, date_add('1970-01-01', tiny - 100) AS day FROM t",
  );
  const expected = rows.filter(({ tiny }) => known(tiny) && passes(tiny - 100)).map(({ n }) => String(n));
  expect(await lines(`SELECT n FROM days WHERE day ${condition}`)).toEqual(expected);
});

test.each([
  ["n DESC", (a, b) => b.n - a.n, 20],
  ["tiny DESC NULLS FIRST, n DESC", (a, b) => (b.tiny ?? 999) - (a.tiny ?? 999) || b.n - a.n, 5],
  ["tiny DESC NULLS LAST, n", (a, b) => (b.tiny ?? -1) - (a.tiny ?? -1) || a.n - b.n, 100],
  ["n DIV 1000 DESC", (a, b) => Math.floor(b.n / 1000) - Math.floor(a.n / 1000), 3],
])("ORDER BY %s keeps the first rows, with ties as they came", async (keys, compare, count) => {
  const expected = rows.toSorted(compare).map(({ n }) => String(n));
  const found = await lines(`SELECT n, tiny FROM stored ORDER BY ${keys} LIMIT ${count}`);
  expect(found.map((line) => line.split("\t")[0])).toEqual(expected.slice(0, count));
});

const LONGS = [-(2n ** 63n), -(2n ** 53n) - 1n, -7n, 0n, 7n, 2n ** 53n + 1n, 2n ** 63n - 1n];

test.each([
  ["id = 9007199254740993", (id) => id === 2n ** 53n + 1n],
  ["id <> 7 AND id >= -7", (id) => id !== 7n && id >= -7n],
  ["id < 9223372036854775808BD", () => true],
  ["id % 10 = -3 OR id % -1 <> 0", (id) => id % 10n === -3n],
  ["(id % 0) IS NULL AND id < 0", (id) => id < 0n],
  ["greatest(id, 7, -id) = 7", (id) => id === -(2n ** 63n) || (id <= 7n && id >= -7n)],
  ["nvl(nullif(id, 7), 0) = 0 AND id IS NOT NULL", (id) => id === 7n || id === 0n],
])("ids of 64 bits are compared exactly: %s", async (condition, passes) => {
  const values = LONGS.map((id) => `(cast('${id}' AS bigint))`).join();
  await session.execute(
    `CREATE TABLE IF NOT EXISTS longs (id bigint); INSERT OVERWRITE TABLE longs VALUES ${values}, (NULL)`,
  );
  expect(await lines(`SELECT id FROM longs WHERE ${condition}`)).toEqual(LONGS.filter(passes).map(String));
});

test("times are written alike whether or not the row before fell in the same hour", async () => {
  const millis = ({ n }) => (n - 4500) * (n % 500 < 250 ? 421_007 : 987_654_321);
  const at = "cast((n - 4500L) * if(n % 500 < 250, 421007, 987654321) AS timestamp)";
  const expected = rows.map((row) => {
    const text = new Date(millis(row))
      .toISOString()
      .replace("T", " ")
      .replace(/\.?0*Z$/, "");
    return [
      text,
      text.slice(0, 7),
      text.slice(0, 13),
      text.slice(0, 16),
      ...text.slice(11, 19).split(":").map(Number),
    ].join("\t");
  });
  const formats = ["yyyy-MM", "yyyy-MM-dd HH", "yyyy-MM-dd HH:mm"].map((pattern) => `date_format(${at}, '${pattern}')`);
  expect(
    await lines(
      `SELECT cast(${at} AS string), ${formats.join()}, ${["hour", "minute", "second"].map((hand) => `${hand}(${at})`).join()} FROM stored`,
    ),
  ).toEqual(expected);
});
