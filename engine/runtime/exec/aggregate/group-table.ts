import { gather, range } from "../../../values/columns/arrays.ts";
import type { Batch } from "../../../values/columns/batch.ts";
import { type Block, type Column, flat, type Vector } from "../../../values/columns/column.ts";
import { concatBlocks } from "../../../values/columns/concat.ts";
import { columnBytes } from "../../../values/columns/storage.ts";
import { compact, take } from "../../../values/columns/take.ts";
import type { HiveType } from "../../../values/types/hive-type.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import type { Assignment } from "../keys/grid.ts";
import { KeyTable } from "../keys/key-table.ts";
import type { Aggregator } from "./aggregator.ts";
import type { Feed } from "./state.ts";

/** More aggregates than this are spread over several loops, since V8 does not optimise a huge one. */
const AGGREGATES_PER_LOOP = 24;

/** Groups, with their keys and the state of each aggregate. With no keys there is always exactly one. */
export class GroupTable {
  size = 0;
  readonly #generator: LoopGenerator;
  readonly #keyTypes: readonly HiveType[];
  readonly #aggregators: readonly Aggregator[];
  readonly #slots: KeyTable;
  readonly #keyBlocks: Block[] = [];
  #lastVectors: readonly Vector[] = [];
  #keyBytes = 0;

  constructor(generator: LoopGenerator, keyTypes: readonly HiveType[], aggregators: readonly Aggregator[]) {
    this.#generator = generator;
    this.#keyTypes = keyTypes;
    this.#aggregators = aggregators;
    this.#slots = new KeyTable(keyTypes, generator.arena);
    if (keyTypes.length === 0) this.#addGroups({ rows: 1, columns: [] });
  }

  get byteLength(): number {
    return this.#aggregators.reduce((sum, each) => sum + each.byteLength, this.#slots.byteLength + this.#keyBytes);
  }

  /** Each row's group, which is made if it is new. */
  locate(keys: readonly Column[], rows: number): Assignment {
    const { arena } = this.#generator;
    const { slots, newRows } = this.#slots.assign(this.#generator, keys, rows, this.#generator.shareRead);
    // A view costs nothing, but keeps its whole vector alive. So a few rows of a vector that will not recur are copied.
    const kept = (key: Column, position: number): Column => {
      const view = newRows.length === rows ? key : take(key, newRows, arena);
      const isWorthKeeping = key.vector === this.#lastVectors[position] || newRows.length * 2 >= key.vector.length;
      return isWorthKeeping || this.size === 0 ? view : compact(view, arena);
    };
    if (newRows.length > 0) this.#addGroups({ rows: newRows.length, columns: keys.map(kept) });
    this.#lastVectors = keys.map(({ vector }) => vector);
    return { slots, newRows };
  }

  /** Makes each row a group of its own, without looking for its key. */
  append(keys: readonly Column[], rows: number): Int32Array {
    this.#addGroups({ rows, columns: keys });
    return range(this.size - rows, this.size, this.#generator.arena);
  }

  accumulate(batch: Batch, groups: Int32Array | null): void {
    const plain = this.#aggregators.filter((aggregator) => !aggregator.skipsRepeats);
    for (let start = 0; start < plain.length; start += AGGREGATES_PER_LOOP) {
      this.#feed(plain.slice(start, start + AGGREGATES_PER_LOOP), batch, groups);
    }
    for (const aggregator of this.#aggregators) {
      const rows = aggregator.skipsRepeats ? aggregator.unseenRows(batch, groups) : undefined;
      if (rows?.length)
        this.#feed([aggregator], batch.pick(rows), groups && gather(groups, rows, this.#generator.arena));
    }
  }

  /** The keys, then the aggregates. */
  finish(): Block {
    const { columns } = concatBlocks(this.#keyTypes, this.#keyBlocks, this.#generator.arena);
    return { rows: this.size, columns: [...columns, ...this.#aggregators.map((aggregator) => aggregator.finish())] };
  }

  #addGroups(keys: Block): void {
    this.size += keys.rows;
    this.#keyBlocks.push(keys);
    // A view counts as what its rows will take once they are copied.
    for (const { vector, index } of keys.columns)
      this.#keyBytes +=
        (index?.byteLength ?? 0) + columnBytes(flat(vector)) * Math.min(1, keys.rows / Math.max(1, vector.length));
    for (const aggregator of this.#aggregators) aggregator.reserve(this.size);
  }

  #feed(aggregators: readonly Aggregator[], batch: Batch, groups: Int32Array | null): void {
    let shared: ReturnType<Feed["loop"]> | undefined;
    const openLoop = (): ReturnType<Feed["loop"]> => {
      const loop = this.#generator.newLoop(batch.rows);
      return { loop, group: groups ? loop.define(`${loop.bind(groups, "groups")}[row]`, "group") : "0" };
    };
    for (const aggregator of aggregators) aggregator.add({ batch, groups, loop: () => (shared ??= openLoop()) });
    shared?.loop.run(batch.rows);
  }
}
