// Where quotes and comments end. The script splitter and the lexer must agree on that.

/** What a sticky pattern matches at `at`, or "". */
export function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.test(text) ? text.slice(at, pattern.lastIndex) : "";
}

export function isQuote(character: string): boolean {
  return character === "'" || character === '"' || character === "`";
}

/** The offset after the quote that closes the one at `start`, if any does. */
export function quoteEnd(text: string, start: number): number | undefined {
  const quote = text[start];
  for (let at = start + 1; at < text.length; at++) {
    const escapes = quote === "`" ? text.startsWith("``", at) : text[at] === "\\";
    if (escapes) at++;
    else if (text[at] === quote) return at + 1;
  }
  return undefined;
}

const SPACE_OR_LINE_COMMENT = /\s+|--[^\r\n]*/y;

/** The offset after one run of white space or one closed comment at `at`; `at` itself if there is none. */
export function blankEnd(text: string, at: number): number {
  if (!text.startsWith("/*", at)) return at + matchAt(SPACE_OR_LINE_COMMENT, text, at).length;
  const close = text.indexOf("*/", at + 2);
  return close < 0 ? at : close + 2;
}

export function skipBlanks(text: string, start: number): number {
  let at = start;
  for (let end = blankEnd(text, at); end > at; end = blankEnd(text, at)) at = end;
  return at;
}

const RAW_COMMAND = /(?:set|reset|dfs|(?:add|delete|list)\s+(?:file|jar|archive)s?)\b|!/iy;

/** Whether the statement at `at` is a command, such as SET or ADD FILE, whose arguments are raw text and not SQL. */
export function isRawCommand(text: string, at: number): boolean {
  return matchAt(RAW_COMMAND, text, at) !== "";
}

/**
 * One piece of a raw command: a comment, an escaped semicolon, a quotation or a character. Paths hold slashes and
 * stars, and values hold apostrophes, so there are no block comments here, and a quote has to close on its line.
 */
export const RAW_PIECE = /--[^\r\n]*|\\;|(?<!\w)(?:'[^'\r\n]*'|"[^"\r\n]*")|[^]/y;
