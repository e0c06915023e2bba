import type { Exact } from "../types/exact.ts";
import { childTypes, type HiveType, isFloating, isInstant, TINYINT } from "../types/hive-type.ts";
import type { Value } from "../types/value.ts";
import { type Block, BLOCK_ROWS, type Column, flat, numberColumn, structColumn } from "./column.ts";
import { encodeText } from "./text.ts";
import { encodeWide } from "./wide.ts";

export function isStoredAsText({ kind }: HiveType): boolean {
  return kind === "string" || kind === "varchar" || kind === "char" || kind === "binary";
}

/** Whether some values of the type need a `bigint`. */
export function canBeWide(type: HiveType): boolean {
  return type.kind === "bigint" || isInstant(type) || (type.kind === "decimal" && type.precision > 15);
}

/** The array that can hold every `number` of the type. */
export function arrayFor(type: HiveType): typeof Uint8Array | typeof Int32Array | typeof Float64Array {
  if (type.kind === "boolean" || type.kind === "void") return Uint8Array;
  return isFloating(type) || type.kind === "decimal" || canBeWide(type) ? Float64Array : Int32Array;
}

/** The types of a nested vector's children. */
export function storedChildTypes(type: HiveType): readonly HiveType[] {
  return type.kind === "uniontype" ? [TINYINT, ...type.options] : childTypes(type);
}

function nullsOf(values: readonly Value[]): Uint8Array | null {
  if (!values.includes(null)) return null;
  const nulls = new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) if (values[i] === null) nulls[i] = 1;
  return nulls;
}

export function columnOf(type: HiveType, values: readonly Value[]): Column {
  const nulls = nullsOf(values);
  if (isStoredAsText(type)) return flat(encodeText(values as readonly (string | null)[], nulls));
  const records = values as readonly (readonly Value[] | null)[];
  switch (type.kind) {
    case "array":
    case "map":
      return collectionColumn(type, values, nulls);
    case "struct":
      return structColumn(values.length, blockOf(childTypes(type), records).columns, nulls);
    case "uniontype": {
      const spread = records.map(
        (union) => union && [union[0], ...type.options.map((_, tag) => (tag === union[0] ? union[1] : null))],
      );
      return structColumn(values.length, blockOf(storedChildTypes(type), spread).columns, nulls);
    }
    default: {
      if (canBeWide(type) && values.some((value) => typeof value === "bigint")) {
        return flat(encodeWide(values as readonly (Exact | null)[], isInstant(type), nulls));
      }
      // A typed array takes null as 0 and booleans as 0 and 1.
      return numberColumn(new (arrayFor(type))(values as readonly number[]), nulls);
    }
  }
}

function collectionColumn(type: HiveType, values: readonly Value[], nulls: Uint8Array | null): Column {
  const types = childTypes(type);
  const lists = values as readonly (readonly Value[] | null)[];
  if (type.kind === "array" && type.element.kind === "double" && !lists.some((list) => list?.includes(null))) {
    return doubleListColumn(lists as readonly (readonly number[] | null)[], nulls);
  }
  const members = types.map((): Value[] => []);
  const offsets = new Int32Array(values.length + 1);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value instanceof Map) {
      for (const [key, item] of value as ReadonlyMap<Value, Value>) {
        members[0].push(key);
        members[1].push(item);
      }
    } else if (value !== null) {
      for (const item of value as readonly Value[]) members[0].push(item);
    }
    offsets[i + 1] = members[0].length;
  }
  const children = types.map((child, i) => columnOf(child, members[i]));
  return flat({ kind: "nested", length: values.length, nulls, offsets, children });
}

/** Partial percentiles and histograms are long lists of doubles, which would each be boxed in a list of any values. */
function doubleListColumn(lists: readonly (readonly number[] | null)[], nulls: Uint8Array | null): Column {
  const offsets = new Int32Array(lists.length + 1);
  lists.forEach((list, i) => (offsets[i + 1] = offsets[i] + (list?.length ?? 0)));
  const members = new Float64Array(offsets[lists.length]);
  lists.forEach((list, i) => members.set(list ?? [], offsets[i]));
  return flat({ kind: "nested", length: lists.length, nulls, offsets, children: [numberColumn(members)] });
}

/** A null row, or one that is too short, gives NULLs. */
export function blockOf(types: readonly HiveType[], rows: readonly (readonly Value[] | null)[]): Block {
  const valuesAt = (position: number): Value[] => rows.map((row) => row?.[position] ?? null);
  return { rows: rows.length, columns: types.map((type, position) => columnOf(type, valuesAt(position))) };
}

const ZEROS = new Uint8Array(BLOCK_ROWS);

/** One value, `rows` times over. */
export function constantColumn(type: HiveType, value: Value, rows: number): Column {
  return {
    vector: columnOf(type, [value]).vector,
    index: rows <= BLOCK_ROWS ? ZEROS.subarray(0, rows) : new Uint8Array(rows),
  };
}
