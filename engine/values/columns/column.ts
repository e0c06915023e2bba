export type NumberArray = Uint8Array | Int16Array | Int32Array | Float64Array;
export type IndexArray = Uint8Array | Uint16Array | Int32Array;

interface VectorBase {
  readonly length: number;
  /** 1 where the value is NULL, or null if none is. The storage under a NULL holds zero or nothing. */
  readonly nulls: Uint8Array | null;
}

/** Booleans (0 and 1), floats, and every exact number or instant whose values are all `number`s. */
export interface NumberVector extends VectorBase {
  readonly kind: "number";
  readonly values: NumberArray;
  /** No value lies outside these, not even the zero under a NULL. Known for the exact numbers of stored tables. */
  readonly bounds?: Bounds;
}

export interface Bounds {
  readonly min: number;
  readonly max: number;
  /** The least but for NULLs, where the zero under one is `min`. */
  readonly least?: number;
}

/** Exact numbers or instants, of which at least one is a `bigint`. */
export interface WideVector extends VectorBase {
  readonly kind: "wide";
  /** An instant is `low` microseconds plus `high` nanoseconds. A number is `low + high * 2^64`. */
  readonly instant: boolean;
  readonly low: BigInt64Array;
  readonly high: BigInt64Array | null;
}

/** Strings, as UTF-8: value `i` is `bytes[offsets[i]..offsets[i + 1]]`. */
export interface TextVector extends VectorBase {
  readonly kind: "text";
  readonly bytes: Uint8Array;
  readonly offsets: Int32Array;
}

/**
 * Arrays (one child) and maps (keys, values) hold their members at `offsets[i]..offsets[i + 1]` of the children.
 * Structs (a child per field) and unions (the tag, then a child per option) have no offsets: their children are in step.
 */
export interface NestedVector extends VectorBase {
  readonly kind: "nested";
  readonly offsets: Int32Array | null;
  readonly children: readonly Column[];
}

/** Immutable, plain and structured-clone-safe. A vector does not know its Hive type. */
export type Vector = NumberVector | WideVector | TextVector | NestedVector;

/**
 * Row `i` is `vector[index[i]]`, or `vector[i]` when there is no index. That one indirection is dictionary coding,
 * and also how filters and joins pick rows without copying any value.
 */
export interface Column {
  readonly vector: Vector;
  readonly index: IndexArray | null;
}

export interface TextColumn extends Column {
  readonly vector: TextVector;
}

/** Rows, column by column: a piece of a table, of a shuffle or of a result. */
export interface Block {
  readonly rows: number;
  readonly columns: readonly Column[];
}

export const BLOCK_ROWS = 65_536;

export function flat(vector: Vector): Column {
  return { vector, index: null };
}

export function numberColumn(values: NumberArray, nulls: Uint8Array | null = null): Column {
  return flat({ kind: "number", length: values.length, values, nulls });
}

export function structColumn(length: number, children: readonly Column[], nulls: Uint8Array | null = null): Column {
  return flat({ kind: "nested", length, offsets: null, children, nulls });
}

export function listColumn(offsets: Int32Array, members: Column): Column {
  return flat({ kind: "nested", length: offsets.length - 1, offsets, children: [members], nulls: null });
}

export function totalRows(blocks: readonly Pick<Block, "rows">[]): number {
  return blocks.reduce((rows, block) => rows + block.rows, 0);
}

/** No value that is not NULL lies outside these. */
export function presentBounds(vector: Vector | undefined): Bounds | undefined {
  const bounds = vector?.kind === "number" ? vector.bounds : undefined;
  return bounds?.least === undefined ? bounds : { min: bounds.least, max: bounds.max };
}

/** A NULL is held as a zero, so where this is false the values alone tell which rows are NULL. */
export function mayHoldZero(vector: Vector): boolean {
  const bounds = presentBounds(vector);
  return bounds === undefined || (bounds.min <= 0 && bounds.max >= 0);
}

export function rowCount({ vector, index }: Column): number {
  return index === null ? vector.length : index.length;
}
