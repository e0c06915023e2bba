const SURROGATE = /[\ud800-\udbff]/;

/** Below this many units, a loop is quicker than calling a regular expression. */
const SHORT = 16;

function startsPair(text: string, index: number): boolean {
  return (text.charCodeAt(index) & 0xfc00) === 0xd800 && (text.charCodeAt(index + 1) & 0xfc00) === 0xdc00;
}

/** How many code points come before the UTF-16 offset `end`. */
export function countCodePoints(text: string, end = text.length): number {
  if (end > SHORT && !SURROGATE.test(text)) return end;
  let count = end;
  for (let index = 0; index < end; index++) if (startsPair(text, index)) count--;
  return count;
}

/** The UTF-16 offset `count` code points after `from`, or the end of the text. */
export function skipCodePoints(text: string, from: number, count: number): number {
  if (count >= text.length - from) return text.length;
  if (count > SHORT && !SURROGATE.test(text)) return from + count;
  let index = from;
  for (let left = count; left > 0 && index < text.length; left--) index += startsPair(text, index) ? 2 : 1;
  return index;
}

/** The UTF-16 offset `count` code points before the end, or -1 if the text is shorter than that. */
export function skipCodePointsBack(text: string, count: number): number {
  let index = text.length;
  for (let left = count; left > 0 && index >= 0; left--) index -= index > 1 && startsPair(text, index - 2) ? 2 : 1;
  return index;
}
