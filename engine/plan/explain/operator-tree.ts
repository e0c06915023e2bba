import type { Operator, OperatorId } from "../operators.ts";
import { consumersOf, type Plan } from "../plan.ts";

/** A text may have several lines. */
export type Attribute = readonly [label: string, text: string];

export interface OperatorNode {
  readonly id?: OperatorId;
  readonly title: string;
  readonly attributes: readonly Attribute[];
  /** The operators that read its rows. */
  readonly children: readonly OperatorNode[];
}

export interface TreeStyle {
  readonly title: (operator: Operator) => string;
  readonly attributes: (operator: Operator) => readonly Attribute[];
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

/** An operator and those after it, or if it is hidden, just those. */
export function operatorTree(plan: Plan, operator: Operator, style: TreeStyle): OperatorNode[] {
  const { id } = operator;
  const children = (): OperatorNode[] =>
    style.continues(operator) ? consumersOf(plan, id).flatMap((consumer) => operatorTree(plan, consumer, style)) : [];
  if (style.hides?.(operator)) return children();
  const title = style.title(operator);
  if (style.seen?.has(id)) return [{ id, title, attributes: [], children: [] }];
  style.seen?.add(id);
  return [{ id, title, attributes: style.attributes(operator), children: children() }];
}

export function attributeLines(attributes: readonly Attribute[]): string[] {
  return attributes.flatMap(([label, text]) =>
    text.includes("\n") || BLOCK_LABELS.has(label)
      ? [`${label}:`, ...indent(text.split("\n"), 2)]
      : `${label}: ${text}`,
  );
}

/** Each operator indented under its input, as Hive prints them. */
export function treeLines(nodes: readonly OperatorNode[], depth = 0, lines: string[] = []): string[] {
  for (const { title, attributes, children } of nodes) {
    lines.push(" ".repeat(depth) + title, ...indent(attributeLines(attributes), depth + 2));
    treeLines(children, depth + 2, lines);
  }
  return lines;
}
