import type { Span } from "../errors.ts";
import { blankEnd, isQuote, isRawCommand, matchAt, quoteEnd, RAW_PIECE, skipBlanks } from "./scan.ts";

/** The script's statements, without their semicolons or the comments around them. An unclosed quote takes the rest. */
export function splitScript(script: string): Span[] {
  const spans: Span[] = [];
  for (let at = skipBlanks(script, 0); at < script.length; at = skipBlanks(script, at + 1)) {
    const start = at;
    const raw = isRawCommand(script, start);
    let end = start;
    while (at < script.length && script[at] !== ";") {
      const afterBlank = raw && script[at] === "/" ? at : blankEnd(script, at);
      if (afterBlank > at) at = afterBlank;
      else end = at = raw ? at + matchAt(RAW_PIECE, script, at).length : pieceEnd(script, at);
    }
    if (end > start) spans.push({ start, end });
  }
  return spans;
}

function pieceEnd(script: string, at: number): number {
  if (isQuote(script[at])) return quoteEnd(script, at) ?? script.length;
  return script.startsWith("/*", at) ? script.length : at + 1;
}
