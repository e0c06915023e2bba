/**
 * Walks JSON text by positions, checking it on the way and building nothing. As Hive's parser does, it allows control
 * characters and unknown escapes in strings. A function that skips gives the position after what it skipped, or `BAD`.
 */
import { ByteSpan } from "../../../columns/byte-span.ts";
import { QueryError } from "../../../errors.ts";
import { occursAt, spansEqual } from "../matching.ts";

export const BAD = -1;
export const QUOTE = 34;
export const COMMA = 44;
export const COLON = 58;
export const OPEN_ARRAY = 91;
export const OPEN_OBJECT = 123;
/** Each closing bracket is this far after its opening one. */
export const TO_CLOSING = 2;
const SPACE = 32;
const PLUS = 43;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const BACKSLASH = 92;
const SMALL_E = 101;
const SMALL_U = 117;

const WORDS = ["true", "false", "null"].map((word) => ByteSpan.of(word));

const MAX_DEPTH = 1000;

export function skipSpace(text: ByteSpan, from: number): number {
  for (let at = from; ; at++) {
    const code = text.byteAt(at);
    if (code > SPACE || (code !== SPACE && code !== 10 && code !== 9 && code !== 13)) return at;
  }
}

function isDigit(code: number): boolean {
  return code >= ZERO && code <= ZERO + 9;
}

function hasHexDigits(text: ByteSpan, from: number): boolean {
  for (let at = from; at < from + 4; at++) {
    const code = text.byteAt(at);
    if (!isDigit(code) && ((code | 0x20) < 97 || (code | 0x20) > 102)) return false;
  }
  return true;
}

export function skipString(text: ByteSpan, start: number): number {
  const { view, end } = text;
  for (let at = start + 1; at < end; at++) {
    const code = view.getUint8(at);
    if (code === QUOTE) return at + 1;
    if (code === BACKSLASH && text.byteAt(++at) === SMALL_U && !hasHexDigits(text, at + 1)) break;
  }
  return BAD;
}

/** The same for a well-formed string that has no escape and needs none. `BAD` for any other. */
export function skipPlainString({ view }: ByteSpan, start: number): number {
  for (let at = start + 1; ; at++) {
    const code = view.getUint8(at);
    if (code === QUOTE) return at + 1;
    if (code === BACKSLASH || code < SPACE) return BAD;
  }
}

function skipDigits(text: ByteSpan, from: number): number {
  let at = from;
  while (isDigit(text.byteAt(at))) at++;
  return at > from ? at : BAD;
}

export function skipInteger(text: ByteSpan, start: number): number {
  const first = text.byteAt(start) === MINUS ? start + 1 : start;
  return text.byteAt(first) === ZERO ? first + 1 : skipDigits(text, first);
}

function skipNumber(text: ByteSpan, start: number): number {
  let at = skipInteger(text, start);
  if (at !== BAD && text.byteAt(at) === POINT) at = skipDigits(text, at + 1);
  if (at === BAD || (text.byteAt(at) | 0x20) !== SMALL_E) return at;
  const sign = text.byteAt(at + 1);
  return skipDigits(text, sign === PLUS || sign === MINUS ? at + 2 : at + 1);
}

export function skipValue(text: ByteSpan, at: number, depth = 0): number {
  const code = text.byteAt(at);
  if (code === QUOTE) return skipString(text, at);
  if (code < COLON) return skipNumber(text, at);
  if (code === OPEN_OBJECT || code === OPEN_ARRAY) return skipItems(text, at, undefined, depth + 1);
  for (const word of WORDS) if (occursAt(text, at, word)) return at + word.length;
  return BAD;
}

/** Told where the value of each well-formed element or member starts, and where a member's key does. */
export type Visitor = (text: ByteSpan, value: number, key: number) => void;

/** Skips the array or object that opens at `start`. */
export function skipItems(text: ByteSpan, start: number, visit: Visitor | undefined, depth = 0): number {
  if (depth > MAX_DEPTH) throw new QueryError(`This JSON nests more than ${MAX_DEPTH} deep, which is the limit.`);
  const opening = text.byteAt(start);
  let at = skipSpace(text, start + 1);
  if (text.byteAt(at) === opening + TO_CLOSING) return at + 1;
  for (;;) {
    const key = at;
    if (opening === OPEN_OBJECT) {
      if (text.byteAt(at) !== QUOTE || (at = skipString(text, at)) === BAD) return BAD;
      if (text.byteAt((at = skipSpace(text, at))) !== COLON) return BAD;
      at = skipSpace(text, at + 1);
    }
    const end = skipValue(text, at, depth);
    if (end === BAD) return BAD;
    visit?.(text, at, key);
    at = skipSpace(text, end);
    const code = text.byteAt(at);
    if (code !== COMMA) return code === opening + TO_CLOSING ? at + 1 : BAD;
    at = skipSpace(text, at + 1);
  }
}

const ESCAPES = new Map(Object.entries({ b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" }));

/** The content of the string that opens at `start`. */
export function readString(text: ByteSpan, start: number): string {
  const raw = new ByteSpan().slice(text, start + 1, skipString(text, start) - 1).toString();
  return raw.replaceAll(/\\(u....|.)/gs, (_, escape: string) =>
    escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : (ESCAPES.get(escape) ?? escape),
  );
}

export function stringEquals(text: ByteSpan, start: number, wanted: ByteSpan): boolean {
  for (let index = 0; ; index++) {
    const code = text.view.getUint8(start + 1 + index);
    if (code === BACKSLASH) return spansEqual(new ByteSpan().appendString(readString(text, start)), wanted);
    if (code === QUOTE) return index === wanted.length;
    if (index === wanted.length || code !== wanted.charCodeAt(index)) return false;
  }
}
