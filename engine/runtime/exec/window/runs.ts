import type { Arena } from "../../../values/columns/arena.ts";
import { gather } from "../../../values/columns/arrays.ts";
import type { Column } from "../../../values/columns/column.ts";
import type { HiveType } from "../../../values/types/hive-type.ts";
import { lanesOf, type TextCoder } from "../keys/lanes.ts";
import { markChanges, markedRows } from "../keys/runs.ts";
import { TextCodes } from "../keys/text-codes.ts";

/**
 * Cuts rows into runs whose keys are all equal, within the runs of `coarser`.
 * Both are given as the row at which each run starts, and then the number of rows.
 */
export function findRuns(
  types: readonly HiveType[],
  keys: readonly Column[],
  coarser: Int32Array,
  arena: Arena,
): Int32Array {
  const codeText: TextCoder = (_, column) => new TextCodes(arena).laneOf(column, true, arena);
  const lanes = lanesOf(types, keys, codeText, arena);
  if (lanes.length === 0) return coarser;
  const marks = arena.zeros(Uint8Array, coarser[coarser.length - 1]);
  for (let run = 0; run < coarser.length - 1; run++) marks[coarser[run]] = 1;
  // Sorted rows lie scattered in memory, and a loop that only gathers them waits for many at once.
  for (const { values, index } of lanes) markChanges(marks, index ? gather(values, index, arena) : values);
  return markedRows(marks, arena);
}
