// Tells which operators make the same rows, whatever their columns' ids and whatever selects stand between them.
import { getOrMake, memoize } from "../../../base/memo.ts";
import type { PlanDraft, PlanView, Property } from "../../../plan/draft.ts";
import { expressionKey } from "../../../plan/expression-key.ts";
import {
  type ColumnId,
  columnExpr,
  conjunctsOf,
  type Expr,
  type Field,
  type Projection,
} from "../../../plan/expression.ts";
import { mergesPartials } from "../../../plan/operator-expressions.ts";
import type { Operator, OperatorId } from "../../../plan/operators.ts";
import { typeName } from "../../../values/types/hive-type.ts";
import { isRepeatable } from "../crossing.ts";
import { definitionsOf, substitute } from "../predicates.ts";

export interface Signature {
  /** The same for two operators that give the same rows. A select has its input's. */
  readonly rows: number;
  /** Where `rows` is the same, so are the numbers of two columns that hold the same values. */
  readonly columns: ReadonlyMap<ColumnId, number>;
}

const numberingOf = memoize((_plan: PlanView) => new Map<string, number>());

const sorted = (numbers: Iterable<number>): number[] => [...numbers].sort((a, b) => a - b);

const SIGNATURE: Property<Signature> = (plan, operator) => {
  const numbers = numberingOf(plan);
  const number = (...parts: unknown[]): number => getOrMake(numbers, JSON.stringify(parts), () => numbers.size);
  const inputs = operator.inputs.map((id) => plan.derive(SIGNATURE, id));
  const read = new Map(inputs.length === 1 ? inputs[0].columns : []);
  if (inputs.length > 1)
    for (const [i, { columns }] of inputs.entries())
      for (const [id, column] of columns) read.set(id, number(i, column));
  const valueOf = (expr: Expr): number => {
    if (expr.kind === "column") return read.get(expr.field.id)!;
    return expr.kind === "call"
      ? number(expr.name, typeName(expr.type), expr.args.map(valueOf))
      : number(expressionKey(expr));
  };
  const define = (projections: readonly Projection[]): number[] => {
    const values = projections.map(({ expr }) => valueOf(expr));
    projections.forEach(({ field }, i) => read.set(field.id, values[i]));
    return values;
  };

  /** All that decides its rows, besides its inputs. Undefined for an operator that Hive takes to be like no other. */
  const describe = (): unknown => {
    switch (operator.kind) {
      case "TS":
        if (operator.source.kind !== "table" || operator.source.prunedBy) return undefined;
        for (const { field, from } of operator.columns) read.set(field.id, number("scanned", from));
        return operator.source;
      case "SEL":
        return define(operator.columns);
      case "FIL":
        return sorted(conjunctsOf(operator.predicate).map(valueOf));
      case "LIM":
        return [operator.offset, operator.count];
      case "GBY": {
        const { mode, groupingSets: sets } = operator;
        // What it makes differs from whatever an earlier GROUP BY made with the same calls.
        const made = (...parts: unknown[]): number => number("grouped", inputs[0].rows, ...parts);
        const results = operator.aggregations.map((call) => {
          const args = mergesPartials(call) ? [columnExpr(call.partial!)] : call.args;
          return made(call.name, call.mode, call.isDistinct, typeName(call.field.type), args.map(valueOf));
        });
        const keys = define(operator.keys);
        operator.aggregations.forEach(({ field }, i) => read.set(field.id, results[i]));
        // A set may leave out one of two keys that hold the same values.
        if (sets) for (const [i, { field }] of [...operator.keys, sets].entries()) read.set(field.id, made(i));
        return [mode, keys, sets?.ids.join(), sets?.keyCount];
      }
      case "RS": {
        const { keys, distribution, bucketingVersion, sorted, reducers, topN, rankLimit } = operator;
        const order = keys.map(({ descending, nullsFirst }) => [descending, nullsFirst]);
        const routing = [distribution, bucketingVersion, sorted, reducers, topN, rankLimit];
        return [define(keys), order, operator.partitionBy.map(valueOf), routing];
      }
      case "JOIN":
      case "MAPJOIN": {
        if (operator.kind === "MAPJOIN" && operator.isSortMerge) return undefined;
        const steps = operator.steps.map(({ kind, left, residual }) => [kind, left, residual && valueOf(residual)]);
        return [operator.keys.map((keys) => keys.map(valueOf)), operator.nullSafe, steps];
      }
      case "UNION": {
        const values = operator.columns.map((_, k) => operator.sources.map((fields) => read.get(fields[k].id)));
        operator.columns.forEach(({ id }, k) => read.set(id, number("united", values[k])));
        return [];
      }
      default:
        return undefined;
    }
  };

  const description = isRepeatable(operator) ? describe() : undefined;
  const columnOf = ({ id }: Field): number => (description === undefined ? number("own", id) : read.get(id)!);
  const columns = new Map(plan.output(operator.id).map((field) => [field.id, columnOf(field)]));
  if (description === undefined) return { rows: number(operator.id), columns };
  if (operator.kind === "SEL") return { rows: inputs[0].rows, columns };
  const made = sorted(new Set(columns.values()));
  return {
    rows: number(
      operator.kind,
      inputs.map(({ rows }) => rows),
      description,
      made,
    ),
    columns,
  };
};

export function signatureOf(plan: PlanView, id: OperatorId): Signature {
  return plan.derive(SIGNATURE, id);
}

/** Whether two operators give the same rows with the same columns. */
export function areAlike(plan: PlanView, a: Operator, b: Operator): boolean {
  if (a.kind !== b.kind || a.id === b.id) return false;
  const [first, second] = [signatureOf(plan, a.id), signatureOf(plan, b.id)];
  const made = ({ columns }: Signature): string => sorted(new Set(columns.values())).join();
  return first.rows === second.rows && made(first) === made(second);
}

/** For each column of `dropped`, the column of `kept` that holds the same values. */
export function counterparts(plan: PlanView, kept: OperatorId, dropped: OperatorId): Map<ColumnId, Field> {
  const [own, other] = [signatureOf(plan, kept).columns, signatureOf(plan, dropped).columns];
  const byValue = new Map(plan.output(kept).map((field) => [own.get(field.id), field]));
  return new Map([...other].flatMap(([id, value]) => (byValue.has(value) ? [[id, byValue.get(value)!]] : [])));
}

/** Whatever read `dropped` now reads `kept`, through a select that gives the columns their old ids. */
export function readInstead(
  draft: PlanDraft,
  kept: OperatorId,
  dropped: OperatorId,
  fields: ReadonlyMap<ColumnId, Field> = counterparts(draft, kept, dropped),
): void {
  const columns = draft.output(dropped).map((field) => ({ field, expr: columnExpr(fields.get(field.id) ?? field) }));
  const [reader, ...others] = draft.consumers(dropped);
  if (reader.kind !== "SEL" || others.length > 0)
    return draft.redirect(dropped, draft.add({ kind: "SEL", inputs: [kept], columns, span: draft.get(dropped).span }));
  const definitions = definitionsOf(columns);
  const renamed = reader.columns.map(({ field, expr }) => ({ field, expr: substitute(expr, definitions) }));
  draft.put({ ...reader, inputs: [kept], columns: renamed });
}
