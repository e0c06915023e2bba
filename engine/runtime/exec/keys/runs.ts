import { apart } from "../../../base/apart.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { gather, specialized } from "../../../values/columns/arrays.ts";
import {
  type Column,
  type IndexArray,
  type NumberArray,
  type NumberVector,
  mayHoldZero,
} from "../../../values/columns/column.ts";
import { seemsAscending } from "../../../values/columns/fetch-ahead.ts";
import { take } from "../../../values/columns/take.ts";
import type { Assigner, Assignment } from "./grid.ts";

const TRIAL_ROWS = 512;
const LEAST_ROWS_PER_RUN = 2.5;

/** Sets the mark of each row whose value differs from the one before, and gives the number of marks. */
export const markChanges = specialized<[marks: Uint8Array, values: NumberArray | IndexArray], number>(
  "marks, values",
  `let count = 1;
   for (let row = 1, n = marks.length, last = values[0]; row < n; row++) {
     const value = values[row];
     count = (count + (marks[row] |= +(value !== last))) | 0;
     last = value;
   }
   return count;`,
);

/** The marked rows, and then the number of rows. The first row counts as marked. */
export const markedRows = apart((marks: Uint8Array, arena: Arena): Int32Array => {
  const starts = arena.intRoom(marks.length + 1);
  let count = 1;
  starts[0] = 0;
  for (let row = 1; row < marks.length; row++) {
    starts[count] = row;
    count = (count + marks[row]) | 0;
  }
  starts[count] = marks.length;
  return starts.subarray(0, count + 1);
});

/** Undefined as soon as the runs turn out to be short. */
function marksOfLongRuns(columns: readonly Column[], rows: number, arena: Arena): Uint8Array | undefined {
  const marks = arena.zeros(Uint8Array, rows);
  const seen = new Set<IndexArray | null>();
  for (const { vector, index } of columns) {
    const picked = index && index.subarray(0, rows);
    // A filter leaves each row an entry of its own. A join gives a run the same one, for all the columns of that side.
    const byEntry = picked && (vector.kind !== "number" || !seemsAscending(picked));
    if (byEntry && seen.has(index)) continue;
    if (byEntry) seen.add(index);
    const nulls = mayHoldZero(vector) ? vector.nulls : null;
    for (const values of byEntry ? [picked] : [(vector as NumberVector).values, nulls]) {
      const inOrder = values && picked && !byEntry ? gather(values, picked, arena) : values;
      if (inOrder && markChanges(marks, inOrder) * LEAST_ROWS_PER_RUN > rows) return undefined;
    }
  }
  return marks;
}

const spread = apart((slots: Int32Array, marks: Uint8Array, arena: Arena): Int32Array => {
  const ofRows = arena.intRoom(marks.length);
  for (let row = 0, run = 0; row < marks.length; row++) ofRows[row] = slots[(run = (run + marks[row]) | 0)];
  return ofRows;
});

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
