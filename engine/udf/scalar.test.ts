import { expect, test } from "vitest";
import { labWith } from "../testing/user-files.ts";

const IDENTITY = `export const same = udf((call) => ({ args: call.types, returns: call.types[0], evaluate: (x) => x }));`;

test("every type comes back as it went in", async () => {
  const { lines } = await labWith(IDENTITY);
  const values = [
    "true",
    "-3Y",
    "300S",
    "-2147483647",
    "9223372036854775807L",
    "CAST(0.1 AS float)",
    "1e300",
    "'é\u{1F41D}'",
    "CAST('a' AS char(3))",
    "CAST('ab' AS varchar(3))",
    "CAST('ab' AS binary)",
    "12345678901234567890.123456789BD",
    "DATE '1999-12-31'",
    "TIMESTAMP '2024-02-29 01:02:03.123456789'",
    "INTERVAL '1-2' YEAR TO MONTH",
    "INTERVAL '1 2:3:4.5' DAY TO SECOND",
    "array(1L, NULL)",
    "map('a', array(1.5))",
    "create_union(1, 2, 'x')",
    "named_struct('a b', 1, 'c', map(1, NULL))",
    "NULL",
    "CAST(NULL AS int)",
  ];
  const wrapped = values.map((value) => `same(${value})`);
  expect(await lines(`SELECT ${wrapped.join()}`)).toEqual(await lines(`SELECT ${values.join()}`));
});

test.each([
  ["int", "1.5", "the number 1.5"],
  ["int", "2 ** 31", "in range"],
  ["int", "'1'", 'the string "1"'],
  ["double", "1n", "the bigint 1n"],
  ["bigint", "1", "such as 1n"],
  ["string", "undefined", "undefined (NULL is null)"],
  ["string", "Promise.reject(1)", "cannot be async"],
  ["varchar(2)", "'abc'", "short enough"],
  ["decimal(3,1)", "'123.4'", "in range"],
  ["date", "'2023-02-30'", "2024-01-31"],
  ["timestamp", "new Date()", "the class Date"],
  ["array<struct<a:int>>", "[{ a: 1 }, { a: Symbol() }]", "the result[1].a is a symbol"],
  ["struct<a:int>", "({ a: 1, b: 2 })", "has the field b"],
  ["map<string,int>", "({ a: 1 })", "must be a Map"],
])("a %s may not be %s", async (type, value, complaint) => {
  const { lines } = await labWith(`export const f = udf({ args: [], returns: "${type}", evaluate: () => ${value} });`);
  await expect(lines("SELECT f()")).rejects.toThrow(complaint);
});

test("an exception names the function, its arguments, its line and its task, and keeps the logs", async () => {
  const { lines } = await labWith(`type Unused = number;
    export const f = udf({ args: ["string", "int"], returns: "int", evaluate(k: string, x: number) {
      if (x === 6) { console.log("at", { x }); throw new RangeError("too big"); }
      return x;
    } });`);
  await expect(lines("SELECT f(k, x) FROM t")).rejects.toMatchObject({
    name: "QueryError",
    message: expect.stringMatching(/^f failed in evaluate\("a", 6\) at f.ts:3, in task \d of .+: RangeError: too big$/),
    span: { start: 7, end: 14 },
    logs: ["at {x: 6}"],
  });
});

test("logs are capped", async () => {
  const { session } = await labWith(`export const f = udf({ args: [], returns: "int", evaluate() {
    for (let i = 0; i < 1000; i++) console.log("x".repeat(i * 100));
    return 1;
  } });`);
  const { logs } = await session.execute("SELECT f() FROM t");
  expect([logs.length, logs[199].length, logs[200]]).toEqual([201, 2000, "Only the first 200 lines are kept."]);
});

test("overloads go by the fewest conversions, and further arguments by rest", async () => {
  const { lines } = await labWith(`
    const says = (type) => udf({ args: [type], returns: "string", evaluate: () => type });
    export const f = udf([says("string"), says("double"), says("bigint")]);
    export const g = udf({ args: ["string"], rest: "int", returns: "string", evaluate: (s, ...xs) => xs.join(s) });`);
  expect(await lines("SELECT f(1), f(1.5), f('1'), g('-'), g('-', 1, 2Y)")).toEqual(["bigint\tdouble\tstring\t\t1-2"]);
  await expect(lines("SELECT f(array(1))")).rejects.toThrow("No overload of f takes (array<int>).");
  await expect(lines("SELECT g()")).rejects.toThrow("g takes at least 1 argument, not 0.");
  await expect(lines("SELECT g('-', 'x')")).rejects.toThrow("Argument 2 of g must be int, not string.");
});

test("each call site has an instance of its own, which is opened and closed", async () => {
  const { session } = await labWith(`export const next = udf({
    args: [], returns: "int", stateful: true,
    initialize(task) { this.n = Number(task.setting("first")); },
    evaluate() { return this.n++; },
    close() { console.log("closed at", this.n); },
  });`);
  const from = "FROM (SELECT explode(array(1, 2, 3)) AS x) s";
  const result = await session.execute(`SET first=5; SELECT next(), if(x = 2, 0, next()) ${from}`);
  expect(result.lines()).toEqual(["5\t5", "6\t0", "7\t7"]);
  expect(result.logs).toEqual(["closed at 8", "closed at 8"]);
  const filtered = await session.execute(`SELECT n FROM (SELECT x, next() AS n ${from}) numbered WHERE x > 1`);
  expect(filtered.lines()).toEqual(["6", "7"]);
  await expect(session.execute(`SELECT x ${from} WHERE next() > 1`)).rejects.toThrow("not allowed in WHERE");
  await expect(session.execute(`SELECT CASE WHEN x > 1 THEN next() END ${from}`)).rejects.toThrow("in CASE");
});

test("the optimizer moves only a deterministic call", async () => {
  const { lines } = await labWith(`
    export const steady = udf({ args: ["int"], returns: "boolean", evaluate: () => true });
    export const moody = udf({ args: ["int"], returns: "boolean", deterministic: false, evaluate: () => true });`);
  const isBelowJoin = async (name: string) => {
    const plan = (
      await lines(
        `SET hive.auto.convert.join=false; EXPLAIN SELECT 1 FROM t a JOIN t b ON a.k = b.k WHERE ${name}(a.x)`,
      )
    ).join();
    return plan.indexOf(name) < plan.indexOf("Join Operator");
  };
  expect([await isBelowJoin("steady"), await isBelowJoin("moody")]).toEqual([true, false]);
});

test("the batch form gets copies of whole columns", async () => {
  const { lines } = await labWith(`
    export const wreck = udf({ args: ["int"], returns: "int", evaluateBatch: (xs) => xs.fill(xs.length) });
    export const few = udf({ args: ["int"], returns: "int", evaluateBatch: () => [] });`);
  expect(await lines("SELECT wreck(x) + 1, x FROM (SELECT explode(array(7, 8)) AS x) s")).toEqual(["3\t7", "3\t8"]);
  expect(await lines("SELECT sum(x) FROM t WHERE wreck(x) > 0; SELECT sum(x) FROM t")).toEqual(["29"]);
  await expect(lines("SELECT few(1)")).rejects.toThrow("has 0 values, for 1 rows");
});

test("a resolver sees its constant map where the plan repeats the call", async () => {
  const { lines } = await labWith(`export const size_of = udf((call) => {
    const size = call.constant(0).size;
    return { args: call.types, returns: "int", evaluate: () => size };
  });`);
  const sizes = "SELECT size_of(map('a', 1, 'b', 2), x) FROM t";
  expect(await lines(`SELECT DISTINCT x FROM t WHERE x NOT IN (${sizes}) ORDER BY x`)).toEqual(["1", "6", "10"]);
});

test.each([
  ["all differ", "p"],
  ["repeat", "p % 7"],
])("a function is not given large numbers that a filter has dropped, if they %s", async (_, offset) => {
  const { session } = await labWith(
    `export const f = udf({ args: ["bigint"], returns: "int", evaluate(x) { if (x < 0n) console.log("saw", x); return 1; } });`,
  );
  await session.execute(`RESET; CREATE TABLE ids AS SELECT if(p = 5, -1L, 1000000000000000000L + ${offset}) AS id
    FROM (SELECT posexplode(split(space(999), ' ')) AS (p, blank)) t`);
  const result = await session.execute("SELECT sum(f(id)) FROM ids WHERE id > 0 AND f(id) > 0 AND f(id) < 64");
  expect([result.lines(), result.logs]).toEqual([["999"], []]);
});
