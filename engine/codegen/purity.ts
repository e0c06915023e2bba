import type { ScalarFunction } from "../functions/definition.ts";
import { functionOfKind } from "../functions/registry.ts";
import type { Expr } from "../plan/expression.ts";

/** A test that holds for an expression if it holds for all its parts, remembered so that nesting stays linear. */
function throughout(allowsColumns: boolean, allows: (definition: ScalarFunction) => boolean): (expr: Expr) => boolean {
  const known = new WeakMap<Expr, boolean>();
  return function holds(expr: Expr): boolean {
    if (expr.kind !== "call") return expr.kind === "constant" || allowsColumns;
    let verdict = known.get(expr);
    if (verdict === undefined) {
      verdict = allows(functionOfKind("scalar", expr.name)) && expr.args.every(holds);
      known.set(expr, verdict);
    }
    return verdict;
  };
}

export const isDeterministic = throughout(true, (definition) => !definition.nondeterministic);

/** Whether it is the same for every row, and safe to work out while compiling. */
export const isFoldable = throughout(
  false,
  (definition) => !definition.nondeterministic && !definition.runsOnlyInTasks,
);
