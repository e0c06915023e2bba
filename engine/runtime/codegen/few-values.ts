// Ways to give a text result as a dictionary, so that each of its few values is made, and later hashed, only once.
import { memoize } from "../../base/memo.ts";
import { factsOf } from "../../plan/calls.ts";
import { type CallExpr, columnExpr, constantExpr, type Expr, type Field, fieldsIn } from "../../plan/expression.ts";
import type { Arena } from "../../values/columns/arena.ts";
import { boundsOf } from "../../values/columns/arrays.ts";
import { columnOf } from "../../values/columns/build.ts";
import { type Column, rowCount } from "../../values/columns/column.ts";
import { flatten } from "../../values/columns/take.ts";
import { type HiveType, INT, isInteger } from "../../values/types/hive-type.ts";
import type { Value } from "../../values/types/value.ts";
import { isDeterministic } from "./purity.ts";

/** The one column that a deterministic call reads. */
export const soleField = memoize((expr: CallExpr): Field | undefined => {
  const fields = [...fieldsIn([expr]).values()];
  return fields.length === 1 && isDeterministic(expr) ? fields[0] : undefined;
});

/** A CASE whose results are all constants, as a CASE that gives their positions among `labels`. */
export const choiceOfLabels = memoize((expr: CallExpr): { choice: CallExpr; labels: Value[] } | undefined => {
  const first = factsOf(expr).firstArm;
  if (first === undefined) return undefined;
  const hasElse = (expr.args.length - first) % 2 === 1;
  const given = hasElse ? expr.args : [...expr.args, constantExpr(null, expr.type)];
  const isResult = (position: number): boolean =>
    position === given.length - 1 || (position > first && (position - first) % 2 === 1);
  if (given.some((arg, position) => isResult(position) && arg.kind !== "constant")) return undefined;
  const labels: Value[] = [];
  const args = given.map((arg, position) =>
    arg.kind === "constant" && isResult(position) ? constantExpr(labels.push(arg.value) - 1, INT) : arg,
  );
  return { choice: { ...expr, type: INT, args }, labels };
});

/** A call whose one argument that varies is a computed integer or date: `rest` reads `field`, which stands for `input`. */
interface Factored {
  readonly input: Expr;
  readonly field: Field;
  readonly rest: CallExpr;
}

export function isCountable(type: HiveType): boolean {
  return isInteger(type) || type.kind === "date";
}

export const factored = memoize((expr: CallExpr): Factored | undefined => {
  const sole = soleField(expr);
  if (sole === undefined) return undefined;
  const [input, ...others] = expr.args.filter((arg) => arg.kind !== "constant");
  // A copy of a user's call would get an instance of its own.
  if (others.length > 0 || expr.user || input.kind !== "call" || !isCountable(input.type)) return undefined;
  const field = { ...sole, type: input.type };
  const args = expr.args.map((arg) => (arg === input ? columnExpr(field) : arg));
  return { input, field, rest: { ...expr, args } };
});

/** Integers or dates as a dictionary, if they lie in a narrow range and nearly all are repeats. */
export function dictionaryOfNumbers(type: HiveType, column: Column, arena: Arena): Column | undefined {
  const rows = rowCount(column);
  const vector = flatten(column, arena);
  if (vector.kind !== "number") return undefined;
  const { values, nulls } = vector;
  const { min, max } = vector.bounds ?? boundsOf(values);
  if (max - min > rows * 2) return undefined;
  // One more than each value's code, after that of NULL.
  const codes = arena.ints(max - min + 2);
  const index = arena.intRoom(rows);
  const entries: Value[] = [];
  for (let row = 0; row < rows; row++) {
    const slot = nulls !== null && nulls[row] === 1 ? 0 : (values[row] - min + 1) | 0;
    if (codes[slot] === 0 && (codes[slot] = entries.push(slot === 0 ? null : values[row])) * 16 > rows)
      return undefined;
    index[row] = codes[slot] - 1;
  }
  return { vector: columnOf(type, entries).vector, index };
}
