import { memoize } from "../../base/memo.ts";
import { boundsIn, factsOf, requiredValueOf } from "../../plan/calls.ts";
import { type CallExpr, castIn, type ColumnId, type Expr } from "../../plan/expression.ts";
import { type Bounds, presentBounds, type Vector } from "../../values/columns/column.ts";
import { SECONDS_PER_DAY } from "../../values/types/calendar.ts";
import { isFloating } from "../../values/types/hive-type.ts";

/** Values compare as they are held only when this is the same for both. */
function scaleOf({ type }: Expr): string {
  return type.kind === "decimal" ? `decimal ${type.scale}` : type.kind.replace(/^(tiny|small|big)int$/, "int");
}

function heldAs(column: Expr, expr: Expr): number {
  const isAlike = expr.kind === "constant" && !isFloating(expr.type) && scaleOf(expr) === scaleOf(column);
  return isAlike && Number.isSafeInteger(expr.value) ? (expr.value as number) : NaN;
}

/** A test of one column, in the whole numbers that its values are held as. No NULL passes it. */
export interface ColumnTest extends Bounds {
  readonly id: ColumnId;
  /** Only these pass. Without it, all do from `min` to `max`. */
  readonly list?: readonly number[];
}

/** `unit` is how many of the compared values make one of the column's. */
function testOf(predicate: CallExpr, id: ColumnId, unit: number): ColumnTest | undefined {
  const [column, ...others] = predicate.args;
  let [min, max] = [-Infinity, Infinity];
  if (requiredValueOf(predicate)) return { id, min, max };
  if (factsOf(predicate).searchesList) {
    const list = others.map((item) => heldAs(column, item) / unit);
    return list.some(Number.isNaN) ? undefined : { id, min, max, list };
  }
  const bounds = boundsIn(predicate);
  for (const { lesser, greater, isStrict } of bounds) {
    if (lesser === column) max = heldAs(column, greater) - Number(isStrict);
    else min = heldAs(column, lesser) + Number(isStrict);
  }
  if (bounds.length === 0 || Number.isNaN(min) || Number.isNaN(max)) return undefined;
  return { id, min: Math.ceil(min / unit), max: Math.floor(max / unit) };
}

export const columnTestOf = memoize((predicate: Expr): ColumnTest | undefined => {
  const [subject] = predicate.kind === "call" && !predicate.user ? predicate.args : [];
  // Adding an interval to a date gives a timestamp, so many a column of dates is compared as its midnights.
  const date = subject?.type.kind === "timestamp" && castIn(subject);
  const column = date && date.type.kind === "date" ? date : subject;
  const unit = column === subject ? 1 : SECONDS_PER_DAY * 1e6;
  return column?.kind === "column" ? testOf(predicate as CallExpr, column.field.id, unit) : undefined;
});

/**
 * Whether a predicate holds for every row of a block (true) or for none (false), if what is known of its column's block
 * settles that. Data that was loaded in time order skips most blocks this way.
 */
export function verdictOnAll(predicate: Expr, vectorOf: (id: ColumnId) => Vector | undefined): boolean | undefined {
  const test = columnTestOf(predicate);
  const vector = test && vectorOf(test.id);
  if (!test || !vector) return undefined;
  const { min, max } = presentBounds(vector) ?? { min: -Infinity, max: Infinity };
  if (test.list) return test.list.every((value) => value < min || value > max) ? false : undefined;
  if (max < test.min || min > test.max) return false;
  return (min >= test.min && max <= test.max && vector.nulls === null) || undefined;
}
