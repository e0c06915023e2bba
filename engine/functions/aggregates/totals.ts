import { withRoom } from "../../columns/arrays.ts";
import { columnOf } from "../../columns/build.ts";
import { type Column, numberColumn } from "../../columns/column.ts";
import { addExact, type Exact } from "../../types/exact.ts";
import type { HiveType } from "../../types/hive-type.ts";
import { type Code, isSmall, type LoopWriter } from "../template.ts";

/** A count for each group. */
export class Counts {
  values: Float64Array = new Float64Array(0);

  reserve(groups: number): void {
    this.values = withRoom(this.values, groups);
  }

  add(loop: LoopWriter, group: string, amount: string): void {
    loop.line(`${loop.bind(this.values, "counts")}[${group}] += ${amount};`);
  }

  column(groups: number): Column {
    return numberColumn(this.values.subarray(0, groups));
  }
}

/**
 * A sum for each group. It starts as -0, which no addition of `value + 0` leaves behind, so that is the mark of a group
 * with no values. An exact sum stays in a double while it is a safe integer, and spills the rest into a `bigint`.
 */
export class Sums {
  readonly #isExact: boolean;
  readonly #spilled = new Map<number, Exact>();
  #values: Float64Array = new Float64Array(0);

  constructor(type: HiveType) {
    this.#isExact = type.kind !== "double";
  }

  reserve(groups: number): void {
    const before = this.#values.length;
    this.#values = withRoom(this.#values, groups).fill(-0, before);
  }

  add(loop: LoopWriter, group: string, code: Code): void {
    const sum = `${loop.bind(this.#values, "sums")}[${group}]`;
    if (!this.#isExact) return loop.line(`${sum} += ${code.value} + 0;`);
    const value = loop.define(code.value);
    const added = `${sum} + (${value} + 0)`;
    const next = loop.define(isSmall(code) ? added : `typeof ${value} === "number" ? ${added} : Infinity`, "sum");
    loop.line(`if (Math.abs(${next}) <= ${Number.MAX_SAFE_INTEGER}) ${sum} = ${next};`);
    loop.line(`else ${loop.bind(this.#spill, "spill")}(${group}, ${value});`);
  }

  /** A group's sum, or null if it has no values. */
  at(group: number): Exact | null {
    const sum = this.#values[group];
    if (Object.is(sum, -0)) return null;
    return this.#spilled.size === 0 ? sum : addExact(sum, this.#spilled.get(group) ?? 0);
  }

  /** `fit` brings a sum that may be too large into the type's range. */
  column(type: HiveType, groups: number, fit: (sum: Exact) => Exact | null): Column {
    const values = this.#values.slice(0, groups);
    const fitsAnySafeInteger = type.kind !== "decimal" || type.precision > 15;
    if (this.#spilled.size > 0 || !fitsAnySafeInteger) {
      const sums = Array.from(values, (_, group) => this.at(group));
      return columnOf(
        type,
        sums.map((sum) => (sum === null ? null : fit(sum))),
      );
    }
    let nulls: Uint8Array | null = null;
    for (let group = 0; group < groups; group++) {
      if (Object.is(values[group], -0)) (nulls ??= new Uint8Array(groups))[group] = 1;
    }
    return numberColumn(values, nulls);
  }

  readonly #spill = (group: number, value: Exact): void => {
    this.#spilled.set(group, addExact(addExact(this.#values[group], value), this.#spilled.get(group) ?? 0));
    this.#values[group] = 0;
  };
}
