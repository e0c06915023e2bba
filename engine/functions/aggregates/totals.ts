import type { Arena } from "../../values/columns/arena.ts";
import { withRoom } from "../../values/columns/arrays.ts";
import { columnOf } from "../../values/columns/build.ts";
import { type Column, numberColumn } from "../../values/columns/column.ts";
import { addExact, type Exact } from "../../values/types/exact.ts";
import type { HiveType } from "../../values/types/hive-type.ts";
import type { Shared, Sharing } from "../definition.ts";
import { anyNull, type Code, isSmall, type LoopWriter, NEVER, unlessNull } from "../template.ts";

export const UNSHARED: Sharing = (_name, _among, make) => ({ state: make(), isOwner: true });

/** Adds to a group's total. A lone group's stays in a register, so that no row waits for the last one's store. */
function addTo(loop: LoopWriter, totals: string, group: string, amount: string): void {
  const total = `${totals}[${group}]`;
  loop.line(`${group === "0" ? loop.carry(total) : total} += ${amount};`);
}

/** For each group, the rows in which no argument is NULL: all its rows, which every count shares, less the others. */
export class Counts {
  readonly #rows: Shared<{ values: Float64Array }>;
  readonly #arena: Arena;
  #skipped: Float64Array | undefined;

  constructor(sharing: Sharing, arena: Arena) {
    this.#arena = arena;
    this.#rows = sharing("rows", "all", (): { values: Float64Array } => ({ values: new Float64Array(0) }));
  }

  reserve(groups: number): void {
    this.#rows.state.values = withRoom(this.#rows.state.values, groups, this.#arena);
    this.#skipped &&= withRoom(this.#skipped, groups, this.#arena);
  }

  iterate(loop: LoopWriter, group: string, args: readonly Code[]): void {
    const { state, isOwner } = this.#rows;
    if (isOwner) addTo(loop, loop.bind(state.values, "rows"), group, "1");
    if (anyNull(args) === NEVER) return;
    this.#skipped ??= this.#arena.zeros(Float64Array, state.values.length);
    const nullMark = args.length === 1 ? args[0].nullMark : undefined;
    addTo(loop, loop.bind(this.#skipped, "skipped"), group, nullMark ?? `+${anyNull(args)}`);
  }

  merge(loop: LoopWriter, group: string, count: Code): void {
    const counts = loop.bind(this.#rows.state.values, "counts");
    unlessNull(loop, [count], () => loop.line(`${counts}[${group}] += ${count.value};`));
  }

  at(group: number): number {
    return this.#rows.state.values[group] - (this.#skipped?.[group] ?? 0);
  }

  column(groups: number): Column {
    const counts = this.#rows.state.values.subarray(0, groups);
    if (!this.#skipped) return numberColumn(counts);
    const present = this.#arena.roomLike(counts, groups);
    for (let group = 0; group < groups; group++) present[group] = this.at(group);
    return numberColumn(present);
  }
}

/** The partial result of a sum that no column can hold. Merging it leaves a sum that no other can bring back. */
const OVERFLOWED = 2n ** 127n - 2n ** 63n;
const BEYOND_RETURN = 10n ** 80n;

export function keepPartial(total: Exact): Exact {
  return total >= OVERFLOWED || -total >= OVERFLOWED ? OVERFLOWED : total;
}

/** Turns the zero under a NULL into -0, which leaves every sum as it was, so that a loop needs no branch. */
const SIGNS = Float64Array.of(1, -1);

/**
 * A sum for each group. It starts as -0, which no addition of `value + 0` leaves behind, so that is the mark of a group
 * with no values. An exact sum stays in a double while it is a safe integer, and spills the rest into a `bigint`.
 */
export class Sums {
  readonly #isExact: boolean;
  readonly #arena: Arena;
  readonly #spilled = new Map<number, Exact>();
  #values: Float64Array = new Float64Array(0);
  #groups = 0;
  /** No sum's magnitude is greater. */
  #limit = 0;

  constructor(type: HiveType, arena: Arena) {
    this.#arena = arena;
    this.#isExact = type.kind !== "double";
  }

  reserve(groups: number): void {
    const before = this.#values.length;
    this.#groups = groups;
    this.#values = withRoom(this.#values, groups, this.#arena).fill(-0, before);
  }

  add(loop: LoopWriter, group: string, code: Code): void {
    const sums = loop.bind(this.#values, "sums");
    if (this.#isExact && !this.#makeRoom(loop.rows ?? Infinity, code.limit))
      unlessNull(loop, [code], () => this.#addChecked(loop, sums, group, code));
    else if (code.nullMark)
      addTo(loop, sums, group, `(${code.value} + 0) * ${loop.bind(SIGNS, "signs")}[${code.nullMark}]`);
    else unlessNull(loop, [code], () => addTo(loop, sums, group, `${code.value} + 0`));
  }

  #addChecked(loop: LoopWriter, sums: string, group: string, code: Code): void {
    const sum = `${sums}[${group}]`;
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
    const values = this.#values.subarray(0, groups);
    const fitsAnySafeInteger = type.kind !== "decimal" || type.precision > 15;
    if (this.#spilled.size > 0 || !fitsAnySafeInteger) {
      const sums = Array.from(values, (_, group) => this.at(group));
      const fitted = sums.map((sum) => (sum === null ? null : fit(sum)));
      return columnOf(type, fitted);
    }
    let nulls: Uint8Array | null = null;
    for (let group = 0; group < groups; group++) {
      if (values[group] === 0 && Object.is(values[group], -0)) (nulls ??= new Uint8Array(groups))[group] = 1;
    }
    return numberColumn(values, nulls);
  }

  /** Whether the next loop cannot overflow any sum, and so needs no checks. A few large sums are spilled to that end. */
  #makeRoom(rows: number, limit: number): boolean {
    const room = Number.MAX_SAFE_INTEGER - rows * limit;
    if (this.#limit > room && room >= 0 && this.#groups <= rows) {
      this.#limit = 0;
      for (let group = 0; group < this.#groups; group++) {
        if (Math.abs(this.#values[group]) > room) this.#spill(group, 0);
        this.#limit = Math.max(this.#limit, Math.abs(this.#values[group]));
      }
    }
    const fits = this.#limit <= room;
    this.#limit = fits ? this.#limit + rows * limit : Number.MAX_SAFE_INTEGER;
    return fits;
  }

  readonly #spill = (group: number, value: Exact): void => {
    const added = value === OVERFLOWED ? BEYOND_RETURN : value;
    this.#spilled.set(group, addExact(addExact(this.#values[group], added), this.#spilled.get(group) ?? 0));
    this.#values[group] = 0;
  };
}
