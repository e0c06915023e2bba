/**
 * Walks JSON text by offsets, checking it on the way and building nothing. As Hive's parser does, it allows control
 * characters and unknown escapes in strings. A function that skips gives the offset after what it skipped, or `BAD`.
 */
import { QueryError } from "../../../errors.ts";

export const BAD = -1;
export const QUOTE = 34;
export const OPEN_ARRAY = 91;
export const OPEN_OBJECT = 123;
const COMMA = 44;
const BACKSLASH = 92;

const MAX_DEPTH = 1000;

const SPACE = String.raw`[ \t\n\r]*`;
const STRING = String.raw`"[^"\\]*(?:\\(?:[^u]|u[\da-fA-F]{4})[^"\\]*)*"`;
const SCALAR = String.raw`${STRING}|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null`;
const KEY = `${STRING}${SPACE}:${SPACE}`;

/** A value that nests at most `depth` deep. A compiled expression passes over text far faster than a loop can. */
function valueSyntax(depth: number): string {
  if (depth === 0) return `(?:${SCALAR})`;
  const item = `${valueSyntax(depth - 1)}${SPACE}`;
  const object = String.raw`\{${SPACE}(?:${KEY}${item}(?:,${SPACE}(?=")|(?=\})))*\}`;
  const array = String.raw`\[${SPACE}(?:${item}(?:,${SPACE}(?![\s\]])|(?=\])))*\]`;
  return `(?:${SCALAR}|${object}|${array})`;
}

/** An expression remembers every item that it passes, and would run out of room in a longer document. */
const LONGEST_MATCHED_WHOLE = 500_000;

const A_KEY = new RegExp(KEY, "y");
const A_SCALAR = new RegExp(SCALAR, "y");
const A_SHALLOW_VALUE = new RegExp(valueSyntax(2), "y");
const A_SHALLOW_MEMBER = new RegExp(KEY + valueSyntax(2), "y");

function skip(syntax: RegExp, text: string, at: number): number {
  syntax.lastIndex = at;
  return syntax.test(text) ? syntax.lastIndex : BAD;
}

/** Reading past the end would give NaN, and cost the compiled code its integer arithmetic. */
export function codeAt(text: string, at: number): number {
  return at < text.length ? text.charCodeAt(at) : 0;
}

export function skipSpace(text: string, from: number): number {
  for (let at = from; ; at++) {
    const code = codeAt(text, at);
    if (code !== 32 && code !== 10 && code !== 9 && code !== 13) return at;
  }
}

/** From the start of a member to the start of its value. */
export function skipKey(text: string, at: number): number {
  return skip(A_KEY, text, at);
}

export function skipValue(text: string, at: number, depth = 0): number {
  const end = skip(text.length <= LONGEST_MATCHED_WHOLE ? A_SHALLOW_VALUE : A_SCALAR, text, at);
  if (end !== BAD || (codeAt(text, at) !== OPEN_OBJECT && codeAt(text, at) !== OPEN_ARRAY)) return end;
  if (depth > MAX_DEPTH) throw new QueryError(`This JSON nests more than ${MAX_DEPTH} deep, which is the limit.`);
  return skipItems(text, at, undefined, depth + 1);
}

function skipMember(text: string, at: number, depth: number): number {
  const end = text.length <= LONGEST_MATCHED_WHOLE ? skip(A_SHALLOW_MEMBER, text, at) : BAD;
  if (end !== BAD) return end;
  const value = skipKey(text, at);
  return value === BAD ? BAD : skipValue(text, value, depth);
}

/** Told where each well-formed element of an array, or member of an object, starts. */
export type Visitor = (text: string, at: number) => void;

/** Skips the array or object that opens at `start`. */
export function skipItems(text: string, start: number, visit: Visitor | undefined, depth = 0): number {
  const opening = codeAt(text, start);
  const closing = opening + 2;
  let at = skipSpace(text, start + 1);
  if (codeAt(text, at) === closing) return at + 1;
  for (;;) {
    const end = opening === OPEN_OBJECT ? skipMember(text, at, depth) : skipValue(text, at, depth);
    if (end === BAD) return BAD;
    visit?.(text, at);
    at = codeAt(text, end) === COMMA ? end : skipSpace(text, end);
    if (codeAt(text, at) !== COMMA) return codeAt(text, at) === closing ? at + 1 : BAD;
    at = skipSpace(text, at + 1);
  }
}

const ESCAPES = new Map(Object.entries({ b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" }));

/** The content of the string that opens at `start`. */
export function readString(text: string, start: number): string {
  const raw = text.slice(start + 1, skip(A_SCALAR, text, start) - 1);
  if (!raw.includes("\\")) return raw;
  return raw.replaceAll(/\\(u....|.)/gs, (_, escape: string) =>
    escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : (ESCAPES.get(escape) ?? escape),
  );
}

export function stringEquals(text: string, start: number, wanted: string): boolean {
  for (let index = 0; ; index++) {
    const code = text.charCodeAt(start + 1 + index);
    if (code === BACKSLASH) return readString(text, start) === wanted;
    if (code === QUOTE) return index === wanted.length;
    if (index === wanted.length || code !== wanted.charCodeAt(index)) return false;
  }
}
