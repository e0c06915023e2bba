import { describeOperator, operatorTitle } from "../describe.ts";
import type { OperatorId } from "../operators.ts";
import type { Plan } from "../plan.ts";
import { operatorTree, treeLines } from "./operator-tree.ts";

export { explainJson } from "./json.ts";
export { explainStages } from "./stages.ts";

/** The operator tree under each scan, with ids and with no cut into stages. */
export function explainLogical(plan: Plan): string[] {
  const seen = new Set<OperatorId>();
  const trees = plan.operators.flatMap((scan) => {
    if (scan.kind !== "TS" || scan.inputs.length > 0) return [];
    const tree = operatorTree(plan, scan, {
      title: (operator) => `${operatorTitle(operator)} (${operator.id})`,
      attributes: (operator) => describeOperator(plan, operator).attributes,
      continues: () => true,
      seen,
    });
    return [scan.alias, ...treeLines(tree, 2)];
  });
  return ["LOGICAL PLAN:", ...trees];
}
