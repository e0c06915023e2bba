// A Bloom filter of a table's keys, small enough to stay in the cache where the table does not. Each key sets two bits
// of one word, so that a test is one read.
import { apart } from "../../../base/apart.ts";
import { bitsOf, powerOfTwoFor } from "../../../base/powers-of-two.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import type { Entries } from "./cells.ts";
import { hashCode, type Lane, readLanes } from "./lanes.ts";

/** At this size, about one absent key in forty gets through. A small table is given more. */
const KEYS_PER_WORD = 2;
const FREE_WORDS = 8192;

const fill = apart((sieve: Int32Array, words: Int32Array, width: number, size: number): void => {
  const shift = 32 - bitsOf(sieve);
  for (let entry = 1, at = width; entry <= size; entry++, at += width) {
    const hash = words[at];
    sieve[hash >>> shift] |= (1 << hash) | (1 << (hash >> 5));
  }
});

export function sieveOf({ words, width }: Entries, size: number, arena: Arena): Int32Array {
  const wanted = Math.max(2, size / KEYS_PER_WORD, Math.min(FREE_WORDS, size * 8));
  const sieve = arena.ints(powerOfTwoFor(wanted));
  fill(sieve, words, width, size);
  return sieve;
}

/** The rows whose keys may be in the table. */
export function sift(
  generator: LoopGenerator,
  lanes: readonly Lane[],
  sieve: Int32Array,
  rows: number,
  shareExpected: number,
): Int32Array {
  const [loop, room] = [generator.newLoop(), generator.arena.intRoom(rows)];
  const hash = loop.define(hashCode(loop, readLanes(loop, lanes)), "hash");
  const word = loop.define(
    `${loop.bind(sieve, "sieve")}[${hash} >>> ${loop.bind(32 - bitsOf(sieve), "shift")}]`,
    "word",
  );
  const passes = `((${word} >> ${hash}) & (${word} >> (${hash} >> 5)) & 1)`;
  return loop.runSelecting("row", [passes], room, rows, shareExpected);
}
