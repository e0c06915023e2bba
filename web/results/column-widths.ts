import { max, sum } from "d3";
import type { ColumnInfo } from "../../engine/index.ts";
import { type Font, textWidth } from "../ui/measure-text.ts";
import type { Row } from "./use-cells.ts";

const CELL_FONT: Font = { size: 12.5, weight: 400, family: "--mono" };
const NAME_FONT: Font = { size: 12.5, weight: 600, family: "--sans" };
const TYPE_FONT: Font = { size: 11, weight: 400, family: "--sans" };
const PADDING = 22;
const WIDEST = 360;
const WIDEST_TYPE = 120;
/** A lone column is often a text to be read whole, such as a plan. */
const WIDEST_ALONE = 1600;

export function cellWidth(text: string): number {
  return Math.ceil(textWidth(text.slice(0, WIDEST_ALONE), CELL_FONT)) + PADDING;
}

/** Widths that suit the headers and the rows in hand, and are never less than those `before`. */
export function widenColumns(columns: readonly ColumnInfo[], rows: readonly Row[], before: number[] = []): number[] {
  return columns.map(({ name, type }, column) => {
    const header = Math.max(textWidth(name, NAME_FONT), Math.min(textWidth(type, TYPE_FONT), WIDEST_TYPE)) + PADDING;
    const cells = max(rows, (row) => cellWidth(row[column] ?? "NULL")) ?? 0;
    const wanted = Math.ceil(Math.max(header, cells, before[column] ?? 0));
    return Math.min(wanted, columns.length === 1 ? WIDEST_ALONE : WIDEST);
  });
}

/** Shares out any room to spare. */
export function fillWidth(widths: readonly number[], room: number): number[] {
  const extra = Math.max(Math.floor((room - sum(widths)) / widths.length), 0);
  return widths.map((width) => width + extra);
}
