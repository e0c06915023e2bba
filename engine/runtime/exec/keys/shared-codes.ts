// A block's own dictionary pays only where its values repeat within the block. Values that repeat across blocks are
// numbered by the worker that caches them, while it is idle. The columns stay as they are, so that nothing but the time
// of a query depends on whether that has happened yet.
import { apart } from "../../../base/apart.ts";
import { getOrMake } from "../../../base/memo.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { gather, scatter } from "../../../values/columns/arrays.ts";
import type { Column, Vector } from "../../../values/columns/column.ts";
import { take } from "../../../values/columns/take.ts";
import type { Assigner, Assignment } from "./grid.ts";

/** One numbering of values, from 0. */
export interface Numbering {
  readonly size: number;
}

/** For a cached vector: the code of each of its values. */
export const SHARED_CODES = new WeakMap<Vector, { readonly numbering: Numbering; readonly codes: Int32Array }>();

export const UNSEEN = -3;

/** Lists the first row of each code that is `UNSEEN` in `known`, where it then no longer is. */
export const firstUnseen = apart((codes: Int32Array, known: Int32Array, room: Int32Array): Int32Array => {
  let count = 0;
  for (let row = 0; row < codes.length; row++) {
    if (known[codes[row]] !== UNSEEN) continue;
    known[codes[row]] = 0;
    room[count++] = row;
  }
  return room.subarray(0, count);
});

/** Remembers the slot of each code for one table, so that a value is looked up only where it first comes. */
export class SlotsByCode {
  readonly #slots = new Map<Numbering, Int32Array>();
  readonly #arena: Arena;

  constructor(arena: Arena) {
    this.#arena = arena;
  }

  assign(
    [column, ...others]: readonly Column[],
    rows: number,
    arena: Arena,
    assignEach: Assigner,
  ): Assignment | undefined {
    const shared = others.length === 0 && column && SHARED_CODES.get(column.vector);
    if (!shared || rows * 16 < shared.numbering.size) return undefined;
    const { numbering } = shared;
    const known = getOrMake(this.#slots, numbering, () => this.#arena.intRoom(numbering.size).fill(UNSEEN));
    const codes = column.index ? gather(shared.codes, column.index, arena) : shared.codes;
    const firsts = firstUnseen(codes, known, arena.intRoom(rows));
    const found = assignEach([take(column, firsts, arena)], firsts.length);
    scatter(known, gather(codes, firsts, arena), found.slots);
    return { slots: gather(known, codes, arena), newRows: gather(firsts, found.newRows, arena) };
  }
}
