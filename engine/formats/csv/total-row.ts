import { columnOf } from "../../columns/build.ts";
import type { Block } from "../../columns/column.ts";
import { rowsOf, valuesOf } from "../../columns/read.ts";
import { sliceBlock } from "../../columns/take.ts";
import { STRING } from "../../types/hive-type.ts";
import type { Value } from "../../types/value.ts";
import type { Pace } from "../pace.ts";
import { quoted } from "../wording.ts";
import { type DecimalMark, plainNumber } from "./number-spellings.ts";

const LABEL = /^\s*((grand )?totals?|sum|summe|gesamt|合计|总计)\s*:?\s*$/i;

function numberOf(cell: Value, mark: DecimalMark): number {
  return (typeof cell === "string" && Number(plainNumber(cell.trim(), mark))) || 0;
}

async function addsUp(blocks: readonly Block[], column: number, last: Value, pace: Pace): Promise<boolean> {
  for (const mark of [".", ","] as const) {
    const total = numberOf(last, mark);
    if (total === 0) continue;
    let above = -total;
    for (const { columns } of blocks) {
      for (const cell of valuesOf(STRING, columns[column])) above += numberOf(cell, mark);
      await pace.breathe();
    }
    if (Math.abs(above - total) <= Math.abs(total) * 1e-6) return true;
  }
  return false;
}

/** Removes a spreadsheet's closing row of totals, which would double every sum, if its numbers prove it to be one. */
export async function dropTotalRow(blocks: Block[], pace: Pace): Promise<string[]> {
  const block = blocks.at(-1);
  if (!block || (blocks.length === 1 && block.rows < 3)) return [];
  const types = block.columns.map(() => STRING);
  const [cells] = rowsOf(types, sliceBlock(block, block.rows - 1, block.rows));
  const label = cells.find((cell) => cell !== null);
  if (typeof label !== "string" || !LABEL.test(label)) return [];
  for (const [column, cell] of cells.entries()) {
    if (!(await addsUp(blocks, column, cell, pace))) continue;
    blocks.pop();
    for (const piece of block.columns) pace.release(piece);
    const rest = block.columns.map((piece) => columnOf(STRING, valuesOf(STRING, piece).slice(0, -1)));
    if (block.rows > 1) blocks.push(await pace.store(types, rest, block.rows - 1));
    return [`Skipped the last row, ${quoted(label)}, which holds the sums of the rows above.`];
  }
  return [`The last row, ${quoted(label)}, was kept: its numbers are not the sums of the rows above.`];
}
