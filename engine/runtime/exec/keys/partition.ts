import { apart } from "../../../base/apart.ts";
import { valueOrNull } from "../../../functions/template.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { specialized } from "../../../values/columns/arrays.ts";
import type { Column, NumberArray } from "../../../values/columns/column.ts";
import { isDictionary } from "../../../values/columns/take.ts";
import { hashTexts } from "../../../values/columns/text-hash.ts";
import { hasherOf } from "../../../values/types/hive-hash.ts";
import type { HiveType } from "../../../values/types/hive-type.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import { hashCode, lanesOf, plainLanes, readLanes, type TextCoder } from "./lanes.ts";

export interface PartitionKeys {
  readonly types: readonly HiveType[];
  readonly columns: readonly Column[];
  readonly rows: number;
}

/** Each row's partition, by a fast hash of our own. */
export function hashPartitions(
  generator: LoopGenerator,
  { types, columns, rows }: PartitionKeys,
  count: number,
): Int32Array {
  const { arena } = generator;
  const partitions = arena.intRoom(rows);
  const loop = generator.newLoop();
  const hashText: TextCoder = (_, column) =>
    isDictionary(column)
      ? { values: hashTexts(column.vector, null, arena), index: column.index }
      : { values: hashTexts(column.vector, column.index, arena), index: null };
  const lanes = plainLanes(lanesOf(types, columns, hashText, arena), arena);
  const hash = hashCode(loop, readLanes(loop, lanes), "shuffle");
  const scaled = `Math.imul(${hash} >>> 12, ${loop.bind(count, "partitionCount")}) >> 20`;
  loop.line(`${loop.bind(partitions, "partitions")}[row] = ${scaled};`);
  loop.run(rows);
  return partitions;
}

/** Each row's bucket, exactly as Hive would choose it. */
export function hivePartitions(
  generator: LoopGenerator,
  { types, columns, rows }: PartitionKeys,
  count: number,
  version: 1 | 2,
): Int32Array {
  const partitions = generator.arena.ints(rows);
  const loop = generator.newLoop();
  loop.line("let hash = 0;");
  columns.forEach((column, i) => {
    const value = valueOrNull(generator.read(loop, types[i], column));
    loop.line(`hash = (Math.imul(hash, 31) + ${loop.bind(hasherOf(types[i], version), "hashOf")}(${value})) | 0;`);
  });
  loop.line(`${loop.bind(partitions, "partitions")}[row] = (hash & 0x7fffffff) % ${loop.bind(count, "buckets")};`);
  loop.run(rows);
  return partitions;
}

/** The rows of group `g` are `rows[starts[g]..starts[g + 1]]`, in their first order. */
export interface GroupedRows {
  readonly starts: Int32Array;
  readonly rows: Int32Array;
}

/** A counting sort. The counts stand two places on, so that placing the items leaves each group's start in its own. */
function countedStarts(groups: Int32Array, count: number, arena: Arena): Int32Array {
  const starts = arena.ints(count + 2);
  countGroups(groups, starts);
  runningTotals(starts);
  return starts;
}

export function groupRows(groups: Int32Array, count: number, arena: Arena): GroupedRows {
  const [starts, rows] = [countedStarts(groups, count, arena), arena.intRoom(groups.length)];
  placeRows(groups, starts, rows);
  return { starts, rows };
}

const placeItems = specialized<[groups: Int32Array, starts: Int32Array, given: NumberArray, items: NumberArray], void>(
  "groups, starts, given, items",
  "for (let row = 0, n = groups.length; row < n; row++) items[starts[(groups[row] + 1) | 0]++] = given[row];",
);

/** The same for one number of each row. */
export function groupItems(
  groups: Int32Array,
  count: number,
  given: NumberArray,
  arena: Arena,
): { starts: Int32Array; items: NumberArray } {
  const [starts, items] = [countedStarts(groups, count, arena), arena.roomLike(given, given.length)];
  placeItems(groups, starts, given, items);
  return { starts, items };
}

// Each loop has its own function: V8 compiles a long one as it runs, and starts again at lines that have not run yet.

const countGroups = apart((groups: Int32Array, starts: Int32Array): void => {
  for (let row = 0; row < groups.length; row++) starts[(groups[row] + 2) | 0]++;
});

const runningTotals = apart((counts: Int32Array): void => {
  for (let i = 1; i < counts.length; i++) counts[i] += counts[i - 1];
});

const placeRows = apart((groups: Int32Array, starts: Int32Array, rows: Int32Array): void => {
  for (let row = 0; row < groups.length; row++) rows[starts[(groups[row] + 1) | 0]++] = row;
});

/** Each group that has rows, with them. */
export function* rowsByGroup(groups: Int32Array, count: number, arena: Arena): Generator<[number, Int32Array]> {
  const { starts, rows } = groupRows(groups, count, arena);
  for (let group = 0; group < count; group++) {
    if (starts[group] < starts[group + 1]) yield [group, rows.subarray(starts[group], starts[group + 1])];
  }
}
