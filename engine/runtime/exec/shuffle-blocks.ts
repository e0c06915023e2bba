import { HEAP } from "../../values/columns/arena.ts";
import type { Block } from "../../values/columns/column.ts";
import { sliceBlock } from "../../values/columns/take.ts";

/** As in a map task's output file in Hadoop, the rows stand in order of partition, and an index says where each starts. */
export interface ShuffleBlock extends Block {
  /** Absent when there is only one partition. */
  readonly starts?: Int32Array;
}

/** The rows for one of `reducers`, which each take as many neighbouring partitions. */
function rangeFor({ rows, starts }: ShuffleBlock, reducer: number, reducers: number): [start: number, end: number] {
  if (!starts) return [0, rows];
  const startOf = (each: number): number => starts[Math.floor((each * (starts.length - 1)) / reducers)];
  return [startOf(reducer), startOf(reducer + 1)];
}

export function rowsFor(blocks: readonly ShuffleBlock[], reducer: number, reducers: number): number {
  return blocks
    .map((block) => rangeFor(block, reducer, reducers))
    .reduce((rows, [start, end]) => rows + end - start, 0);
}

export function blocksFor(blocks: readonly ShuffleBlock[], reducer: number, reducers: number, arena = HEAP): Block[] {
  return blocks.flatMap((block) => {
    const [start, end] = rangeFor(block, reducer, reducers);
    return start < end ? [sliceBlock(block, start, end, arena)] : [];
  });
}
