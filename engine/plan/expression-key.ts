import { typeName } from "../types/hive-type.ts";
import { valueKey } from "../types/value-key.ts";
import type { Expr } from "./expression.ts";

const keys = new WeakMap<Expr, string>();

/** Text that two expressions share exactly when they are written the same, wherever they stand. */
export function expressionKey(expr: Expr): string {
  if (expr.kind === "column") return `#${expr.field.id}`;
  let key = keys.get(expr);
  if (key === undefined) {
    const body =
      expr.kind === "call"
        ? `${expr.name}(${expr.args.map(expressionKey).join(",")})`
        : `${Object.is(expr.value, -0) ? "-" : ""}${valueKey(expr.value)}`;
    key = `${body}:${typeName(expr.type)}`;
    keys.set(expr, key);
  }
  return key;
}
