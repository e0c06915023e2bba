// Where the columns of a key are to be found, before and after the operator that gathers rows by it.
import { columnExpr, type Field, type Projection } from "../plan/expression.ts";
import type { Operator } from "../plan/operators.ts";
import { inputsOf, operatorById, outputOf, type Plan } from "../plan/plan.ts";
import { isShuffle } from "../plan/vertices.ts";
import { plainFields } from "./cells.ts";

export type KeyFields = readonly Field[];

export interface Side {
  readonly operator: Operator;
  /** Among that operator's output. */
  readonly key: KeyFields;
}

function projectionsOf(operator: Operator): readonly Projection[] {
  if (operator.kind === "SEL") return operator.columns;
  return operator.kind === "GBY" || operator.kind === "RS" || operator.kind === "HASHTABLESINK" ? operator.keys : [];
}

/** The inputs of an operator that gathers rows by a key, or none if it does not or the key is computed. */
export function sidesOf(plan: Plan, reader: Operator): Side[] {
  const isJoin = reader.kind === "JOIN" || reader.kind === "MAPJOIN";
  const sides = inputsOf(plan, reader).flatMap((operator, i) => {
    const shuffledBy = isShuffle(operator) && !operator.byRange ? operator.partitionBy : [];
    const key = plainFields(isJoin ? reader.keys[i] : shuffledBy);
    return key ? [{ operator, key }] : [];
  });
  return sides.length === reader.inputs.length ? sides : [];
}

/** The same key in the rows that a shuffle or a grouping reads. */
function readBy(plan: Plan, { operator, key }: Side): Side | undefined {
  const projections = projectionsOf(operator);
  const source = (field: Field): Projection["expr"] =>
    projections.find((each) => each.field.id === field.id)?.expr ?? columnExpr(field);
  const [input] = inputsOf(plan, operator);
  const before = plainFields(key.map(source));
  const isThere = before?.every((field) => outputOf(plan, input.id).some(({ id }) => id === field.id));
  return before && isThere ? { operator: input, key: before } : undefined;
}

/** The same, but behind any temporary file that only carries those rows from one job to the next. */
export function sideBefore(plan: Plan, side: Side): Side | undefined {
  const before = readBy(plan, side);
  if (before?.operator.kind !== "TS" || before.operator.inputs.length === 0) return before;
  const { columns, inputs } = before.operator;
  const written = outputOf(plan, inputs[0]);
  const key = before.key.map(({ id }) => written[columns.find(({ field }) => field.id === id)!.from as number]);
  return readBy(plan, { operator: operatorById(plan, inputs[0]), key });
}

/** The same key in the rows that an operator hands on, given where it is in those that it reads. */
export function keyAfter(plan: Plan, operator: Operator, key: KeyFields): KeyFields | undefined {
  const after = key.flatMap((field) => {
    if (operator.kind === "TS") {
      const position = outputOf(plan, operator.inputs[0]).findIndex(({ id }) => id === field.id);
      return operator.columns.find(({ from }) => from === position)?.field ?? [];
    }
    const copy = projectionsOf(operator).find(({ expr }) => expr.kind === "column" && expr.field.id === field.id);
    return copy?.field ?? outputOf(plan, operator.id).find(({ id }) => id === field.id) ?? [];
  });
  return after.length === key.length ? after : undefined;
}
