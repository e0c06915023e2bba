import { describeOperator } from "../describe.ts";
import type { Operator, OperatorId } from "../operators.ts";
import { consumersOf, type Plan } from "../plan.ts";

export interface TreeStyle {
  readonly title: (operator: Operator) => string;
  /** Extra lines under an operator, such as its statistics. */
  readonly annotate?: (operator: Operator) => readonly string[];
  /** Whether to go on to the operators that read this one. */
  readonly continues: (operator: Operator) => boolean;
  /** Operators that are passed through without a line. */
  readonly hides?: (operator: Operator) => boolean;
  /** When given, an operator that is reached again shows only its title. */
  readonly seen?: Set<OperatorId>;
}

const BLOCK_LABELS: ReadonlySet<string> = new Set(["condition map", "window functions"]);

export function indent(lines: readonly string[], spaces: number): string[] {
  const margin = " ".repeat(spaces);
  return lines.map((line) => margin + line);
}

/** An operator and those after it, each indented under its input as Hive prints them. */
export function operatorTree(plan: Plan, root: Operator, style: TreeStyle): string[] {
  const lines: string[] = [];
  const visit = (operator: Operator, margin: string): void => {
    if (!style.hides?.(operator)) {
      lines.push(margin + style.title(operator));
      if (style.seen?.has(operator.id)) return;
      style.seen?.add(operator.id);
      margin += "  ";
      for (const [label, text] of describeOperator(plan, operator).attributes) {
        if (!text.includes("\n") && !BLOCK_LABELS.has(label)) lines.push(`${margin}${label}: ${text}`);
        else lines.push(`${margin}${label}:`, ...indent(text.split("\n"), margin.length + 2));
      }
      lines.push(...indent(style.annotate?.(operator) ?? [], margin.length));
    }
    if (style.continues(operator)) for (const consumer of consumersOf(plan, operator.id)) visit(consumer, margin);
  };
  visit(root, "");
  return lines;
}
