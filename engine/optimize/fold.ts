import { evaluateConstant, isFoldable } from "../codegen/constant.ts";
import { QueryError } from "../errors.ts";
import type { QueryContext } from "../functions/definition.ts";
import { type CallExpr, constantExpr, type Expr, transformExpr } from "../plan/expression.ts";
import { sameType } from "../types/hive-type.ts";
import type { Value } from "../types/value.ts";
import { becomesNull, type Definitions } from "./predicates.ts";

export function isConstant(expr: Expr, value: Value): boolean {
  return expr.kind === "constant" && expr.value === value;
}

export function neverPasses(predicate: Expr): boolean {
  return predicate.kind === "constant" && predicate.value !== true;
}

/** A call that fails or warns is left for run time, when it may never be reached. */
function evaluate(call: CallExpr, context: QueryContext): Expr | undefined {
  if (!isFoldable(call)) return undefined;
  let warned = false;
  try {
    const value = evaluateConstant(call, { context, warn: () => (warned = true) });
    return warned ? undefined : constantExpr(value, call.type, call.span);
  } catch (error) {
    if (error instanceof QueryError) return undefined;
    throw error;
  }
}

function shortCircuit(call: CallExpr): Expr {
  const { name, args, type, span } = call;
  if (name === "and" || name === "or") {
    const decisive = name === "or";
    if (args.some((arg) => isConstant(arg, decisive))) return constantExpr(decisive, type, span);
    const open = args.filter((arg) => !isConstant(arg, !decisive));
    if (open.length === 1 && sameType(open[0].type, type)) return open[0];
    return open.length > 1 && open.length < args.length ? { ...call, args: open } : call;
  }
  if (name === "if" && args[0].kind === "constant") {
    const chosen = args[args[0].value === true ? 1 : 2];
    if (sameType(chosen.type, type)) return chosen;
  }
  const hasNull = args.some((arg) => isConstant(arg, null));
  return hasNull && becomesNull(call, (node) => isConstant(node, null)) ? constantExpr(null, type, span) : call;
}

/** Works out whatever needs no row. `known` gives the columns whose value is the same in every row. */
export function fold(expr: Expr, context: QueryContext, known?: Definitions): Expr {
  if (expr.kind !== "call") return expr;
  const valueOf = (arg: Expr): Expr => (arg.kind === "column" && known?.get(arg.field.id)) || arg;
  const isKnown = (arg: Expr): boolean => valueOf(arg).kind === "constant";
  return transformExpr(expr, (node) => {
    if (node.kind !== "call") return node;
    const value = node.args.every(isKnown) ? evaluate({ ...node, args: node.args.map(valueOf) }, context) : undefined;
    return value ?? shortCircuit(node);
  });
}
