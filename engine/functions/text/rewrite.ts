import { INT, STRING } from "../../types/hive-type.ts";
import type { ScalarFunction } from "../definition.ts";
import { ANY_AS_TEXT, fixed } from "../signature.ts";
import { countCodePoints, skipCodePoints } from "./code-points.ts";
import { ONLY_TEXT } from "./parameters.ts";
import { remember } from "./remember.ts";
import { checkLength } from "./size-limit.ts";

function repeat(name: string, text: string, times: number): string {
  checkLength(name, text.length * times);
  return text.repeat(Math.max(times, 0));
}

function padding(name: "lpad" | "rpad"): (text: string, length: number, filler: string) => string | null {
  return (text, length, filler) => {
    if (length < 0 || filler === "") return null;
    const missing = length - countCodePoints(text);
    if (missing <= 0) return text.slice(0, skipCodePoints(text, 0, length));
    const size = countCodePoints(filler);
    const rest = filler.slice(0, skipCodePoints(filler, 0, missing % size));
    const fill = repeat(name, filler, Math.floor(missing / size)) + rest;
    return name === "lpad" ? fill + text : text + fill;
  };
}

function replace(text: string, search: string, replacement: string): string {
  if (search === "") {
    checkLength("replace", text.length + (text.length + 1) * replacement.length);
    return ["", ...Array.from(text), ""].join(replacement);
  }
  let result = "";
  let from = 0;
  for (let at = text.indexOf(search); at >= 0; at = text.indexOf(search, from)) {
    result += text.slice(from, at) + replacement;
    checkLength("replace", result.length);
    from = at + search.length;
  }
  return result + text.slice(from);
}

function reverse(text: string): string {
  if (countCodePoints(text) < text.length) return Array.from(text).reverse().join("");
  let reversed = "";
  for (let at = text.length - 1; at >= 0; at--) reversed += text[at];
  return reversed;
}

function compileTranslation(from: string, to: string): (text: string) => string {
  const targets = Array.from(to);
  const table: (string | undefined)[] = Array.from({ length: 128 });
  Array.from(from).forEach((character, index) => (table[character.codePointAt(0) ?? 0] ??= targets[index] ?? ""));
  return (text) => {
    let result = "";
    let copied = 0;
    for (let at = 0; at < text.length; at++) {
      const target = table[text.codePointAt(at) ?? 0];
      if (target === undefined) continue;
      result += text.slice(copied, at) + target;
      copied = skipCodePoints(text, at, 1);
    }
    return result + text.slice(copied);
  };
}

const PAD = { params: [ANY_AS_TEXT, INT, ANY_AS_TEXT], returns: STRING };

export const REWRITING: readonly ScalarFunction[] = [
  fixed({
    ...PAD,
    name: "lpad",
    signature: "lpad(text, length, filler)",
    summary: "Fills a text on the left up to a length, or cuts it down to that length.",
    example: ["SELECT lpad('7', 3, '0'), lpad('honey', 3, '0')", "007\thon"],
    evaluate: padding("lpad"),
  }),
  fixed({
    ...PAD,
    name: "rpad",
    signature: "rpad(text, length, filler)",
    summary: "Fills a text on the right up to a length, or cuts it down to that length.",
    example: ["SELECT rpad('bu', 5, 'z')", "buzzz"],
    evaluate: padding("rpad"),
  }),
  fixed({
    name: "repeat",
    signature: "repeat(text, times)",
    summary: "The text, that many times over.",
    example: ["SELECT repeat('bz', 3)", "bzbzbz"],
    params: [STRING, INT],
    returns: STRING,
    evaluate: (text: string, times: number) => repeat("repeat", text, times),
  }),
  fixed({
    name: "space",
    signature: "space(count)",
    summary: "That many spaces.",
    example: ["SELECT concat('a', space(3), 'b')", "a   b"],
    params: [INT],
    returns: STRING,
    evaluate: (count: number) => repeat("space", " ", count),
  }),
  fixed({
    name: "reverse",
    signature: "reverse(text)",
    summary: "The characters in the opposite order.",
    example: ["SELECT reverse('drone')", "enord"],
    params: [STRING],
    returns: STRING,
    evaluate: reverse,
  }),
  fixed({
    name: "replace",
    signature: "replace(text, search, replacement)",
    summary: "Replaces every occurrence of a plain text.",
    example: ["SELECT replace('a.b.c', '.', '/')", "a/b/c"],
    params: [STRING, STRING, STRING],
    returns: STRING,
    evaluate: replace,
  }),
  fixed({
    name: "translate",
    signature: "translate(text, from, to)",
    summary: "Swaps each character of from for the one at the same place in to, or drops it if to is too short.",
    example: ["SELECT translate('bee-hive', 'eh-', '3H')", "b33Hiv3"],
    params: [ONLY_TEXT, ONLY_TEXT, ONLY_TEXT],
    returns: STRING,
    prepare() {
      const translatorOf = remember((from) => remember((to) => compileTranslation(from, to)));
      return (text: string, from: string, to: string) => translatorOf(from)(to)(text);
    },
  }),
];
