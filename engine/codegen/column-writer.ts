import { allocate } from "../columns/arena.ts";
import { arrayFor, canBeWide, columnOf, isStoredAsText } from "../columns/build.ts";
import { type Column, flat, type NumberArray, numberColumn } from "../columns/column.ts";
import { encodeWide } from "../columns/wide.ts";
import { type Code, isSmall, NEVER, valueOrNull } from "../functions/template.ts";
import type { Exact } from "../types/exact.ts";
import { type HiveType, isComplex, isInstant } from "../types/hive-type.ts";
import type { Value } from "../types/value.ts";
import type { Loop } from "./loop.ts";

/** Ends a loop by storing `code` for each row, runs it, and gives the column. */
export function collectColumn(loop: Loop, type: HiveType, code: Code, rows: number): Column {
  if (isStoredAsText(type) || isComplex(type)) {
    const values: Value[] = [];
    loop.line(`${loop.bind(values, "results")}.push(${valueOrNull(code)});`);
    loop.run(rows);
    return columnOf(type, values);
  }

  const values = allocate<NumberArray>(arrayFor(type), rows);
  const nulls = code.isNull === NEVER ? null : allocate(Uint8Array, rows);
  const wides: Exact[] = [];
  if (nulls) loop.line(`if (${code.isNull}) { ${loop.bind(nulls, "nulls")}[row] = 1; count++; continue; }`);
  const value = loop.define(type.kind === "boolean" ? `+${code.value}` : code.value, "result");
  if (canBeWide(type) && !isSmall(code)) {
    loop.line(`if (typeof ${value} === "bigint") { ${loop.bind(wides, "wides")}.push(row, ${value}); continue; }`);
  }
  loop.line(`${loop.bind(values, "results")}[row] = ${value};`);
  const foundNulls = loop.run(rows) > 0 ? nulls : null;
  if (wides.length === 0) return numberColumn(values, foundNulls);

  const mixed: Exact[] = Array.from(values);
  for (let i = 0; i < wides.length; i += 2) mixed[wides[i] as number] = wides[i + 1];
  return flat(encodeWide(mixed, isInstant(type), foundNulls));
}
