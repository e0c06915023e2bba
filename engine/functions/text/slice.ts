import { BINARY, INT, STRING } from "../../types/hive-type.ts";
import type { Call, Implementation, ScalarFunction } from "../definition.ts";
import { fixed, matchSignature } from "../signature.ts";
import { skipCodePoints, skipCodePointsBack } from "./code-points.ts";
import { isBinary, ONLY_TEXT } from "./parameters.ts";

const SPACE = 32;

function substring(text: string, start: number, length = text.length): string {
  const from = start < 0 ? skipCodePointsBack(text, -start) : skipCodePoints(text, 0, start === 0 ? 0 : start - 1);
  return from < 0 || length <= 0 ? "" : text.slice(from, skipCodePoints(text, from, length));
}

const substr: ScalarFunction = {
  kind: "scalar",
  name: "substr",
  aliases: ["substring"],
  doc: {
    signature: "substr(text, start[, length])",
    summary: "Part of a text or binary value. Positions count from 1, or back from the end when negative.",
    example: ["SELECT substr('honeycomb', 6), substr('honeycomb', -9, 5)", "comb\thoney"],
  },
  resolve(call) {
    const returns = isBinary(call.types[0]) ? BINARY : STRING;
    return { params: matchSignature(call, { params: [returns, INT, INT], optional: 1 }), returns, evaluate: substring };
  },
};

function substringIndex(text: string, delimiter: string, count: number): string {
  if (delimiter === "" || count === 0) return "";
  let at = count > 0 ? -1 : text.length;
  for (let left = Math.abs(count); left > 0; left--) {
    if (count > 0) at = text.indexOf(delimiter, at + 1);
    else at = at === 0 ? -1 : text.lastIndexOf(delimiter, at - 1);
    if (at < 0) return text;
  }
  return count > 0 ? text.slice(0, at) : text.slice(at + 1);
}

function prepareSubstringIndex(call: Call): Implementation {
  const [delimiter, count] = [call.constant(1), call.constant(2)];
  if (typeof delimiter === "string" && delimiter.length > 1 && typeof count === "number" && count < 0) {
    call.warn("With a negative count, Hive's substring_index removes only the first character of the delimiter.");
  }
  return substringIndex;
}

function trimStart(text: string): string {
  let start = 0;
  while (start < text.length && text.charCodeAt(start) === SPACE) start++;
  return text.slice(start);
}

function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && text.charCodeAt(end - 1) === SPACE) end--;
  return text.slice(0, end);
}

export const SLICING: readonly ScalarFunction[] = [
  substr,
  fixed({
    name: "substring_index",
    signature: "substring_index(text, delimiter, count)",
    summary: "The text before the count-th delimiter or, for a negative count, after the count-th from the end.",
    example: ["SELECT substring_index('a.b.c', '.', 2), substring_index('a.b.c', '.', -1)", "a.b\tc"],
    params: [ONLY_TEXT, ONLY_TEXT, INT],
    returns: STRING,
    prepare: prepareSubstringIndex,
  }),
  fixed({
    name: "trim",
    signature: "trim(text)",
    summary: "Removes spaces from both ends. Tabs and line breaks stay.",
    example: ["SELECT concat('[', trim('  wax '), ']')", "[wax]"],
    params: [ONLY_TEXT],
    returns: STRING,
    evaluate: (text: string) => trimEnd(trimStart(text)),
  }),
  fixed({
    name: "ltrim",
    signature: "ltrim(text)",
    summary: "Removes spaces from the start.",
    example: ["SELECT concat('[', ltrim('  wax '), ']')", "[wax ]"],
    params: [ONLY_TEXT],
    returns: STRING,
    evaluate: trimStart,
  }),
  fixed({
    name: "rtrim",
    signature: "rtrim(text)",
    summary: "Removes spaces from the end.",
    example: ["SELECT concat('[', rtrim('  wax '), ']')", "[  wax]"],
    params: [ONLY_TEXT],
    returns: STRING,
    evaluate: trimEnd,
  }),
];
