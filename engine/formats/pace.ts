import type { WorkOptions } from "../api.ts";
import type { Block, Column } from "../columns/column.ts";
import { blockBytes, forStorage } from "../columns/storage.ts";
import { QueryError } from "../errors.ts";
import type { HiveType } from "../types/hive-type.ts";

export interface LoadOptions extends WorkOptions {
  /** The memory that the new data may take. */
  readonly maxBytes: number;
}

/** A block of very long rows ends early, once it has taken this many bytes of a file. */
export const MAX_BLOCK_TEXT = 32 * 2 ** 20;

const TURN_MILLISECONDS = 20;

/** A message, unlike a timer, is not delayed in a background tab. */
function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener("message", () => {
      port1.close();
      resolve();
    });
    port1.start();
    port2.postMessage(null);
  });
}

/** Keeps one long load polite: it reports progress, can be cancelled and stays within its memory. */
export class Pace {
  /** How far the work has come, from 0 to 1. */
  fraction = 0;
  readonly #label: string;
  readonly #options: LoadOptions;
  #bytes = 0;
  #lastTurn = performance.now();

  constructor(label: string, options: LoadOptions) {
    this.#label = label;
    this.#options = options;
  }

  /** Call between small pieces of work. */
  async breathe(): Promise<void> {
    if (performance.now() - this.#lastTurn > TURN_MILLISECONDS) {
      this.#options.onProgress?.({ label: this.#label, fraction: this.fraction });
      await nextTurn();
      this.#lastTurn = performance.now();
    }
    this.#options.signal?.throwIfAborted();
  }

  finish(): void {
    this.#options.signal?.throwIfAborted();
    this.#options.onProgress?.({ label: this.#label, fraction: 1 });
  }

  /** Refuses to go on unless there is room for `bytes` more. */
  require(bytes: number): void {
    if (this.#bytes + bytes <= this.#options.maxBytes) return;
    const megabytes = Math.max(0, this.#options.maxBytes / 2 ** 20).toFixed(1);
    throw new QueryError(
      `${this.#label} needs more than the ${megabytes} MB of memory that is left. Drop a table, or use less data.`,
    );
  }

  /** Packs the columns into a block, and counts it against the memory. */
  async store(types: readonly HiveType[], columns: readonly Column[], rows: number): Promise<Block> {
    const packed: Column[] = [];
    for (const [position, column] of columns.entries()) {
      packed.push(forStorage(types[position], column));
      await this.breathe();
    }
    const block = { rows, columns: packed };
    const bytes = blockBytes(block);
    this.require(bytes);
    this.#bytes += bytes;
    return block;
  }

  release(block: Block): void {
    this.#bytes -= blockBytes(block);
  }
}
