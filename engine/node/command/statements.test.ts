import { expect, test } from "vitest";
import { entriesOf } from "./history.ts";
import { isComplete } from "./statements.ts";
import { withVisibleControls } from "./terminal.ts";

test.each(["", "-- note", "SELECT 1;", "SELECT\n1; -- it's done", "SET a=it's;", "!set showHeader false"])(
  "%j is complete",
  (text) => expect(isComplete(text)).toBe(true),
);

test.each(["SELECT 1", "SELECT ';", "SELECT 1 -- ;", "/* ;", "SELECT 1; SELECT", "!outputformat json\nSELECT 1"])(
  "%j needs more",
  (text) => expect(isComplete(text)).toBe(false),
);

test("history joins a statement's lines where that keeps its meaning", () => {
  expect(entriesOf(["SELECT '--'", "  FROM t; -- all"])).toEqual(["SELECT '--' FROM t; -- all"]);
  expect(entriesOf(["SELECT 1 -- one", ";"])).toHaveLength(2);
  expect(entriesOf(["SELECT 'a", "b';"])).toHaveLength(2);
});

test("a terminal is sent no control characters but tabs and line feeds", () => {
  expect(withVisibleControls("\x1b[2J\x9b\r\ta\n")).toBe("␛[2J\ufffd␍\ta\n");
});
