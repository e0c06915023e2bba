import { getOrMake } from "../../base/memo.ts";
import type { Settings } from "../../base/settings/settings.ts";
import { sizeOf } from "../../storage/catalog/partitions.ts";
import type { Table } from "../../storage/catalog/table.ts";
import type { Block, Column } from "../../values/columns/column.ts";
import { BUDGET_SETTING } from "../exec/memory.ts";
import { columnsOf } from "../worker/transfer.ts";
import type { Pool } from "./pool.ts";
import { type BlockRange, splitTable } from "./splits.ts";

/** Fewer are sent as quickly when a task first needs them. */
const FEWEST_PLACED_ROWS = 16_384;
/** Once tables take more of the budget than this, their long texts go to a worker only if a query reads them. */
const ROOMY_SHARE = 0.25;
const LONG_TEXT_BYTES = 20;

function holdsLongTexts({ vector, index }: Column): boolean {
  return vector.kind === "text" && index === null && vector.bytes.length > vector.length * LONG_TEXT_BYTES;
}

/** A worker is busy for about a millisecond with each block. */
const NUMBERED_TOGETHER = 48;

const isSlowKey = ({ vector, index }: Column): boolean =>
  index === null && (vector.kind === "text" || vector.kind === "wide");

/** The workers' caches may together take this share of the budget again. They can be dropped at any time. */
const CACHE_SHARE = 0.5;

export function cacheCapacity(settings: Settings, pool: Pool): number {
  return (settings.read(BUDGET_SETTING) * CACHE_SHARE) / pool.size;
}

/** Decides which worker caches which blocks of the tables. */
export class Placement {
  readonly #pool: Pool;
  /** The slot whose worker caches a block. */
  readonly #homes = new WeakMap<Block, number>();
  readonly #dealt = new WeakMap<Table, readonly BlockRange[]>();
  /** What a query wrote is often read only once, so its columns go to the workers as they are asked for. */
  readonly #computed = new WeakSet<Block>();
  #smallTables = 0;
  #slotsInUse = 1;

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  /** The workers from the first that have been given blocks. The others are not worth starting in advance. */
  get slotsInUse(): number {
    return this.#slotsInUse;
  }

  /** A slot for each task of a scan, given its first block: that block's home, while no slot has more than its share. */
  slotsFor(blocks: readonly (Block | undefined)[]): (number | undefined)[] {
    const loads = Array.from({ length: this.#pool.size }, () => 0);
    const share = Math.ceil(blocks.length / loads.length);
    return blocks.map((block, task) => {
      if (block === undefined || (blocks.length === 1 && !this.#homes.has(block))) return undefined;
      const home = getOrMake(this.#homes, block, () => task % loads.length);
      const slot = loads[home] < share ? home : loads.indexOf(Math.min(...loads));
      loads[slot]++;
      return slot;
    });
  }

  noteComputed(blocks: readonly Block[]): void {
    for (const block of blocks) this.#computed.add(block);
  }

  /** Empties the workers' caches of dropped data. A table that has grown has other splits, so it is dealt out afresh. */
  keep(tables: readonly Table[], settings: Settings): void {
    const pool = this.#pool;
    const files = tables.flatMap((table) => table.partitions.flatMap((partition) => partition.files));
    const listedIds = files.flatMap(({ rowIds = [] }) => rowIds.filter((ids) => "columns" in ids));
    const live = new Set(columnsOf([...files.flatMap(({ blocks }) => blocks), ...listedIds]));
    for (const worker of pool.workers) worker.keepOnly((column) => live.has(column));

    for (const table of pool.hasThreads ? tables : []) this.#deal(table, settings);
  }

  /** Gives its blocks their homes, once. */
  #deal(table: Table, settings: Settings): readonly BlockRange[] {
    return getOrMake(this.#dealt, table, () => {
      if (sizeOf(table.partitions).rows < FEWEST_PLACED_ROWS) return [];
      const { size } = this.#pool;
      const splits = splitTable(table, {}, settings);
      const [opening] = splits[0];
      const first = splits.length > 1 || !opening ? 0 : (this.#homes.get(opening.block) ?? this.#smallTables++ % 2);
      for (const [position, split] of splits.entries())
        for (const { block } of split) this.#homes.set(block, (first + position) % size);
      this.#slotsInUse = Math.max(this.#slotsInUse, Math.min(size, first + splits.length));
      return splits.flat();
    });
  }

  /** Sends blocks to their workers before any task needs them, one for each step. */
  *preloads(tables: readonly Table[], settings: Settings): Generator<void> {
    const pool = this.#pool;
    const bytes = tables.reduce((sum, { partitions }) => sum + sizeOf(partitions).bytes, 0);
    const hasRoomForAll = bytes < settings.read(BUDGET_SETTING) * ROOMY_SHARE;
    for (const { file, block } of tables.flatMap((table) => this.#deal(table, settings))) {
      // A DELETE leaves a new copy of each block that it touched, which the next would replace again.
      if (file.whole || this.#computed.has(block)) continue;
      const home = pool.worker(this.#homes.get(block)!);
      const wanted = block.columns.filter(
        (column) => (hasRoomForAll || !holdsLongTexts(column)) && !home.holds(column),
      );
      if (wanted.length === 0) continue;
      for (const worker of pool.workers) if (worker !== home) worker.keepOnly((column) => !wanted.includes(column));
      home.preload(new Set(wanted), cacheCapacity(settings, pool));
      yield;
    }
  }

  /** Has each worker number the values of the texts and the large integers that it holds, a stretch of blocks a step. */
  *numberings(table: Table): Generator<Promise<unknown>> {
    const blocks = [...new Set(this.#dealt.get(table)?.map(({ block }) => block))];
    for (const [position, { type }] of table.columns.entries()) {
      const columns = blocks.map((block) => block.columns[position]).filter(isSlowKey);
      const size = NUMBERED_TOGETHER * this.#slotsInUse;
      for (let start = 0; start < columns.length; start += size)
        yield Promise.all(
          this.#pool.workers.map((worker) => worker.numberValues(type, columns.slice(start, start + size))),
        );
    }
  }
}
