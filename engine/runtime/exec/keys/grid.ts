// A grid gives every possible key a cell of its own, so that a lookup needs no hash and no comparison. For two lanes
// that run from 7 to 9 and from 0 to 1, the cell of (a, b) is (a - 7) + (b - 0) * 3:
//
//   cells   | 7,0 | 8,0 | 9,0 | 7,1 | 8,1 | 9,1 |
import { apart } from "../../../base/apart.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { boundsOf, gather, gatherInto } from "../../../values/columns/arrays.ts";
import type { Bounds, Column } from "../../../values/columns/column.ts";
import { isDictionary, take } from "../../../values/columns/take.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import type { Loop } from "../../codegen/loop.ts";
import { type Lane, type LaneCode, plainIfMany, readLanes } from "./lanes.ts";

/** A lane's values run from `min`, and each step moves `stride` cells on. */
export interface Axis {
  readonly min: number;
  readonly size: number;
  readonly stride: number;
}

export interface Grid {
  /** By lane. */
  readonly axes: ReadonlyMap<number, Axis>;
  readonly cells: number;
}

const ONLY_ZERO: Bounds = { min: 0, max: 0 };

/** The cells that this many rows can pay for. Up to a megabyte stays in the cache, and costs little to clear. */
function affordableCells(rows: number): number {
  return Math.min(2 ** 24, Math.min(2 ** 18, rows * 256) + rows * 4);
}

function boundsOfLane({ values, index, bounds }: Lane, arena: Arena): Bounds {
  return bounds ?? boundsOf(index && index.length < values.length ? gather(values, index, arena) : values);
}

/** At least doubles an axis that has to grow, so that rising keys seldom move the others. */
function stretched({ min, size }: Omit<Axis, "stride">, wanted: Bounds): Omit<Axis, "stride"> {
  const max = min + size - 1;
  const low = wanted.min < min ? Math.max(-(2 ** 31), Math.min(wanted.min, min - size)) : min;
  const high = wanted.max > max ? Math.min(2 ** 31 - 1, Math.max(wanted.max, max + size)) : max;
  return { min: low, size: high - low + 1 };
}

/**
 * A grid that holds these lanes' keys as well as those of `grid`, which is itself the answer if it can be.
 * There is none if it would be too large for the rows seen.
 */
export function gridWith(grid: Grid | null, lanes: readonly Lane[], rowsSeen: number, arena: Arena): Grid | undefined {
  const axes = new Map<number, Axis>();
  let cells = 1;
  for (const id of new Set([...(grid?.axes.keys() ?? []), ...lanes.map((lane) => lane.id)])) {
    const lane = lanes.find((each) => each.id === id);
    const wanted = lane ? boundsOfLane(lane, arena) : ONLY_ZERO;
    const first = grid ? { min: 0, size: 1 } : { min: wanted.min, size: wanted.max - wanted.min + 1 };
    const { min, size } = stretched(grid?.axes.get(id) ?? first, wanted);
    axes.set(id, { min, size, stride: cells });
    cells *= size;
    if (cells > affordableCells(rowsSeen)) return undefined;
  }
  return grid?.cells === cells && grid.axes.size === axes.size ? grid : { axes, cells };
}

/** Leaves the key's `cell`, and the `entry` that is there, which is 0 for a key that lies outside. */
export function writeGridLookup(
  loop: Loop,
  { axes }: Grid,
  cells: Int32Array,
  key: LaneCode,
  mayLieOutside = false,
): void {
  const inside = [...key].filter(([id]) => !axes.has(id)).map(([, value]) => `${value} === 0`);
  const terms = [...axes].map(([id, { min, size, stride }], i) => {
    const value = key.get(id) ?? "0";
    const step = loop.define(`(${value} - ${loop.bind(min, "min")}) | 0`, "step");
    if (mayLieOutside) inside.push(`${step} >= 0 && ${step} < ${loop.bind(size, "size")}`);
    return i === 0 ? step : `Math.imul(${step}, ${loop.bind(stride, "stride")})`;
  });
  loop.line(`const cell = (${terms.join(" + ") || 0}) | 0;`);
  const held = `${loop.bind(cells, "cells")}[cell]`;
  loop.line(`let entry = ${inside.length > 0 ? `${inside.join(" && ")} ? ${held} : 0` : held};`);
}

export interface Assignment {
  /** Each row's slot. */
  readonly slots: Int32Array;
  /** The rows whose keys were new, in the order of their slots. */
  readonly newRows: Int32Array;
}

export type Assigner = (columns: readonly Column[], rows: number) => Assignment;

/** A column's codes as a lane: its dictionary's index, or its numbers if they are fewer. They hold only in this batch. */
function codesOf(column: Column, id: number): Lane | undefined {
  const { vector, index } = column;
  const entries = isDictionary(column) ? vector.length : Infinity;
  if (vector.kind === "number" && vector.bounds && !vector.nulls && vector.bounds.max - vector.bounds.min < entries)
    return { id, values: vector.values, index, bounds: vector.bounds };
  return isDictionary(column)
    ? { id, values: column.index, index: null, bounds: { min: 0, max: entries - 1 } }
    : undefined;
}

/** These first rows usually show every combination, so that the rest need only one pass. */
const OPENING_ROWS = 1024;
const ROWS_PER_CELL = 128;

/**
 * Exploits keys that have few codes: on a grid of those, a row finds its slot without reading any value or NULL mark.
 * `assignEach` is asked only about the first row of each cell.
 */
export function assignByCodes(
  generator: LoopGenerator,
  columns: readonly Column[],
  rows: number,
  assignEach: Assigner,
): Assignment | undefined {
  const { arena } = generator;
  const codes = columns.map(codesOf);
  const grid = rows > OPENING_ROWS && codes.every((lane) => lane !== undefined) && gridWith(null, codes, rows, arena);
  if (!grid || grid.cells * ROWS_PER_CELL > rows) return undefined;
  const slots = arena.intRoom(rows);
  /** A cell holds a slot + 1; or, negated, its place in `firstRows` + 1; or 0 if no row has come to it. */
  const [cells, firstRows, firstCells, newRows] = Array.from({ length: 4 }, () => arena.ints(grid.cells));
  const loop = generator.newLoop();
  writeGridLookup(loop, grid, cells, readLanes(loop, plainIfMany(codes, arena)));
  loop.block("if (entry === 0)", () => {
    loop.line(`${loop.bind(firstRows, "firstRows")}[count] = row;`);
    loop.line(`${loop.bind(firstCells, "firstCells")}[count] = cell;`);
    loop.line(`entry = ${loop.bind(cells, "cells")}[cell] = ~count++;`);
  });
  loop.line(`${loop.bind(slots, "slots")}[row] = entry - 1;`);

  let added = 0;
  for (let start = 0, end = OPENING_ROWS; start < rows; start = end, end = rows) {
    const firsts = firstRows.subarray(0, loop.run(end, start));
    if (firsts.length === 0) continue;
    const keys = columns.map((column) => take(column, firsts, arena));
    const found = assignEach(keys, firsts.length);
    settle(slots.subarray(start, end), cells, firstCells, found.slots);
    gatherInto(newRows, added, firsts, found.newRows);
    added += found.newRows.length;
  }
  return { slots, newRows: newRows.subarray(0, added) };
}

/** Replaces the provisional, negative entries by the slots that were found for them. */
const settle = apart((slots: Int32Array, cells: Int32Array, firstCells: Int32Array, found: Int32Array): void => {
  for (let i = 0; i < found.length; i++) cells[firstCells[i]] = found[i] + 1;
  for (let row = 0; row < slots.length; row++) if (slots[row] < 0) slots[row] = found[-2 - slots[row]];
});
