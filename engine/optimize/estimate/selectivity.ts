import { type CallExpr, type ColumnId, conjunctsOf, type Expr, fieldsIn } from "../../plan/expression.ts";
import { casterOf } from "../../types/cast.ts";
import { comparatorOf } from "../../types/compare.ts";
import { sameType } from "../../types/hive-type.ts";
import type { Value } from "../../types/value.ts";
import { type ColumnEstimate, typicalWidth } from "./table-sample.ts";

export type ColumnLookup = (id: ColumnId) => ColumnEstimate;

/** What a predicate or an operand gives for one value of the one column that it reads. */
type Probe = (value: Value) => Value;

type Combiner = (values: Value[]) => Value;

const COMPARISONS: ReadonlyMap<string, (orders: readonly number[]) => boolean> = new Map([
  ["=", ([order]) => order === 0],
  ["<=>", ([order]) => order === 0],
  ["<>", ([order]) => order !== 0],
  ["<", ([order]) => order < 0],
  ["<=", ([order]) => order <= 0],
  [">", ([order]) => order > 0],
  [">=", ([order]) => order >= 0],
  ["between", ([low, high]) => low >= 0 && high <= 0],
  ["in", (orders: readonly number[]) => orders.includes(0)],
]);

const MOST_OPERANDS = 20;

/** Near enough for a guess: the fixed parts of the pattern all occur. */
function roughlyLike(text: string, pattern: string): boolean {
  const parts = pattern.split(/[%_]/);
  return text.startsWith(parts[0]) && text.endsWith(parts.at(-1) ?? "") && parts.every((part) => text.includes(part));
}

function combinerOf({ name, args, type }: CallExpr): Combiner | undefined {
  if (name === "and") return (values) => values.every(Boolean);
  if (name === "or") return (values) => values.some(Boolean);
  if (name === "isnull" || name === "isnotnull") return ([value]) => (value === null) === (name === "isnull");
  const strict =
    (combine: Combiner): Combiner =>
    (values) =>
      values.includes(null) ? null : combine(values);
  if (name === "not") return strict(([value]) => !value);
  if (name === "like") return strict(([text, pattern]) => roughlyLike(text as string, pattern as string));
  const cast = name === "cast" ? casterOf(args[0].type, type) : undefined;
  if (cast !== undefined) return strict(([value]) => cast(value as never));
  const test = COMPARISONS.get(name);
  if (test === undefined || !args.every((arg) => sameType(arg.type, args[0].type))) return undefined;
  const compare = comparatorOf(args[0].type);
  return strict((values) => test(values.slice(1).map((other) => compare(values[0] as never, other as never))));
}

function probeOf(expr: Expr): Probe | undefined {
  if (expr.kind === "column") return (value) => value;
  if (expr.kind === "constant") return () => expr.value;
  const combine = expr.args.length <= MOST_OPERANDS ? combinerOf(expr) : undefined;
  const args = combine && expr.args.flatMap((arg) => probeOf(arg) ?? []);
  if (combine === undefined || args?.length !== expr.args.length) return undefined;
  return (value) => combine(args.map((arg) => arg(value)));
}

function passing(term: Expr, sample: readonly Value[]): Value[] | undefined {
  const probe = probeOf(term);
  if (probe === undefined) return undefined;
  // A sample is sorted, so equal values are neighbours and are tested once.
  let passes = false;
  return sample.filter((value, i) => (i > 0 && value === sample[i - 1] ? passes : (passes = probe(value) === true)));
}

export function estimateExpression(expr: Expr, column: ColumnLookup): ColumnEstimate {
  if (expr.kind === "column") return column(expr.field.id);
  const read = [...fieldsIn([expr]).keys()].map(column);
  return {
    distinct: read.reduce((product, each) => product * each.distinct, 1),
    width: typicalWidth(expr.type),
    origin: read[0]?.origin ?? { id: "", rows: 1 },
  };
}

function guess(term: Expr, column: ColumnLookup): number {
  if (term.kind !== "call") return term.kind === "column" ? 0.5 : Number(term.value === true);
  const oneValue = (): number =>
    1 / Math.max(...term.args.slice(0, 2).map((arg) => estimateExpression(arg, column).distinct));
  switch (term.name) {
    case "or":
      return 1 - term.args.reduce((product, arm) => product * (1 - selectivity(arm, column)), 1);
    case "not":
      return 1 - selectivity(term.args[0], column);
    case "=":
    case "<=>":
    case "in":
      // A function of a column usually has far fewer values than the column.
      return Math.min(1, Math.max(oneValue(), term.args[0].kind === "call" ? 0.02 : 0) * (term.args.length - 1));
    case "<>":
      return Math.max(0.5, 1 - oneValue());
    case "isnotnull":
      return 1;
    case "isnull":
    case "like":
      return 0.1;
    default:
      return 1 / 3;
  }
}

/** The share of rows that pass, and the columns whose values were narrowed by it. */
export function applyPredicate(predicate: Expr, column: ColumnLookup): [number, Map<ColumnId, ColumnEstimate>] {
  const narrowed = new Map<ColumnId, ColumnEstimate>();
  let share = 1;
  for (const term of conjunctsOf(predicate)) {
    const [id, ...others] = fieldsIn([term]).keys();
    const before = id === undefined || others.length > 0 ? undefined : (narrowed.get(id) ?? column(id));
    const sample = before?.sample?.length ? passing(term, before.sample) : undefined;
    const tried = before?.sample?.length ?? 1;
    const kept = sample?.length ? sample.length / tried : Math.min(guess(term, column), sample ? 0.5 / tried : 1);
    share *= kept;
    if (before !== undefined)
      narrowed.set(id, { ...before, distinct: Math.max(1, before.distinct * kept), sample: sample ?? before.sample });
  }
  return [share, narrowed];
}

export function selectivity(predicate: Expr, column: ColumnLookup): number {
  return applyPredicate(predicate, column)[0];
}

/** The share of all pairs of rows whose keys are equal. */
export function keySelectivity(pairs: readonly (readonly [ColumnEstimate, ColumnEstimate])[]): number {
  const byTables = new Map<string, number>();
  for (const [left, right] of pairs) {
    const tables = [left.origin.id, right.origin.id].sort().join();
    const before = byTables.get(tables) ?? 1;
    const values = Math.max(left.distinct, right.distinct);
    // Several columns between the same two tables are one compound key, which the smaller table has once at most.
    byTables.set(tables, Math.max(before, values, Math.min(before * values, left.origin.rows, right.origin.rows)));
  }
  return [...byTables.values()].reduce((share, values) => share / values, 1);
}
