import { type Operator, type Plan, describeOperator } from "../../engine/index.ts";
import type { Family, Scene, SceneEdge, SceneNode } from "../graph/scene.ts";
import { strings } from "../strings.ts";

export const FAMILIES: Readonly<Record<Operator["kind"], Family>> = {
  TS: "source",
  FIL: "filter",
  LIM: "filter",
  SEL: "select",
  GBY: "aggregate",
  JOIN: "join",
  MAPJOIN: "join",
  UNION: "join",
  RS: "shuffle",
  HASHTABLESINK: "shuffle",
  LVF: "function",
  LVJ: "function",
  UDTF: "function",
  PTF: "function",
  SCR: "function",
  FS: "output",
  LIST_SINK: "output",
};

export function operatorNode(plan: Plan, operator: Operator): SceneNode {
  const title = strings.plan.operators[operator.kind];
  const { summary } = describeOperator(plan, operator);
  // A summary such as "shuffle by id" need not repeat its title.
  const echo = `${title.toLowerCase()} by `;
  return {
    id: operator.id,
    title,
    summary: summary.startsWith(echo) ? summary.slice(title.length + 1) : summary,
    family: FAMILIES[operator.kind],
    isOperator: true,
    span: operator.span,
  };
}

interface Extras {
  readonly node?: (operator: Operator) => Partial<SceneNode>;
  readonly edge?: (from: string, to: string) => Partial<SceneEdge>;
}

/** A plan's operators and the flow between them, with whatever a view adds to each. */
export function planScene(plan: Plan, extras: Extras = {}): Scene {
  return {
    form: "flow",
    nodes: plan.operators.map((operator) => ({ ...operatorNode(plan, operator), ...extras.node?.(operator) })),
    edges: plan.operators.flatMap(({ id, inputs }) =>
      inputs.map((from) => ({ from, to: id, ...extras.edge?.(from, id) })),
    ),
  };
}
