// The strict checks that need the whole plan, since the condition that satisfies them may stand in another clause.
import { isStrict } from "../../base/settings/modes.ts";
import { conjunctsOf, type Expr, fieldsIn, idsOf } from "../../plan/expression.ts";
import { asKeyPair } from "../../plan/key-pair.ts";
import type { Join } from "../../plan/operators.ts";
import { outputOf, type Plan } from "../../plan/plan.ts";
import type { Compilation } from "./compilation.ts";
import { say } from "./messages.ts";

export function checkStrictly(c: Compilation): void {
  const { plan } = c;
  const checksPartitions = isStrict(c.settings, "no.partition.filter");
  const checksProducts = isStrict(c.settings, "cartesian.product");
  if (!checksPartitions && !checksProducts) return;
  const conditions = plan.operators.flatMap((each) => (each.kind === "FIL" ? conjunctsOf(each.predicate) : []));
  const filtered = fieldsIn(conditions);

  for (const operator of plan.operators) {
    if (checksPartitions && operator.kind === "TS") {
      const partitions = operator.columns.map(({ field }) => field.id).filter((id) => c.partitionColumns.has(id));
      if (partitions.length === 0 || partitions.some((id) => filtered.has(id))) continue;
      c.strictly("no.partition.filter", say("analyze.strictPartitions", { alias: operator.alias }), operator.span);
    } else if (checksProducts && operator.kind === "JOIN" && isProduct(plan, operator, conditions)) {
      c.strictly("cartesian.product", say("analyze.strictProduct"), operator.span);
    }
  }
}

function isProduct(plan: Plan, join: Join, conditions: readonly Expr[]): boolean {
  if (join.nullSafe.length > 0) return false;
  const right = idsOf(outputOf(plan, join.inputs[1]));
  return !conditions.some((condition) => asKeyPair(condition, right));
}
