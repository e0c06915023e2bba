import { memoize } from "../../base/memo.ts";
import { factsOf } from "../../plan/calls.ts";
import { type CallExpr, type Expr, someNode } from "../../plan/expression.ts";
import { isStoredAsText } from "../../values/columns/build.ts";
import { isComplex } from "../../values/types/hive-type.ts";

/** A test that holds for an expression if it holds for all its parts, remembered so that nesting stays linear. */
function throughout(allowsColumns: boolean, allows: (call: CallExpr) => boolean): (expr: Expr) => boolean {
  const holdsForCall = memoize((call: CallExpr): boolean => allows(call) && call.args.every(holds));
  const holds = (expr: Expr): boolean =>
    expr.kind === "call" ? holdsForCall(expr) : expr.kind === "constant" || allowsColumns;
  return holds;
}

export const isDeterministic = throughout(true, (call) => !factsOf(call).nondeterministic);

/** Whether it holds a call that must see every row. */
export function isStateful(expr: Expr): boolean {
  return !isDeterministic(expr) && someNode(expr, (node) => node.kind === "call" && node.user?.isStateful === true);
}

/** Whether it is the same for every row, and safe to work out while compiling. */
export const isFoldable = throughout(
  false,
  (call) => !factsOf(call).nondeterministic && !factsOf(call).runsOnlyInTasks,
);

/** Whether it may also run for rows that a condition would keep from it. A user's code might never return from those. */
export const isHarmless = throughout(true, (call) => !call.user && !factsOf(call).nondeterministic);

export const readsText = memoize((expr: Expr): boolean => someNode(expr, ({ type }) => isStoredAsText(type)));

const buildsNothing = throughout(true, ({ type }) => !isStoredAsText(type) && !isComplex(type));

/** Whether it holds a call that makes a text or a complex value. */
export function buildsValues(expr: Expr): boolean {
  return !buildsNothing(expr);
}
