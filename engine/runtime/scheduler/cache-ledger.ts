import type { Column } from "../../values/columns/column.ts";
import { columnBytes } from "../../values/columns/storage.ts";
import type { CacheUpdate } from "../exec/protocol.ts";

interface Entry {
  readonly id: number;
  readonly bytes: number;
}

/** The coordinator's record of the table columns that one worker holds. The worker only does as it is told. */
export class CacheLedger {
  /** Least recently used first. */
  readonly #entries = new Map<Column, Entry>();
  #bytes = 0;
  #nextId = 0;

  get bytes(): number {
    return this.#bytes;
  }

  has(column: Column): boolean {
    return this.#entries.has(column);
  }

  idOf(column: Column): number {
    return this.#entries.get(column)!.id;
  }

  /** What the worker must be told so that it has these columns, and of others no more than fits `capacity`. */
  require(columns: ReadonlySet<Column>, capacity: number): CacheUpdate {
    const add: [number, Column][] = [];
    for (const column of columns) {
      let entry = this.#entries.get(column);
      if (entry === undefined) {
        entry = { id: this.#nextId++, bytes: columnBytes(column) };
        this.#bytes += entry.bytes;
        add.push([entry.id, column]);
      }
      this.#entries.delete(column);
      this.#entries.set(column, entry);
    }
    const drop: number[] = [];
    for (const column of this.#entries.keys()) {
      if (this.#bytes <= capacity || columns.has(column)) break;
      drop.push(this.#drop(column));
    }
    return { add, drop };
  }

  keepOnly(isKept: (column: Column) => boolean): CacheUpdate {
    const dead = [...this.#entries.keys()].filter((column) => !isKept(column));
    return { add: [], drop: dead.map((column) => this.#drop(column)) };
  }

  #drop(column: Column): number {
    const { id, bytes } = this.#entries.get(column)!;
    this.#entries.delete(column);
    this.#bytes -= bytes;
    return id;
  }
}
