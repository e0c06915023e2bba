import type { Inspection, Span } from "../../engine/index.ts";
import { statementAt } from "../workspace/statement-at.ts";

export interface ViewProps {
  readonly inspection: Inspection;
  /** What the inspection's spans point into. */
  readonly text: string;
}

export function statementOf({ inspection, text }: ViewProps): Span {
  return statementAt(text, inspection.syntax.span.start)!;
}

/** The statement alone, after blanks that keep its spans true to the whole text. */
export function sqlOf(shown: ViewProps): string {
  const { start, end } = statementOf(shown);
  return " ".repeat(start) + shown.text.slice(start, end);
}

/** A tool opens in a dialog, over whatever plan is shown. */
export interface ToolProps {
  readonly shown: ViewProps | undefined;
  readonly onClose: () => void;
}
