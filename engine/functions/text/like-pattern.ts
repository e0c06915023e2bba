import { ByteSpan } from "../../values/columns/byte-span.ts";
import { countCharacters, skipCharacters, skipCharactersBack } from "./characters.ts";
import { find, occursAt } from "./matching.ts";

export type Matcher = (text: ByteSpan) => boolean;

/** What lies between two `%` signs: literal texts, and null for each `_`. */
type Segment = readonly (ByteSpan | null)[];

/** A backslash escapes only `%` and `_`. Anywhere else it is an ordinary character. */
function parseSegments(pattern: string): Segment[] {
  const segments: (string | null)[][] = [[]];
  for (const [token] of pattern.matchAll(/\\[%_]|[^%_\\]+|./gs)) {
    const segment = segments[segments.length - 1];
    if (token === "%") segments.push([]);
    else if (token === "_") segment.push(null);
    else {
      const literal = token.length === 2 && token[0] === "\\" ? token[1] : token;
      segment.push(typeof segment.at(-1) === "string" ? `${segment.pop()}${literal}` : literal);
    }
  }
  return segments.map((segment) => segment.map((part) => (part === null ? null : ByteSpan.of(part))));
}

/** Where a match of `segment`, from its part `first` on, that begins at `from` ends, or -1. */
function matchAt(text: ByteSpan, segment: Segment, from: number, first = 0): number {
  let at = from;
  for (let index = first; index < segment.length; index++) {
    const part = segment[index];
    if (part === null ? at >= text.end : !occursAt(text, at, part)) return -1;
    at = part === null ? skipCharacters(text, at, 1) : at + part.length;
  }
  return at;
}

/** Where the first match of `segment` at or after `from` ends, or -1. */
function findFrom(text: ByteSpan, segment: Segment, from: number): number {
  const first = segment[0];
  for (let at = from; at < text.end; at = skipCharacters(text, at, 1)) {
    if (first !== null && (at = find(text, first, at)) < 0) break;
    const end = first === null ? matchAt(text, segment, at) : matchAt(text, segment, at + first.length, 1);
    if (end >= 0) return end;
  }
  return -1;
}

/** The literal texts that stand between two `%` signs, each of which a match must hold somewhere. */
export function innerLiterals(pattern: string): ByteSpan[] {
  return parseSegments(pattern)
    .slice(1, -1)
    .flatMap((segment) => segment.filter((part) => part !== null));
}

/** Taking the earliest match of each segment is always safe, so nothing is ever tried twice. */
export function compileLike(pattern: string): Matcher {
  const [head, ...rest] = parseSegments(pattern);
  const tail = rest.pop();
  if (tail === undefined) return (text) => matchAt(text, head, text.start) === text.end;
  const middle = rest.filter((segment) => segment.length > 0);
  const tailLength = tail.reduce((sum, part) => sum + (part === null ? 1 : countCharacters(part)), 0);
  const tailBytes = tail.includes(null) ? undefined : (tail.at(0)?.length ?? 0);
  return (text) => {
    let at = matchAt(text, head, text.start);
    for (let index = 0; index < middle.length && at >= 0; index++) at = findFrom(text, middle[index], at);
    if (at < 0) return false;
    const tailStart = tailBytes === undefined ? skipCharactersBack(text, text.end, tailLength) : text.end - tailBytes;
    return tailStart >= at && matchAt(text, tail, tailStart) >= 0;
  };
}
