import type { Arena } from "../../values/columns/arena.ts";
import { withRoom } from "../../values/columns/arrays.ts";
import { type Column, numberColumn, structColumn } from "../../values/columns/column.ts";
import { BIGINT, DOUBLE, isNumeric, isText } from "../../values/types/hive-type.ts";
import type { Accumulator, AggregateFunction, FunctionDoc } from "../definition.ts";
import { say as sayShared } from "../messages.ts";
import { matchSignature, type Parameter } from "../signature.ts";
import { unlessNull } from "../template.ts";

export const ANY_AS_DOUBLE: Parameter = {
  type: DOUBLE,
  wanted: sayShared("functions.aNumberOrString"),
  accepts: (type) => isNumeric(type) || isText(type) || type.kind === "timestamp",
};

/** A few running totals. A group's stand side by side in `state`, from `at`: the count of rows, then `fields`. */
export interface Moments {
  readonly arity: number;
  readonly fields: readonly string[];
  /** Takes a row in which nothing is NULL. */
  readonly add: (state: Float64Array, at: number, ...values: number[]) => void;
  /** Takes another's count and fields. Both have seen rows. */
  readonly merge: (state: Float64Array, at: number, ...partial: number[]) => void;
}

/** The result for a group that has seen rows. */
export type Formula = (state: Float64Array, at: number) => number | null;

function accumulatorOf({ fields, add, merge }: Moments, formula: Formula, arena: Arena): Accumulator {
  const width = fields.length + 1;
  let state: Float64Array = new Float64Array(0);
  const fieldColumn = (groups: number, field: number): Column => {
    const values = arena.roomLike(state, groups);
    for (let group = 0; group < groups; group++) values[group] = state[group * width + field];
    return numberColumn(values);
  };
  return {
    reserve(groups) {
      state = withRoom(state, groups * width, arena);
    },
    iterate: (loop, group, args) =>
      unlessNull(loop, args, () => {
        const values = args.map((arg) => arg.value).join(", ");
        loop.line(`${loop.bind(add, "add")}(${loop.bind(state, "state")}, ${group} * ${width}, ${values});`);
      }),
    merge: (loop, group, partial) =>
      unlessNull(loop, partial, () => {
        const [totals, at] = [loop.bind(state, "state"), loop.define(`${group} * ${width}`, "at")];
        const values = partial.map((field) => field.value);
        const copies = values.map((value, field) => `${totals}[${at} + ${field}] = ${value};`);
        loop.line(`if (${totals}[${at}] === 0) { ${copies.join(" ")} }`);
        loop.line(`else if (${values[0]} > 0) ${loop.bind(merge, "merge")}(${totals}, ${at}, ${values.join(", ")});`);
      }),
    terminatePartial(groups) {
      const columns = Array.from({ length: width }, (_, field) => fieldColumn(groups, field));
      return structColumn(groups, columns);
    },
    terminate(groups) {
      const [values, nulls] = [new Float64Array(groups), new Uint8Array(groups)];
      for (let group = 0; group < groups; group++) {
        const result = state[group * width] === 0 ? null : formula(state, group * width);
        if (result === null) nulls[group] = 1;
        else values[group] = result;
      }
      return numberColumn(values, nulls.includes(1) ? nulls : null);
    },
  };
}

export interface Statistic extends FunctionDoc {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly formula: Formula;
}

/** An aggregate that is a formula over moments, which are also its partial result. */
export function statistic(moments: Moments, { name, aliases, formula, ...doc }: Statistic): AggregateFunction {
  const fields = [{ name: "count", type: BIGINT }, ...moments.fields.map((field) => ({ name: field, type: DOUBLE }))];
  return {
    kind: "aggregate",
    name,
    aliases,
    doc,
    resolve: (call) => ({
      params: matchSignature(call, { params: Array.from({ length: moments.arity }, () => ANY_AS_DOUBLE) }),
      partial: { kind: "struct", fields },
      returns: DOUBLE,
      accumulator: (arena) => accumulatorOf(moments, formula, arena),
    }),
  };
}
