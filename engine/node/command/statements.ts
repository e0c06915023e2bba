import type { Span } from "../../errors.ts";
import { splitScript } from "../../sql/index.ts";

/** The spans of a script's statements. Beeline's own commands begin with `!`, and end with their line. */
export function* statementsOf(text: string, from = 0): Iterable<Span> {
  for (const span of splitScript(text.slice(from))) {
    const [start, end] = [from + span.start, from + span.end];
    const lineLength = text[start] === "!" ? text.slice(start, end).search(/[\r\n]/) : -1;
    yield { start, end: lineLength < 0 ? end : start + lineLength };
    if (lineLength >= 0) return yield* statementsOf(text, start + lineLength);
  }
}

/** Whether the text's last statement has ended, so that another line would begin a new one. */
export function isComplete(text: string): boolean {
  return [...statementsOf(`${text}\nx`)].some(({ start }) => start > text.length);
}

export function isQuit(statement: string): boolean {
  return /^(?:!?quit|!?exit|!q)$/i.test(statement.trim());
}
