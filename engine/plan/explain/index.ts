import { operatorTitle } from "../describe.ts";
import type { OperatorId } from "../operators.ts";
import type { Plan } from "../plan.ts";
import { indent, operatorTree } from "./operator-tree.ts";

export { explainStages } from "./stages.ts";

/** The operator tree under each scan, with ids and with no cut into stages. */
export function explainLogical(plan: Plan): string[] {
  const seen = new Set<OperatorId>();
  const trees = plan.operators.flatMap((scan) => {
    if (scan.kind !== "TS" || scan.inputs.length > 0) return [];
    const tree = operatorTree(plan, scan, {
      title: (operator) => `${operatorTitle(operator)} (${operator.id})`,
      continues: () => true,
      seen,
    });
    return [scan.alias, ...indent(tree, 2)];
  });
  return ["LOGICAL PLAN:", ...trees];
}
