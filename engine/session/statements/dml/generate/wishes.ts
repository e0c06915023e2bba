// What a query asks of the rows of each of its scans, and which of their columns it equates.
import type { Span } from "../../../../base/errors.ts";
import { scannedTable } from "../../../../compiler/optimize/estimate/scan.ts";
import { fold, isFoldableGiven } from "../../../../compiler/optimize/fold.ts";
import type { QueryContext } from "../../../../functions/definition.ts";
import { equalityOf, factsOf, requiredValueOf } from "../../../../plan/calls.ts";
import {
  callExpr,
  type ColumnId,
  columnExpr,
  conjunction,
  conjunctsOf,
  disjunction,
  disjunctsOf,
  type Expr,
  type Field,
  fieldsIn,
  someNode,
  transformExpr,
} from "../../../../plan/expression.ts";
import { expressionsOf } from "../../../../plan/operator-expressions.ts";
import type { Operator, TableScan } from "../../../../plan/operators.ts";
import type { Plan } from "../../../../plan/plan.ts";
import type { CatalogReader, Table } from "../../../../storage/catalog/table.ts";

/** One place where a query reads a table. */
export interface Reading {
  readonly scan: TableScan;
  readonly table: Table;
  /** What its rows must pass to reach the result. They read only its own columns. */
  readonly filters: Expr[];
  /** Other tests of them, as in a CASE, which some rows should pass too. */
  readonly choices: Expr[];
  /** The columns that a scalar subquery gives, in which the rows that pass must all agree. */
  readonly single: number[];
}

export interface Slot {
  readonly reading: Reading;
  readonly field: Field;
  /** Among all the table's columns. */
  readonly position: number;
}

export interface Wishes {
  readonly readings: readonly Reading[];
  readonly slots: ReadonlyMap<ColumnId, Slot>;
  readonly equalities: readonly (readonly [Slot, Slot])[];
}

/** Unions within unions could otherwise give a condition very many forms. */
const MOST_FORMS = 12;

/** Puts expressions in terms of the scans' columns. One over a union has a form for each of its inputs. */
class Tracer {
  readonly #forms = new Map<ColumnId, readonly Expr[]>();

  learn(operator: Operator): void {
    const made =
      operator.kind === "SEL"
        ? operator.columns
        : operator.kind === "GBY" || operator.kind === "RS"
          ? operator.keys
          : [];
    for (const { field, expr } of made)
      if (expr.kind !== "column" || expr.field.id !== field.id) this.#forms.set(field.id, this.formsOf(expr));
    if (operator.kind !== "UNION") return;
    for (const [i, { id }] of operator.columns.entries())
      this.#forms.set(
        id,
        operator.sources.flatMap((fields) => this.formsOf(columnExpr(fields[i]))).slice(0, MOST_FORMS),
      );
  }

  formsOf(expr: Expr): Expr[] {
    const counts = Array.from(fieldsIn([expr]).keys(), (id) => this.#forms.get(id)?.length ?? 1);
    return Array.from({ length: Math.max(1, ...counts) }, (_, form) =>
      transformExpr(expr, (node) => {
        const forms = node.kind === "column" ? this.#forms.get(node.field.id) : undefined;
        return forms ? forms[form % forms.length] : node;
      }),
    );
  }
}

function conditionsOf(operator: Operator): Expr[] {
  if (operator.kind === "FIL") return [operator.predicate];
  if (operator.kind !== "JOIN") return [];
  return operator.steps.flatMap(({ left, residual }, i) => [
    ...operator.keys[i + 1].map((key, k) => callExpr("=", [operator.keys[left][k], key])),
    ...(residual ? [residual] : []),
  ]);
}

/** The tests of each CASE and IF. */
function choicesIn(expr: Expr): Expr[] {
  if (expr.kind !== "call") return [];
  const { args } = expr;
  const { firstArm } = factsOf(expr);
  const tests =
    firstArm === undefined
      ? []
      : args.filter((_, i) => i >= firstArm && (i - firstArm) % 2 === 0 && i + 1 < args.length);
  return [...tests.map((test) => (firstArm === 0 ? test : callExpr("=", [args[0], test]))), ...args.flatMap(choicesIn)];
}

/** `scalars` are where the scalar subqueries stand. */
export function wishesOf(
  { operators }: Plan,
  scalars: readonly Span[],
  catalog: CatalogReader,
  context: QueryContext,
): Wishes {
  const readings: Reading[] = [];
  const slots = new Map<ColumnId, Slot>();
  const equalities: [Slot, Slot][] = [];
  const tracer = new Tracer();
  const slotsIn = (expr: Expr): (Slot | undefined)[] => Array.from(fieldsIn([expr]).keys(), (id) => slots.get(id));

  /** What a condition implies of one reading alone. */
  const implied = (condition: Expr, reading: Reading): Expr | undefined => {
    const [terms, arms] = [conjunctsOf(condition), disjunctsOf(condition)];
    if (terms.length > 1) {
      const own = terms.flatMap((term) => implied(term, reading) ?? []);
      return own.length > 0 ? conjunction(own) : undefined;
    }
    if (arms.length > 1) {
      const own = arms.flatMap((arm) => implied(arm, reading) ?? []);
      return own.length > 0 ? disjunction(own) : undefined;
    }
    const read = slotsIn(condition);
    const isOwn = read.length > 0 && read.every((slot) => slot?.reading === reading);
    const isTestable = isOwn && isFoldableGiven(condition, new Set(fieldsIn([condition]).keys()));
    return isTestable && !requiredValueOf(condition) ? condition : undefined;
  };
  const wish = (written: Expr, list: "filters" | "choices"): void => {
    for (const condition of tracer.formsOf(written).map((form) => fold(form, context))) {
      for (const reading of new Set(slotsIn(condition).flatMap((slot) => slot?.reading ?? []))) {
        const own = implied(condition, reading);
        if (own) reading[list].push(own);
      }
    }
  };
  const equate = (node: Expr): boolean => {
    // A key that is computed from one column, as by a cast, is taken to be that column.
    const [left, right] = (equalityOf(node)?.sides ?? []).map((side) =>
      tracer.formsOf(side).flatMap((form) => (slotsIn(form).length === 1 ? (slotsIn(form)[0] ?? []) : [])),
    );
    for (const one of left ?? []) for (const other of right) equalities.push([one, other]);
    return false;
  };

  for (const operator of operators) {
    tracer.learn(operator);
    const table = operator.kind === "TS" ? scannedTable(operator, catalog) : undefined;
    if (operator.kind === "TS" && table) {
      const reading: Reading = { scan: operator, table, filters: [], choices: [], single: [] };
      readings.push(reading);
      for (const { field, from } of operator.columns)
        if (typeof from === "number") slots.set(field.id, { reading, field, position: from });
    }
    for (const condition of conditionsOf(operator)) {
      someNode(condition, equate);
      for (const term of conjunctsOf(condition)) wish(term, "filters");
    }
    const { span } = operator;
    const isDistinct = operator.kind === "GBY" && operator.aggregations.length === 0;
    if (isDistinct && span && scalars.some(({ start, end }) => start <= span.start && span.end <= end)) {
      const given = operator.keys.flatMap(({ expr }) => tracer.formsOf(expr)).flatMap(slotsIn);
      for (const slot of given) slot?.reading.single.push(slot.position);
    }
    for (const test of expressionsOf(operator).flatMap(choicesIn)) wish(test, "choices");
  }
  return { readings, slots, equalities };
}
