import type { Expr } from "../../../plan/expression.ts";
import type { Batch } from "../../../values/columns/batch.ts";
import type { Column } from "../../../values/columns/column.ts";
import { readerOf } from "../../../values/columns/read.ts";
import { valueKey } from "../../../values/types/value-key.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import { findRuns } from "./runs.ts";

/** Whole partitions, in the batches in which they came. */
export interface Chunk {
  readonly batches: readonly Batch[];
  readonly rows: number;
  /** The row at which each partition starts, and then `rows`. */
  readonly partitions: Int32Array;
}

/** Holds back the rows of the last partition, until a row of the next shows that it is whole. */
export class PartitionBuffer {
  rows = 0;
  readonly #generator: LoopGenerator;
  readonly #keys: readonly Expr[];
  #batches: Batch[] = [];
  #lastKey: string | undefined;

  constructor(generator: LoopGenerator, keys: readonly Expr[]) {
    this.#generator = generator;
    this.#keys = keys;
  }

  /** The partitions that this batch completes, if any. */
  add(batch: Batch): Chunk | undefined {
    const columns = this.#keys.map((key) => this.#generator.column(key, batch));
    const types = this.#keys.map((key) => key.type);
    const runs = findRuns(types, columns, Int32Array.of(0, batch.rows), batch.arena);
    const continues = this.rows === 0 || this.#keyAt(columns, 0) === this.#lastKey;
    const starts = runs.subarray(continues ? 1 : 0, -1);
    this.#lastKey = this.#keyAt(columns, batch.rows - 1);
    if (starts.length === 0) {
      this.#hold(batch);
      return undefined;
    }

    const partitions = new Int32Array(starts.length + 1);
    for (let i = 0; i < starts.length; i++) partitions[i + 1] = this.rows + starts[i];
    const lastStart = starts[starts.length - 1];
    if (lastStart > 0) this.#hold(batch.slice(0, lastStart));
    const chunk = this.#release(partitions);
    this.#hold(batch.slice(lastStart, batch.rows));
    return chunk;
  }

  finish(): Chunk | undefined {
    return this.rows === 0 ? undefined : this.#release(Int32Array.of(0, this.rows));
  }

  #keyAt(columns: readonly Column[], row: number): string {
    return valueKey(columns.map((column, i) => readerOf(this.#keys[i].type, column)(row)));
  }

  #hold(batch: Batch): void {
    this.#batches.push(batch);
    this.rows += batch.rows;
  }

  #release(partitions: Int32Array): Chunk {
    const chunk = { batches: this.#batches, rows: this.rows, partitions };
    this.#batches = [];
    this.rows = 0;
    return chunk;
  }
}
