/** A string, or UTF-8 bytes that a parser reads where they lie for as long as they are plain ASCII. */
export interface Characters {
  readonly length: number;
  charCodeAt(index: number): number;
  toString(): string;
}

export function trimmed(text: Characters): Characters {
  const [first, last] = [text.charCodeAt(0), text.length === 0 ? 0 : text.charCodeAt(text.length - 1)];
  return text.length === 0 || (first > 32 && last > 32 && (first | last) < 128) ? text : text.toString().trim();
}
