import { apart } from "../../../base/apart.ts";
import type { Expr, Field } from "../../../plan/expression.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { gather } from "../../../values/columns/arrays.ts";
import { Batch, type LatePositions, listed } from "../../../values/columns/batch.ts";
import { blockOf } from "../../../values/columns/build.ts";
import { type Block, BLOCK_ROWS, type Column } from "../../../values/columns/column.ts";
import { concatBlocks } from "../../../values/columns/concat.ts";
import { rowsWithoutNull } from "../../../values/columns/nulls.ts";
import { blockBytes } from "../../../values/columns/storage.ts";
import { take } from "../../../values/columns/take.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import { groupRows } from "../keys/partition.ts";
import { indexKeys, type KeyIndex } from "./key-index.ts";

/** Rows of the two sides that have equal keys, in the order of the probing rows. */
export interface Pairs {
  readonly probe: Int32Array;
  readonly buffered: LatePositions;
  /** Whether no probing row has two. */
  readonly isSingle: boolean;
  /** Every probing row before this one has had all its pairs. */
  readonly completeBefore: number;
}

export interface JoinSide {
  readonly fields: readonly Field[];
  readonly blocks: readonly Block[];
  readonly keys: readonly Expr[];
  readonly nullSafe: readonly boolean[];
  /** Whether probing rows that find no match are joined to a row of NULLs. */
  readonly padded: boolean;
}

const inverse = apart((permutation: Int32Array, arena: Arena): Int32Array => {
  const places = arena.intRoom(permutation.length);
  for (let i = 0; i < permutation.length; i++) places[permutation[i]] = i;
  return places;
});

const isCounting = apart((rows: Int32Array): boolean => {
  for (let i = 0; i < rows.length; i++) if (rows[i] !== i) return false;
  return true;
});

/**
 * The buffered side of a join, indexed by its keys. It is never changed, so a worker's tasks can share it.
 *
 *     key -> index -> slot     starts       | 0       | 2  | 3 ...
 *                              rowsBySlot   | 4  | 9  | 1  | ...      rows of `block`
 */
export class JoinTable {
  readonly rows: number;
  /** The rows, and after them the row of NULLs if the side is padded. */
  readonly block: Block;
  readonly fields: readonly Field[];
  readonly byteLength: number;
  readonly #index: KeyIndex;
  /** Where each slot's rows start. Empty when each has one. */
  readonly #starts: Int32Array;
  readonly #rowsBySlot: Int32Array;
  /** Whether each row's place is its own number, as in a table that is sorted by its key. */
  readonly #isInOrder: boolean;

  /** What it keeps lies in `arena`, which may outlive the task that `generator` serves. */
  constructor(generator: LoopGenerator, { fields, blocks, keys, nullSafe, padded }: JoinSide, arena: Arena) {
    const types = fields.map((field) => field.type);
    const block = concatBlocks(types, padded ? [...blocks, blockOf(types, [null])] : blocks, arena);
    this.rows = block.rows - Number(padded);
    this.block = block;
    this.fields = fields;

    const real = Batch.of(fields, block, generator.arena).slice(0, this.rows);
    const columns = keys.map((key) => generator.column(key, real));
    const strict = columns.filter((_, i) => !nullSafe[i]);
    const matchable = rowsWithoutNull(strict, this.rows, generator.arena);
    const indexed = matchable ? columns.map((column) => take(column, matchable, generator.arena)) : columns;
    const keyTypes = keys.map((key) => key.type);
    const [index, slots] = indexKeys(generator, keyTypes, indexed, matchable?.length ?? this.rows, arena);
    const { starts, rows } =
      index.size < slots.length
        ? groupRows(slots, index.size, arena)
        : { starts: arena.ints(0), rows: inverse(slots, arena) };
    this.#index = index;
    this.#starts = starts;
    this.#rowsBySlot = matchable ? gather(matchable, rows, arena) : rows;
    this.#isInOrder = isCounting(this.#rowsBySlot);
    this.byteLength = blockBytes(block) + this.#index.byteLength + starts.byteLength + 2 * rows.byteLength;
  }

  /** In bounded chunks, since one row may match any number. With `firstOnly`, a row gets at most one pair. */
  *match(generator: LoopGenerator, keys: readonly Column[], rows: number, firstOnly: boolean): Generator<Pairs> {
    const { arena } = generator;
    const hits = this.#index.find(generator, keys, rows);
    const isUnique = this.#index.size === this.#rowsBySlot.length;
    if (isUnique || firstOnly) {
      const places: LatePositions = isUnique
        ? hits.slotsAt
        : (among) => gather(this.#starts, hits.slotsAt(among), arena);
      const buffered: LatePositions = this.#isInOrder
        ? places
        : (among) => gather(this.#rowsBySlot, places(among), arena);
      yield { probe: hits.rows, buffered, isSingle: true, completeBefore: rows };
      return;
    }
    const [slots, cursor] = [hits.slotsAt(null), { hit: 0, skip: 0 }];
    do {
      const [probe, buffered] = this.#expand(hits.rows, slots, cursor, arena);
      yield {
        probe,
        buffered: listed(buffered, arena),
        isSingle: false,
        completeBefore: hits.rows[cursor.hit] ?? rows,
      };
    } while (cursor.hit < hits.rows.length);
  }

  /** Lists pairs from the cursor on, and moves it past them. */
  #expand(hitRows: Int32Array, slots: Int32Array, cursor: { hit: number; skip: number }, arena: Arena): Int32Array[] {
    const [starts, rowsBySlot] = [this.#starts, this.#rowsBySlot];
    const room = Math.min(BLOCK_ROWS, hitRows.length * rowsBySlot.length);
    const [probe, buffered] = [arena.intRoom(room), arena.intRoom(room)];
    let { hit, skip } = cursor;
    let count = 0;
    for (; hit < hitRows.length; hit++, skip = 0) {
      const first = starts[slots[hit]];
      const end = starts[slots[hit] + 1];
      let place = first + skip;
      for (; place < end && count < room; place++) {
        probe[count] = hitRows[hit];
        buffered[count++] = rowsBySlot[place];
      }
      skip = place - first;
      if (place < end) break;
    }
    Object.assign(cursor, { hit, skip });
    return [probe.subarray(0, count), buffered.subarray(0, count)];
  }
}
