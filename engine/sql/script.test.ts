import { describe, expect, test } from "vitest";
import { parseStatement, splitScript } from "./index.ts";

test.each([
  ["\uFEFFSELECT 1;\r\n;; SELECT 2 -- last", ["SELECT 1", "SELECT 2"]],
  [
    "-- it's; one\nSELECT ';', \"\\\";\", `a;``` /* ; */ FROM t; /* end */",
    ['SELECT \';\', "\\";", `a;``` /* ; */ FROM t'],
  ],
  ["ADD JAR /lib/*.jar; SELECT 1 /* x */", ["ADD JAR /lib/*.jar", "SELECT 1"]],
  ["SET a=it's; SET b=it's; SET c=';'; SET d=\\;;", ["SET a=it's", "SET b=it's", "SET c=';'", "SET d=\\;"]],
  ["SELECT 1; SELECT 'open; SELECT 2", ["SELECT 1", "SELECT 'open; SELECT 2"]],
  [" -- nothing\n", []],
])("splitting %j", (script, statements) => {
  expect(splitScript(script).map(({ start, end }) => script.slice(start, end))).toEqual(statements);
});

describe("variables", () => {
  const variables = new Map([
    ["columns", "a, b + 1"],
    ["which", "table"],
    ["hiveconf:table", "orders"],
    ["loop", "${loop}${loop}"],
  ]);
  const parseLast = (script: string) =>
    parseStatement(script, splitScript(script).at(-1)!, (key) => variables.get(key));
  const spanOf = (script: string, text: string) => ({
    start: script.indexOf(text),
    end: script.indexOf(text) + text.length,
  });

  test("spans point at the script as written", () => {
    const script = "USE d; SELECT ${columns} FROM ${hiveconf:${which}} WHERE paid";
    expect(parseLast(script)).toMatchObject({
      query: {
        items: [{ span: spanOf(script, "${columns}") }, { span: spanOf(script, "${columns}") }],
        from: { table: { name: "orders", span: spanOf(script, "${hiveconf:${which}}") } },
        where: { span: spanOf(script, "paid") },
      },
    });
  });

  test("known names are replaced in quotes, views and SET, and others stay", () => {
    expect(parseLast("CREATE VIEW v AS SELECT '${which} ${other}'")).toMatchObject({ text: "SELECT 'table ${other}'" });
    expect(parseLast("SET x=${which}")).toMatchObject({ value: "table" });
  });

  test("one that refers to itself is refused", () => {
    expect(() => parseLast("SELECT ${loop}")).toThrow("Does it refer to itself?");
  });
});
