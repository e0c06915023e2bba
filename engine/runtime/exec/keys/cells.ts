import { bitsOf, powerOfTwoFor } from "../../../base/powers-of-two.ts";
// The two arrays of a key table, which `key-table.ts` draws, and the code that reads and writes them.
import type { Arena } from "../../../values/columns/arena.ts";
import { fetchAhead, STRETCH } from "../../../values/columns/fetch-ahead.ts";
import type { Loop } from "../../codegen/loop.ts";
import type { Grid } from "./grid.ts";
import type { LaneCode } from "./lanes.ts";

/** For each key, side by side: its hash, then its lanes. */
export interface Entries {
  readonly words: Int32Array;
  readonly width: number;
  /** Each lane's place in an entry. */
  readonly places: ReadonlyMap<number, number>;
}

/** A copy with room for `keys` keys. Keys from before a lane had a place have zeros there. */
export function movedEntries(
  old: Entries,
  size: number,
  places: Entries["places"],
  keys: number,
  arena: Arena,
): Entries {
  const width = places.size + 1;
  const words = arena.intRoom((keys + 1) * width);
  if (width === old.width) words.set(old.words.subarray(0, (size + 1) * width));
  else {
    words.fill(0, 0, (size + 1) * width);
    for (let entry = 1; entry <= size; entry++) {
      for (let at = 0; at < old.width; at++) words[entry * width + at] = old.words[entry * old.width + at];
    }
  }
  return { words, width, places };
}

/** Small tables are kept sparse, so that a key that is absent is known to be so at once. */
const SPARSE = { cellsPerKey: 32, upTo: 65_536 };

/** Cells for the first `size` keys, which will be at most half full with `room` keys. */
export function hashedCells({ words, width }: Entries, size: number, room: number, arena: Arena): Int32Array {
  const wanted = Math.max(room * 2, Math.min(SPARSE.upTo, room * SPARSE.cellsPerKey));
  const cells = arena.ints(powerOfTwoFor(wanted));
  const [bits, mask] = [bitsOf(cells), cells.length - 1];
  for (let entry = 1, at = width; entry <= size; entry++, at += width) {
    let cell = (words[at] >>> -bits) | 0;
    while (cells[cell] !== 0) cell = (cell + 1) & mask;
    cells[cell] = (words[at] << bits) | entry;
  }
  return cells;
}

export function gridCells({ words, width, places }: Entries, size: number, grid: Grid, arena: Arena): Int32Array {
  const [cells, cellOf] = [arena.ints(grid.cells), arena.ints(size)];
  for (const [id, { min, stride }] of grid.axes) {
    for (let key = 0, at = width + places.get(id)!; key < size; key++, at += width) {
      cellOf[key] += Math.imul(words[at] - min, stride);
    }
  }
  for (let key = 0; key < size; key++) cells[cellOf[key]] = key + 1;
  return cells;
}

const likelyEntries = new Int32Array(STRETCH);

/** Brings the first cell of each of a stretch of hashes into the cache, and its entry too if the tag is the same. */
export function fetchEntries(cells: Int32Array, entries: Entries, hashes: Int32Array, from: number, to: number): void {
  const { words, width } = entries;
  const bits = bitsOf(cells);
  for (let row = from; row < to; row++) {
    const entry = cells[hashes[row] >>> -bits] ^ (hashes[row] << bits);
    // All ones if the tags cancelled out, and else 0, with no branch.
    const isSameTag = ((entry >>> bits) - 1) >> 31;
    likelyEntries[row - from] = Math.imul(entry & isSameTag, width);
  }
  fetchAhead(words, likelyEntries, 0, to - from);
}

function wordOfEntry(loop: Loop, { words, width }: Entries, place: number | undefined): string {
  return place === undefined ? "0" : `${loop.bind(words, "entries")}[(Math.imul(entry, ${width}) + ${place}) | 0]`;
}

/**
 * Leaves the `entry` of a key that has this `hash`, or 0 and the free `cell` that it would take with its `tag`.
 * V8 hoists its checks only out of a loop that holds no other. So there is no loop over cells: a row that meets another
 * key is simply repeated, with `count` as the cells that it has tried.
 */
export function writeProbe(loop: Loop, cells: Int32Array, entries: Entries, key: LaneCode): void {
  const matches = [...new Set([...entries.places.keys(), ...key.keys()])].map(
    (id) => `${wordOfEntry(loop, entries, entries.places.get(id))} === ${key.get(id) ?? 0}`,
  );
  const bits = loop.bind(bitsOf(cells), "bits");
  loop.line(`const tag = hash << ${bits};`);
  loop.line(`const cell = ((hash >>> (32 - ${bits})) + count) & ~(-1 << ${bits});`);
  loop.line(`let entry = ${loop.bind(cells, "cells")}[cell];`);
  // Equal tags cancel out, and leave the entry's number.
  loop.block(`if (entry !== 0 && !((entry ^= tag) >> ${bits} === 0 && ${matches.join(" && ")}))`, () => {
    loop.line("count = (count + 1) | 0; row--; continue;");
  });
  loop.line("count = 0;");
}

/** Fills in `entry`. */
export function writeEntry(loop: Loop, entries: Entries, hash: string, key: LaneCode): void {
  loop.line(`${wordOfEntry(loop, entries, 0)} = ${hash};`);
  for (const [id, place] of entries.places) loop.line(`${wordOfEntry(loop, entries, place)} = ${key.get(id) ?? 0};`);
}
