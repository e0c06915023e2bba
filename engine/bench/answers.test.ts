import { expect, test } from "vitest";
import { difference } from "./answers.ts";

const answer = (...cells) => ({ rows: cells.map((cell) => [cell]), isExact: [typeof cells[0] === "string"] });

test.each([
  ["1.50", "1.50", true],
  ["123456789012345678.01", "123456789012345678.02", false],
  ["0.333333", 1 / 3, true],
  ["0.333334", 1 / 3, false],
  ["1.5", "1.500", true],
  [0.1 + 0.2, 0.3, true],
  [null, 0, false],
])("%s against %s agrees: %s", (ours, theirs, agrees) => {
  expect(difference(answer(ours), answer(theirs), true) === undefined).toBe(agrees);
});

test("order counts only where the query asks for one", () => {
  expect(difference(answer("1", "2"), answer("2", "1"), false)).toBeUndefined();
  expect(difference(answer("1", "2"), answer("2", "1"), true)).toContain("row 1");
  expect(difference(answer("1"), answer("1", "1"), false)).toBe("1 rows against 2");
});
