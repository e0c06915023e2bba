/**
 * Walks JSON text by offsets, checking it on the way and building nothing. As Hive's parser does, it allows control
 * characters and unknown escapes in strings. A function that skips gives the offset after what it skipped, or `BAD`.
 */
import { QueryError } from "../../../errors.ts";

export const BAD = -1;
export const [QUOTE, OPEN_ARRAY, OPEN_OBJECT] = [34, 91, 123];
const [PLUS, COMMA, MINUS, DOT, ZERO, COLON, BACKSLASH, CLOSE_ARRAY, CLOSE_OBJECT] = [
  43, 44, 45, 46, 48, 58, 92, 93, 125,
];

const MAX_DEPTH = 1000;

/** Reading past the end would give NaN, and cost the compiled code its integer arithmetic. */
export function codeAt(text: string, at: number): number {
  return at < text.length ? text.charCodeAt(at) : 0;
}

export function skipSpace(text: string, from: number): number {
  let at = from;
  for (let code = codeAt(text, at); code === 32 || code === 10 || code === 9 || code === 13;) code = codeAt(text, ++at);
  return at;
}

function skipString(text: string, start: number): number {
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) return at + 1;
    if (code === BACKSLASH && text[++at] === "u" && !/^[\da-f]{4}/i.test(text.slice(at + 1, at + 5))) break;
  }
  return BAD;
}

function skipDigits(text: string, start: number): number {
  let at = start;
  while (codeAt(text, at) >= ZERO && codeAt(text, at) <= ZERO + 9) at++;
  return at === start ? BAD : at;
}

function skipNumber(text: string, start: number): number {
  const first = codeAt(text, start) === MINUS ? start + 1 : start;
  let at = skipDigits(text, first);
  if (at === BAD || (at > first + 1 && codeAt(text, first) === ZERO)) return BAD;
  if (codeAt(text, at) === DOT) at = skipDigits(text, at + 1);
  if (at === BAD || (codeAt(text, at) | 32) !== 101) return at;
  const sign = codeAt(text, at + 1);
  return skipDigits(text, sign === PLUS || sign === MINUS ? at + 2 : at + 1);
}

export function skipValue(text: string, at: number, depth = 0): number {
  const code = codeAt(text, at);
  if (code === QUOTE) return skipString(text, at);
  if (code <= COLON) return skipNumber(text, at);
  if (depth > MAX_DEPTH) throw new QueryError(`This JSON nests more than ${MAX_DEPTH} deep, which is the limit.`);
  if (code === OPEN_OBJECT) return skipObject(text, at, undefined, depth + 1);
  if (code === OPEN_ARRAY) return skipArray(text, at, undefined, depth + 1);
  const word = code === 116 ? "true" : code === 102 ? "false" : "null";
  return text.startsWith(word, at) ? at + word.length : BAD;
}

/** Adds the offset of each element to `elements`. */
export function skipArray(text: string, start: number, elements: unknown[] | undefined, depth = 0): number {
  let at = skipSpace(text, start + 1);
  if (codeAt(text, at) === CLOSE_ARRAY) return at + 1;
  for (;;) {
    elements?.push(at);
    at = skipValue(text, at, depth);
    if (at === BAD) return BAD;
    at = skipSpace(text, at);
    if (codeAt(text, at) !== COMMA) return codeAt(text, at) === CLOSE_ARRAY ? at + 1 : BAD;
    at = skipSpace(text, at + 1);
  }
}

/** Told of each member: where its key starts and ends, quotes included, and where its value starts. */
export type MemberVisitor = (text: string, keyStart: number, keyEnd: number, valueStart: number) => void;

export function skipObject(text: string, start: number, visit: MemberVisitor | undefined, depth = 0): number {
  let at = skipSpace(text, start + 1);
  if (codeAt(text, at) === CLOSE_OBJECT) return at + 1;
  for (;;) {
    const keyEnd = codeAt(text, at) === QUOTE ? skipString(text, at) : BAD;
    if (keyEnd === BAD) return BAD;
    const colon = skipSpace(text, keyEnd);
    if (codeAt(text, colon) !== COLON) return BAD;
    const valueStart = skipSpace(text, colon + 1);
    visit?.(text, at, keyEnd, valueStart);
    at = skipValue(text, valueStart, depth);
    if (at === BAD) return BAD;
    at = skipSpace(text, at);
    if (codeAt(text, at) !== COMMA) return codeAt(text, at) === CLOSE_OBJECT ? at + 1 : BAD;
    at = skipSpace(text, at + 1);
  }
}

const ESCAPES = new Map(Object.entries({ b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" }));

/** The content of the string whose quotes span `start` to `end`. */
export function readString(text: string, start: number, end: number): string {
  const raw = text.slice(start + 1, end - 1);
  if (!raw.includes("\\")) return raw;
  return raw.replaceAll(/\\(u....|.)/gs, (_, escape: string) =>
    escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : (ESCAPES.get(escape) ?? escape),
  );
}

export function stringEquals(text: string, start: number, end: number, wanted: string): boolean {
  // Escapes only make a string longer than its content.
  if (end - start - 2 < wanted.length) return false;
  for (let at = start + 1; at < end - 1; at++) {
    const code = text.charCodeAt(at);
    if (code === BACKSLASH) return readString(text, start, end) === wanted;
    if (code !== codeAt(wanted, at - start - 1)) return false;
  }
  return end - start - 2 === wanted.length;
}
