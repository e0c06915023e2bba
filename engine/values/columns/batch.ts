import type { NamedType } from "../types/hive-type.ts";
import { type Arena, HEAP } from "./arena.ts";
import { gather, range } from "./arrays.ts";
import type { Block, Column, IndexArray, Vector } from "./column.ts";
import { sliceColumn, take } from "./take.ts";

export interface RowSet {
  readonly columns: readonly NamedType[];
  readonly blocks: readonly Block[];
}

/** A list of positions that is worked out only when it is read: at the given places, or whole. */
export type LatePositions = (among: IndexArray | null) => Int32Array;

export function listed(positions: Int32Array, arena: Arena): LatePositions {
  return (among) => (among ? gather(positions, among, arena) : positions);
}

/** Columns from one source, and the selections that have been applied to them since, oldest first. */
interface Part {
  readonly columns: ReadonlyMap<number, Column>;
  /** The very first selection. */
  late?: LatePositions;
  selections: readonly IndexArray[];
}

interface Identified {
  readonly id: number;
}

/**
 * The rows that pass between two operators, with columns by id. Picking rows costs nothing until a column is read,
 * so a column that later filters and joins discard is never touched.
 */
export class Batch {
  readonly rows: number;
  /** Where the indexes of the columns that are read from it are put. */
  readonly arena: Arena;
  readonly #parts: readonly Part[];
  readonly #read = new Map<number, Column>();

  private constructor(rows: number, parts: readonly Part[], arena: Arena) {
    this.arena = arena;
    this.rows = rows;
    this.#parts = parts;
  }

  static of(fields: readonly Identified[], { rows, columns }: Block, arena = HEAP): Batch {
    const byId = new Map(fields.map((field, i) => [field.id, columns[i]]));
    return new Batch(rows, [{ columns: byId, late: undefined, selections: [] }], arena);
  }

  /** So many rows of a batch that `of` made. Only those that are left when a column is read are ever located. */
  pickLate(rows: number, late: LatePositions): Batch {
    return new Batch(rows, [{ columns: this.#parts[0].columns, late, selections: [] }], this.arena);
  }

  column(id: number): Column {
    let column = this.#read.get(id);
    if (column === undefined) this.#read.set(id, (column = this.#resolve(id)));
    return column;
  }

  /** The vector behind a column, which costs nothing to look at. */
  vector(id: number): Vector {
    return this.#parts.find((part) => part.columns.has(id))!.columns.get(id)!.vector;
  }

  toBlock(fields: readonly Identified[]): Block {
    return { rows: this.rows, columns: fields.map((field) => this.column(field.id)) };
  }

  pick(rows: IndexArray): Batch {
    const parts = this.#parts.map(({ columns, late, selections }) => ({
      columns,
      late,
      selections: [...selections, rows],
    }));
    return new Batch(rows.length, parts, this.arena);
  }

  slice(start: number, end: number): Batch {
    if (start === 0 && end >= this.rows) return this;
    return this.pick(range(start, Math.min(end, this.rows), this.arena));
  }

  /** The columns of both batches, which have the same number of rows. Where ids clash, the other's win. */
  beside(other: Batch): Batch {
    return new Batch(this.rows, [...other.#parts, ...this.#parts], this.arena);
  }

  with(fields: readonly Identified[], columns: readonly Column[]): Batch {
    return fields.length === 0 ? this : this.beside(Batch.of(fields, { rows: this.rows, columns }, this.arena));
  }

  #resolve(id: number): Column {
    for (const part of this.#parts) {
      const column = part.columns.get(id);
      if (column === undefined) continue;
      // From the newest selection back, as it is usually the shortest.
      let rows = part.selections.at(-1) ?? null;
      for (let at = part.selections.length - 2; at >= 0; at--) rows = gather(part.selections[at], rows, this.arena);
      if (part.late) rows = part.late(rows);
      if (rows === null) return column;
      [part.late, part.selections] = [undefined, [rows]];
      return take(column, rows, this.arena);
    }
    throw new Error(`No column ${id} reaches this operator`);
  }
}

/** A block of any size, as batches of at most `size` rows. */
export function* batchesOf(fields: readonly Identified[], block: Block, size: number, arena: Arena): Generator<Batch> {
  for (let start = 0; start < block.rows; start += size) {
    const end = Math.min(start + size, block.rows);
    const columns = block.columns.map((column) => sliceColumn(column, start, end, arena));
    yield Batch.of(fields, { rows: end - start, columns }, arena);
  }
}
