import { getOrMake, memoize } from "../../base/memo.ts";
import { bracketed, type Code, type Members, NEVER } from "../../functions/template.ts";
import { ByteSpan } from "../../values/columns/byte-span.ts";
import { type Column, flat, type NestedVector, type NumberVector, type Vector } from "../../values/columns/column.ts";
import { type Reader, readerOf, valuesOf } from "../../values/columns/read.ts";
import { isDictionary } from "../../values/columns/take.ts";
import { decodeText } from "../../values/columns/text.ts";
import { readWide } from "../../values/columns/wide.ts";
import { childTypes, type HiveType, isFloating } from "../../values/types/hive-type.ts";
import type { Value } from "../../values/types/value.ts";
import type { Loop } from "./loop.ts";

function limitOf(type: HiveType, { values, bounds }: NumberVector): number {
  if (isFloating(type)) return Infinity;
  if (bounds) return Math.max(-bounds.min, bounds.max);
  const declared = type.kind === "decimal" ? 10 ** type.precision - 1 : type.kind === "int" ? 2 ** 31 : Infinity;
  const held = values instanceof Uint8Array ? 255 : 2 ** (values.BYTES_PER_ELEMENT * 8 - 1);
  return Math.min(declared, held, Number.MAX_SAFE_INTEGER);
}

/** Where row `row` of a column stands in its vector. */
export function positionIn(loop: Loop, { index }: Pick<Column, "index">, row: string): string {
  if (index === null) return row;
  const position = `${loop.bind(index, "index")}[${row}]`;
  return loop.once(position, () => loop.define(position, "at"));
}

function nullsAt(loop: Loop, { nulls }: Vector, at: string): Pick<Code, "isNull" | "nullMark"> {
  const nullMark = nulls ? loop.define(`${loop.bind(nulls, "nulls")}[${at}]`, "nullMark") : undefined;
  return { nullMark, isNull: nullMark ? bracketed(`${nullMark} === 1`) : NEVER };
}

/** Writes the code that reads columns, and keeps the strings that it decodes for as long as it lives: one task. */
export class ColumnReader {
  readonly #values = new WeakMap<Vector, Value[]>();
  readonly #decoded = memoize(decodeText);
  readonly #readers = new WeakMap<Vector, Reader>();

  read(loop: Loop, type: HiveType, column: Column, row: string, asSpan: boolean): Code {
    const { vector, index } = column;
    const at = positionIn(loop, column, row);
    const { isNull, nullMark } = nullsAt(loop, vector, at);
    const code = (expression: string, limit = Infinity): Code => ({ value: loop.define(expression), isNull, limit });

    if (vector.kind === "number") {
      const value = `${loop.bind(vector.values, "values")}[${at}]`;
      return type.kind === "boolean" ? code(`${value} === 1`) : { ...code(value, limitOf(type, vector)), nullMark };
    }
    if (vector.kind === "wide") {
      const value = `${loop.bind(readWide, "readWide")}(${loop.bind(vector, "wide")}, ${at})`;
      if (vector.instant || vector.high) return code(value);
      // The value is made only where it is used, since that allocates.
      return {
        value: bracketed(value),
        isNull,
        limit: Infinity,
        asLong: () => `${loop.bind(vector.low, "longs")}[${at}]`,
      };
    }
    if (vector.kind === "text" && asSpan) {
      const offsets = loop.bind(vector.offsets, "offsets");
      return code(`${loop.bind(ByteSpan.over(vector.bytes), "text")}.at(${offsets}[${at}], ${offsets}[${at} + 1])`);
    }
    if (isDictionary(column)) {
      const values = getOrMake(this.#values, vector, () => valuesOf(type, flat(vector)));
      return code(`${loop.bind(values, "dictionary")}[${at}]`);
    }
    const readsMostOfIt = index === null || index.length * 16 > vector.length;
    if (vector.kind === "text" && readsMostOfIt) {
      const decoded = this.#decoded(vector);
      const offsets = loop.bind(decoded.offsets, "offsets");
      return code(`${loop.bind(decoded.text, "text")}.substring(${offsets}[${at}], ${offsets}[${at} + 1])`);
    }
    const reader = getOrMake(this.#readers, vector, () => readerOf(type, flat(vector)));
    return code(`${loop.bind(reader, "read")}(${at})`);
  }

  /** For a column of arrays or maps. */
  members(loop: Loop, type: HiveType, column: Column, row: string): Members {
    const { offsets, children } = column.vector as NestedVector;
    const at = positionIn(loop, column, row);
    const bounds = loop.bind(offsets, "offsets");
    return {
      isNull: nullsAt(loop, column.vector, at).isNull,
      start: loop.define(`${bounds}[${at}]`, "first"),
      end: loop.define(`${bounds}[${at} + 1]`, "last"),
      read: (side, position) => this.read(loop, childTypes(type)[side], children[side], position, true),
    };
  }
}
