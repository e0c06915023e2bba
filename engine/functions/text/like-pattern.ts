import { skipCodePoints, skipCodePointsBack } from "./code-points.ts";

export type Matcher = (text: string) => boolean;

/** What lies between two `%` signs: literal texts, and null for each `_`. */
type Segment = (string | null)[];

/** A backslash escapes only `%` and `_`. Anywhere else it is an ordinary character. */
function parseSegments(pattern: string): Segment[] {
  const segments: Segment[] = [[]];
  for (const [token] of pattern.matchAll(/\\[%_]|[^%_\\]+|./gs)) {
    const segment = segments[segments.length - 1];
    if (token === "%") segments.push([]);
    else if (token === "_") segment.push(null);
    else {
      const literal = token.length === 2 && token[0] === "\\" ? token[1] : token;
      segment.push(typeof segment.at(-1) === "string" ? `${segment.pop()}${literal}` : literal);
    }
  }
  return segments;
}

/** Where a match of `segment` that begins at `from` ends, or -1. */
function matchAt(text: string, segment: Segment, from: number): number {
  let at = from;
  for (const part of segment) {
    if (part === null ? at >= text.length : !text.startsWith(part, at)) return -1;
    at = part === null ? skipCodePoints(text, at, 1) : at + part.length;
  }
  return at;
}

/** Where the first match of `segment` at or after `from` ends, or -1. */
function findFrom(text: string, segment: Segment, from: number): number {
  const first = segment[0];
  for (let at = from; at < text.length; at = skipCodePoints(text, at, 1)) {
    if (first !== null) at = text.indexOf(first, at);
    if (at < 0) break;
    const end = matchAt(text, segment, at);
    if (end >= 0) return end;
  }
  return -1;
}

/** Taking the earliest match of each segment is always safe, so nothing is ever tried twice. */
function matchSegments(head: Segment, middle: Segment[], tail: Segment): Matcher {
  const tailLength = tail.reduce((sum, part) => sum + (part === null ? 1 : Array.from(part).length), 0);
  return (text) => {
    let at = matchAt(text, head, 0);
    for (let index = 0; index < middle.length && at >= 0; index++) at = findFrom(text, middle[index], at);
    if (at < 0) return false;
    const tailStart = skipCodePointsBack(text, tailLength);
    return tailStart >= at && matchAt(text, tail, tailStart) >= 0;
  };
}

function matchLiterals(prefix: string, middle: string[], suffix: string): Matcher {
  if (middle.length === 0 && suffix === "") return (text) => text.startsWith(prefix);
  if (middle.length === 0 && prefix === "") return (text) => text.endsWith(suffix);
  if (middle.length === 1 && prefix === "" && suffix === "") return (text) => text.includes(middle[0]);
  return (text) => {
    if (!text.startsWith(prefix)) return false;
    let at = prefix.length;
    for (const literal of middle) {
      at = text.indexOf(literal, at);
      if (at < 0) return false;
      at += literal.length;
    }
    return text.length - suffix.length >= at && text.endsWith(suffix);
  };
}

export function compileLike(pattern: string): Matcher {
  const [head, ...rest] = parseSegments(pattern);
  const tail = rest.pop();
  if (tail === undefined) {
    const whole = head.join("");
    return head.includes(null) ? (text) => matchAt(text, head, 0) === text.length : (text) => text === whole;
  }
  const middle = rest.filter((segment) => segment.length > 0);
  if ([head, ...middle, tail].some((segment) => segment.includes(null))) return matchSegments(head, middle, tail);
  return matchLiterals(
    head.join(""),
    middle.map((segment) => segment.join("")),
    tail.join(""),
  );
}
