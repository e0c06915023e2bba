import type { Keep } from "../../../functions/definition.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { withRoom } from "../../../values/columns/arrays.ts";
import {
  type Block,
  type Column,
  flat,
  listColumn,
  type NestedVector,
  numberColumn,
  type NumberVector,
} from "../../../values/columns/column.ts";
import { concatBlocks } from "../../../values/columns/concat.ts";
import { rowsWithoutNull } from "../../../values/columns/nulls.ts";
import { blockBytes, narrowed } from "../../../values/columns/storage.ts";
import { compact, flatten, intsOf, membersOf, take } from "../../../values/columns/take.ts";
import { type HiveType, INT, isFloating } from "../../../values/types/hive-type.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import { KeyTable } from "../keys/key-table.ts";
import { groupItems, groupRows } from "../keys/partition.ts";

/** The first row of each group that has had none, which it marks. */
function firstRows(groups: Int32Array, hasHad: Uint8Array, arena: Arena): Int32Array {
  const rows = arena.intRoom(groups.length);
  let count = 0;
  for (let row = 0; row < groups.length; row++) {
    if (hasHad[groups[row]] === 1) continue;
    hasHad[groups[row]] = 1;
    rows[count++] = row;
  }
  return rows.subarray(0, count);
}

/** Each row's item, once for each of its members. */
function repeated(items: Int32Array, offsets: Int32Array, arena: Arena): Int32Array {
  const repeats = arena.intRoom(offsets[items.length]);
  for (let row = 0, member = 0; row < items.length; row++) {
    const end = offsets[row + 1];
    if (end - member > 32) repeats.fill(items[row], member, (member = end));
    while (member < end) repeats[member++] = items[row];
  }
  return repeats;
}

/** Keeps the values of all groups in one column, each beside its group, and sorts them into lists only at the end. */
export class Collector {
  readonly #generator: LoopGenerator;
  readonly #types: readonly HiveType[];
  readonly #seen: KeyTable | undefined;
  readonly #blocks: Block[] = [];
  #hasValue: Uint8Array | undefined;
  #groups = 0;
  #bytes = 0;

  constructor(generator: LoopGenerator, type: HiveType, keep: Keep) {
    this.#generator = generator;
    this.#types = [type, INT];
    this.#seen = keep === "distinct" ? new KeyTable(this.#types, generator.arena) : undefined;
    this.#hasValue = keep === "first" ? new Uint8Array(0) : undefined;
  }

  /** Making the lists takes as much again. */
  get byteLength(): number {
    return this.#bytes * 2 + (this.#seen?.byteLength ?? 0);
  }

  reserve(groups: number): void {
    this.#groups = groups;
    this.#hasValue &&= withRoom(this.#hasValue, groups, this.#generator.arena);
  }

  add(values: Column, groups: Int32Array): void {
    const { arena } = this.#generator;
    // Once every group has its first value, no row has anything to add.
    if (this.#hasValue?.subarray(0, this.#groups).includes(0) === false) return;
    let block: Block = { rows: groups.length, columns: [values, numberColumn(groups)] };
    const keep = (rows: Int32Array): void => {
      block = { rows: rows.length, columns: block.columns.map((column) => take(column, rows, arena)) };
    };
    const present = rowsWithoutNull([values], block.rows, arena);
    if (present) keep(present);
    if (this.#seen)
      keep(this.#seen.assign(this.#generator, block.columns, block.rows, this.#generator.shareRead).newRows);
    if (this.#hasValue) keep(firstRows(intsOf(block.columns[1], arena), this.#hasValue, arena));
    if (block.rows === 0) return;
    const [kept, owners] = block.columns;
    // Wide whole numbers often fit narrower arrays, in which every later pass is quicker.
    const isLoose =
      kept.vector.kind === "number" && kept.vector.values instanceof Float64Array && !isFloating(this.#types[0]);
    const copy = isLoose ? flat(narrowed(flatten(kept, arena) as NumberVector, arena)) : compact(kept, arena);
    this.#blocks.push({ rows: block.rows, columns: [copy, flat(flatten(owners, arena))] });
    this.#bytes += blockBytes(this.#blocks.at(-1)!);
  }

  /** Adds the members of each row's list. */
  merge({ vector, index }: Column, groups: Int32Array): void {
    const { arena } = this.#generator;
    const lists = vector as NestedVector;
    const { offsets, members } = membersOf(lists.offsets!, index, arena);
    const owners = repeated(groups, offsets, arena);
    this.add(members ? take(lists.children[0], members, arena) : lists.children[0], owners);
  }

  /** Each group's values, in the order in which they came. */
  lists(groups: number): Column {
    const { arena } = this.#generator;
    const [values, owners] = concatBlocks(this.#types, this.#blocks, arena).columns;
    const { vector, index } = values;
    const groupOfEach = intsOf(owners, arena);
    // Placing the numbers themselves saves a second scattered pass, to fetch them.
    if (vector.kind === "number" && index === null) {
      const { starts, items } = groupItems(groupOfEach, groups, vector.values, arena);
      return listColumn(starts.subarray(0, groups + 1), numberColumn(items));
    }
    const { starts, rows } = groupRows(groupOfEach, groups, arena);
    return listColumn(starts.subarray(0, groups + 1), take(values, rows, arena));
  }
}
