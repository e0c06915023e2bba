import type { Field } from "../../plan/expression.ts";
import type { ReduceSink } from "../../plan/operators.ts";
import { type Plan, shuffledFields } from "../../plan/plan.ts";
import type { ShuffleReport, TaskAttempt } from "../../plan/run-report.ts";
import type { SinkOutput } from "../../runtime/exec/protocol.ts";
import { rowsFor, type ShuffleBlock } from "../../runtime/exec/shuffle-blocks.ts";
import { Batch } from "../../values/columns/batch.ts";
import { type Block, totalRows } from "../../values/columns/column.ts";
import { compactBlock } from "../../values/columns/take.ts";
import { cellReader, KeyCounts, plainFields } from "./cells.ts";
import { keyNames } from "./key-path.ts";

/** A shuffle's keys are all counted up to this many rows. After that, each task gives a sample. */
const COUNTED_ROWS = 6000;
const SAMPLED_ROWS = 400;
const HOT_KEYS = 5;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Who sent how much to whom in one shuffle, and which keys were the most frequent. */
export class ShuffleTally {
  readonly #sink: ReduceSink;
  readonly #keys: readonly Field[] | undefined;
  /** Of each sender's blocks, only the row counts are kept. */
  readonly #senders: { vertex: string; task: number; blocks: ShuffleBlock[] }[] = [];
  /** Copies of the keys of some rows, each of which stands for `stride` rows. They are read only for a report. */
  readonly #samples: { readonly keys: Block; readonly stride: number }[] = [];
  #rows = 0;
  #isSampled = false;

  constructor(sink: ReduceSink) {
    this.#sink = sink;
    this.#keys = sink.byRange ? undefined : plainFields(sink.partitionBy);
  }

  add({ vertex, index }: TaskAttempt, outputs: readonly SinkOutput[]): void {
    const blocks = outputs.flatMap((output) => output.blocks);
    this.#senders.push({ vertex, task: index, blocks: blocks.map((block) => ({ ...block, columns: [] })) });
    const rows = totalRows(blocks);
    this.#rows += rows;
    if (!this.#keys) return;
    const stride = this.#rows <= COUNTED_ROWS ? 1 : Math.max(1, rows / SAMPLED_ROWS);
    this.#isSampled ||= stride > 1;
    // One row from each stretch, at a shifting place, so that keys that repeat in a cycle are not over- or undercounted.
    const place = (taken: number): number => Math.floor((taken + ((taken * GOLDEN_RATIO) % 1)) * stride);
    let [taken, before] = [0, 0];
    for (const block of blocks) {
      const chosen: number[] = [];
      for (; place(taken) < before + block.rows; taken++) chosen.push(place(taken) - before);
      const picked = Batch.of(shuffledFields(this.#sink), block).pick(Int32Array.from(chosen));
      this.#samples.push({ keys: compactBlock(picked.toBlock(this.#keys)), stride });
      before += block.rows;
    }
  }

  report(plan: Plan, reducers: number): ShuffleReport {
    const senders = this.#senders.map(({ blocks, ...sender }) => ({
      ...sender,
      rows: Array.from({ length: reducers }, (_, reducer) => rowsFor(blocks, reducer, reducers)),
    }));
    const counts = new KeyCounts();
    for (const { keys, stride } of this.#samples) {
      const keyAt = cellReader(keys, this.#keys!, this.#keys!);
      for (let row = 0; row < keys.rows; row++) counts.add(keyAt(row), stride);
    }
    return {
      sink: this.#sink.id,
      rows: this.#rows,
      senders: senders.sort((a, b) => a.vertex.localeCompare(b.vertex) || a.task - b.task),
      keyNames: this.#keys ? keyNames(plan, this.#sink.partitionBy) : [],
      hotKeys: counts.top(HOT_KEYS),
      keysSeen: counts.size,
      isSampled: this.#isSampled,
    };
  }
}
