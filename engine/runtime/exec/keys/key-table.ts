// The table behind GROUP BY, DISTINCT and joins. Its keys stand side by side in order of appearance, and cells lead to them:
//
//   cells     | 0 | tag, entry 2 | 0 | tag, entry 1 | ...        0 is a free cell
//
//   entries   | no key's | hash, lane, lane | hash, lane, lane | ...
//               entry 0    entry 1 = slot 0   entry 2 = slot 1
//
// While the keys' ranges are narrow, the cells are a grid (`grid.ts`) and have no tags. From then on they are probed in
// a line from the top bits of a hash. The tag is its other bits, so that a probe seldom reads an entry in vain.
import { apart } from "../../../base/apart.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { gather } from "../../../values/columns/arrays.ts";
import type { LatePositions } from "../../../values/columns/batch.ts";
import { BLOCK_ROWS, type Column, mayHoldZero } from "../../../values/columns/column.ts";
import { STRETCH } from "../../../values/columns/fetch-ahead.ts";
import type { HiveType } from "../../../values/types/hive-type.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import type { Loop } from "../../codegen/loop.ts";
import { type Entries, fetchEntries, gridCells, hashedCells, movedEntries, writeEntry, writeProbe } from "./cells.ts";
import { assignByCodes, type Assigner, type Assignment, type Grid, gridWith, writeGridLookup } from "./grid.ts";
import { hashCode, type Lane, lanesOf, plainIfMany, plainLanes, readLanes, type TextCoder } from "./lanes.ts";
import { assignByRuns } from "./runs.ts";
import { SlotsByCode } from "./shared-codes.ts";
import { sieveOf, sift } from "./sieve.ts";
import { TextCodes } from "./text-codes.ts";

/** The rows whose keys were found, in order. */
export interface Hits {
  readonly rows: Int32Array;
  /** The slots of some of those, or of all. A later join may drop most of them before any is needed. */
  readonly slotsAt: LatePositions;
}

const NOTHING = new Int32Array(0);
export const NO_HITS: Hits = { rows: NOTHING, slotsAt: () => NOTHING };

/** Lists the rows whose slots are not -1, with no branch: every row is written, and only a hit's sign lets it stay. */
const closeUp = apart((slots: Int32Array, rows: Int32Array): number => {
  let count = 0;
  for (let row = 0; row < slots.length; row++) {
    rows[count] = row;
    count = (count + (~slots[row] >>> 31)) | 0;
  }
  return count;
});

/** Hashing is a pass of its own, so that the cells can be fetched before the probes need them. */
function hashRows(loop: Loop, lanes: readonly Lane[], hashes: Int32Array, start: number, end: number): void {
  loop.line(`${loop.bind(hashes, "hashes")}[row] = ${hashCode(loop, readLanes(loop, lanes))};`);
  loop.run(end, start);
}

/** How much larger than their contents the arrays are, on average. */
const ROOM = 1.5;
/** Keys that are mostly new at first may still stop coming. */
const MOST_GROWTH = 16;
const MOST_FOUND_TO_SIFT = 0.5;
const FEWEST_SIFTED_ROWS = 4096;
/** With fewer words of keys than this, a table stays in the cache by itself. */
const CACHED_WORDS = 32_768;

/** Gives each distinct key a slot, counting from 0 in order of appearance. NULL is a key like any other. */
export class KeyTable {
  size = 0;
  readonly #types: readonly HiveType[];
  readonly #textCodes: (TextCodes | undefined)[] = [];
  readonly #slotsByCode: SlotsByCode;
  readonly #arena: Arena;
  #entries: Entries;
  #cells: Int32Array;
  /** Null before the first keys, and undefined once they are hashed. */
  #grid: Grid | null | undefined = null;
  #rowsSeen = 0;
  /** Those that neither a run nor a code spared. */
  #rowsSearched = 0;
  /** Of the rows of the last search. */
  #shareFound = 0;
  #sieve: Int32Array | undefined;
  /** Chosen by the first keys. See `lanesOf`. */
  #marksZeros: readonly boolean[] | undefined;

  /** The table lies in `arena`. What a search gives lies in that of its generator. */
  constructor(types: readonly HiveType[], arena: Arena) {
    this.#arena = arena;
    this.#entries = { words: arena.ints(1), width: 1, places: new Map() };
    this.#cells = arena.ints(2);
    this.#types = types;
    this.#slotsByCode = new SlotsByCode(arena);
  }

  /** By what it holds and not by the room that it has made, which depends on how its keys were found. */
  get byteLength(): number {
    const text = this.#textCodes.reduce((sum, codes) => sum + (codes?.byteLength ?? 0), 0);
    return text + 4 * (this.size * this.#entries.width * ROOM + (this.#grid?.cells ?? this.size * 2 * ROOM));
  }

  /** Finds each row's key, adding those that are new. `share` is the part of all its rows that it will then have seen. */
  assign(generator: LoopGenerator, columns: readonly Column[], rows: number, share = 1): Assignment {
    this.#rowsSeen += rows;
    const assignEach: Assigner = (keys, count) => this.#assignEach(generator, keys, count, share);
    // One or two numbers that are seldom new are found on a grid as quickly as they are compared with the last.
    const isSettled = this.#grid && this.size * 16 < this.#rowsSeen - rows;
    const isCheap = isSettled && columns.length <= 2 && columns.every(({ vector }) => vector.kind === "number");
    return (
      this.#slotsByCode.assign(columns, rows, generator.arena, assignEach) ??
      assignByCodes(generator, columns, rows, assignEach) ??
      (isCheap ? undefined : assignByRuns(columns, rows, generator.arena, assignEach)) ??
      assignEach(columns, rows)
    );
  }

  /** No key may be added afterwards. */
  find(generator: LoopGenerator, columns: readonly Column[], rows: number): Hits {
    const { arena } = generator;
    if (this.size === 0) return NO_HITS;
    let lanes = this.#lanes(columns, false, arena);
    const among =
      !this.#grid && this.#shareFound < MOST_FOUND_TO_SIFT && rows >= FEWEST_SIFTED_ROWS
        ? sift(
            generator,
            lanes,
            (this.#sieve ??= sieveOf(this.#entries, this.size, this.#arena)),
            rows,
            this.#shareFound,
          )
        : null;
    if (among) lanes = lanes.map((lane) => ({ ...lane, index: lane.index ? gather(lane.index, among, arena) : among }));
    if (!this.#grid) lanes = plainLanes(lanes, arena);
    const slots = arena.intRoom(among?.length ?? rows);
    this.#search(generator, lanes, slots, 0, slots.length, null);
    const hitRows = arena.intRoom(slots.length);
    const count = closeUp(slots, hitRows);
    const found = hitRows.subarray(0, count);
    this.#shareFound = count / rows;
    const slotsAt: LatePositions = (picked) => gather(slots, picked ? gather(found, picked, arena) : found, arena);
    return { rows: among ? gather(among, found, arena) : found, slotsAt };
  }

  #assignEach(generator: LoopGenerator, columns: readonly Column[], rows: number, share: number): Assignment {
    const [slots, newRows] = [generator.arena.intRoom(rows), generator.arena.intRoom(rows)];
    if (rows === 0) return { slots, newRows };
    const given = this.#lanes(columns, true, generator.arena);
    const before = this.size;
    const grid = this.#grid === undefined ? undefined : gridWith(this.#grid, given, this.#rowsSeen, generator.arena);
    const lanes = grid ? given : plainLanes(given, generator.arena);
    for (let start = 0; start < rows; start += BLOCK_ROWS) {
      const end = Math.min(rows, start + BLOCK_ROWS);
      const expected = this.#expectedKeys(this.#rowsSearched + start, this.#rowsSearched + rows, share);
      this.#makeRoom(lanes, grid, Math.min(grid?.cells ?? Infinity, this.size + end - start), expected);
      this.size += this.#search(generator, lanes, slots, start, end, newRows.subarray(this.size - before));
    }
    this.#rowsSearched += rows;
    return { slots, newRows: newRows.subarray(0, this.size - before) };
  }

  /** While most rows bring new keys, room for all that are yet to come saves moving them again and again. */
  #expectedKeys(rowsSearched: number, rowsInHand: number, share: number): number {
    const areMostNew = this.size * 2 > rowsSearched;
    const rowsTrusted = Math.min(rowsInHand / share, Math.max(rowsInHand, rowsSearched * MOST_GROWTH));
    return areMostNew ? Math.ceil((this.size * rowsTrusted) / rowsSearched) : 0;
  }

  #lanes(columns: readonly Column[], add: boolean, arena: Arena): readonly Lane[] {
    const codeText: TextCoder = (key, column) =>
      (this.#textCodes[key] ??= new TextCodes(this.#arena)).laneOf(column, add, arena);
    this.#marksZeros ??= columns.map(({ vector }) => !mayHoldZero(vector));
    return plainIfMany(lanesOf(this.#types, columns, codeText, arena, this.#marksZeros), arena);
  }

  /** Gets ready to hold `keys` keys with these lanes. */
  #makeRoom(lanes: readonly Lane[], grid: Grid | undefined, keys: number, expected: number): void {
    const ample = Math.max(keys, expected, this.size * 2);
    const old = this.#entries;
    const places = new Map(old.places);
    for (const { id } of lanes) if (!places.has(id)) places.set(id, places.size + 1);
    if (places.size >= old.width || (keys + 1) * old.width > old.words.length) {
      this.#entries = movedEntries(old, this.size, places, ample, this.#arena);
    }
    if (grid && grid !== this.#grid) this.#cells = gridCells(this.#entries, this.size, grid, this.#arena);
    else if (!grid && (this.#grid !== undefined || keys * 2 > this.#cells.length)) {
      this.#cells = hashedCells(this.#entries, this.size, Math.max(keys, expected), this.#arena);
    }
    this.#grid = grid;
  }

  /** Sets the slot of each row from `start` up to `end`, or -1. With `newRows`, adds keys and gives their number. */
  #search(
    generator: LoopGenerator,
    lanes: readonly Lane[],
    slots: Int32Array,
    start: number,
    end: number,
    newRows: Int32Array | null,
  ): number {
    const [grid, cells, entries] = [this.#grid, this.#cells, this.#entries];
    // Each row's slot will take the place of its hash.
    if (!grid) hashRows(generator.newLoop(), lanes, slots, start, end);
    const loop = generator.newLoop();
    const key = readLanes(loop, lanes);
    const results = loop.bind(slots, "slots");
    const added = generator.arena.ints(1);
    if (grid) writeGridLookup(loop, grid, cells, key, newRows === null);
    else {
      loop.line(`const hash = ${results}[row];`);
      writeProbe(loop, cells, entries, key);
    }
    if (newRows) {
      const count = loop.carry(`${loop.bind(added, "added")}[0]`);
      loop.block("if (entry === 0)", () => {
        loop.line(`${loop.bind(newRows, "newRows")}[${count}] = row;`);
        loop.line(`entry = (${loop.bind(this.size, "size")} + (${count} = (${count} + 1) | 0)) | 0;`);
        // A key on a grid keeps its hash too, for when the grid is given up.
        writeEntry(loop, entries, grid ? hashCode(loop, key) : "hash", key);
        loop.line(`${loop.bind(cells, "cells")}[cell] = ${grid ? "entry" : "tag | entry"};`);
      });
    }
    loop.line(`${results}[row] = (entry - 1) | 0;`);
    const run = loop.compile();
    const stretch = grid ? BLOCK_ROWS : STRETCH;
    for (let from = start; from < end; from += stretch) {
      const to = Math.min(end, from + stretch);
      if (!grid && (this.size + added[0]) * entries.width > CACHED_WORDS) fetchEntries(cells, entries, slots, from, to);
      run(from, to);
    }
    return added[0];
  }
}
