import type { Arena } from "../../../values/columns/arena.ts";
import { gather, specialized } from "../../../values/columns/arrays.ts";
import type { Column, IndexArray, NumberArray } from "../../../values/columns/column.ts";
import { take } from "../../../values/columns/take.ts";
import type { Assigner, Assignment } from "./grid.ts";

const TRIAL_ROWS = 512;
const LEAST_ROWS_PER_RUN = 2.5;

/** Sets the mark of each row whose value differs from the one before, and gives the number of marks. */
export const markChanges = specialized<[marks: Uint8Array, values: NumberArray | IndexArray], number>(
  "marks, values",
  `let count = 1;
   for (let row = 1, n = marks.length; row < n; row++) count = (count + (marks[row] |= values[row] !== values[row - 1])) | 0;
   return count;`,
);

/** The marked rows, and then the number of rows. The first row counts as marked. */
export function markedRows(marks: Uint8Array, arena: Arena): Int32Array {
  const starts = arena.intRoom(marks.length + 1);
  let count = 1;
  starts[0] = 0;
  for (let row = 1; row < marks.length; row++) {
    starts[count] = row;
    count += marks[row];
  }
  starts[count] = marks.length;
  return starts.subarray(0, count + 1);
}

/** Undefined as soon as the runs turn out to be short. */
function marksOfLongRuns(columns: readonly Column[], rows: number, arena: Arena): Uint8Array | undefined {
  const marks = arena.zeros(Uint8Array, rows);
  const seen = new Set<IndexArray>();
  for (const { vector, index } of columns) {
    if (vector.kind !== "number" && seen.has(index!)) continue;
    if (vector.kind !== "number") seen.add(index!);
    const picked = index && index.subarray(0, rows);
    for (const values of vector.kind === "number" ? [vector.values, vector.nulls] : [picked]) {
      const inOrder = values && picked && values !== picked ? gather(values, picked, arena) : values;
      if (inOrder && markChanges(marks, inOrder) * LEAST_ROWS_PER_RUN > rows) return undefined;
    }
  }
  return marks;
}

function spread(slots: Int32Array, marks: Uint8Array, arena: Arena): Int32Array {
  const spread = arena.intRoom(marks.length);
  for (let row = 0, run = 0; row < marks.length; row++) spread[row] = slots[(run += marks[row])];
  return spread;
}

/**
 * Exploits rows that come in runs of equal keys, as the lines of one order do, so that only the first of each run is
 * looked up. A text counts as repeated only if it is the very same entry of its vector.
 */
export function assignByRuns(
  columns: readonly Column[],
  rows: number,
  arena: Arena,
  assignEach: Assigner,
): Assignment | undefined {
  if (rows < 2 * TRIAL_ROWS || columns.some(({ vector, index }) => !index && vector.kind !== "number"))
    return undefined;
  const marks = marksOfLongRuns(columns, TRIAL_ROWS, arena) && marksOfLongRuns(columns, rows, arena);
  if (marks === undefined) return undefined;
  const firsts = markedRows(marks, arena).subarray(0, -1);
  const found = assignEach(
    columns.map((column) => take(column, firsts, arena)),
    firsts.length,
  );
  return { slots: spread(found.slots, marks, arena), newRows: gather(firsts, found.newRows, arena) };
}
