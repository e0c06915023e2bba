import { columnOf } from "../../columns/build.ts";
import type { Block } from "../../columns/column.ts";
import { rowsOf, valuesOf } from "../../columns/read.ts";
import { sliceBlock } from "../../columns/take.ts";
import { decodeOne } from "../../columns/text.ts";
import { STRING } from "../../types/hive-type.ts";
import type { Value } from "../../types/value.ts";
import type { Question, ReadOptions } from "../import/options.ts";
import type { Pace } from "../pace.ts";
import { quoted } from "../wording.ts";
import { kindOf } from "./layout.ts";
import { type DecimalMark, plainNumber } from "../infer/number-spellings.ts";

const LABEL = /^\s*((grand )?totals?|sum|summe|gesamt|合计|总计)\s*:?\s*$/i;

/** Whether some text in the last row is a label such as Total. */
export function mayEndInTotal(blocks: readonly Block[]): boolean {
  const { rows = 0, columns = [] } = blocks.at(-1) ?? {};
  return columns.some(
    ({ vector, index }) => vector.kind === "text" && LABEL.test(decodeOne(vector, index?.[rows - 1] ?? rows - 1)),
  );
}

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

/** Whether the label stands under nothing but numbers or dates, where it cannot be a value like them. */
async function isOutOfPlace(blocks: readonly Block[], column: number, pace: Pace): Promise<boolean> {
  const kinds = { empty: 0, number: 0, date: 0, text: 0 };
  for (const { columns } of blocks) {
    for (const cell of valuesOf(STRING, columns[column])) {
      kinds[kindOf((cell as string | null) ?? "")]++;
      if (kinds.text > 1) return false;
    }
    await pace.breathe();
  }
  return kinds.number + kinds.date > 1;
}

/**
 * A spreadsheet's closing row of totals would double every sum. But Total is also a firm and a category, so unless the
 * user says so, the row goes only if it both holds a sum and cannot be data.
 */
export async function settleTotalRow(
  blocks: Block[],
  place: string,
  answer: ReadOptions["totalRow"],
  pace: Pace,
): Promise<{ note?: string; question?: Question }> {
  const block = blocks.at(-1);
  if (!block || answer === "keep") return {};
  const types = block.columns.map(() => STRING);
  const [cells] = rowsOf(types, sliceBlock(block, block.rows - 1, block.rows));
  const label = cells.find((cell) => cell !== null);
  if (typeof label !== "string" || !LABEL.test(label)) return {};
  const row = `${quoted(label)} on ${place}`;
  if (answer !== "drop") {
    let hasSum = false;
    for (const [column, cell] of cells.entries()) hasSum ||= await addsUp(blocks, column, cell, pace);
    if (!hasSum) return { note: `The last row, ${row}, was kept: its numbers are not the sums of the rows above.` };
    if (!(await isOutOfPlace(blocks, cells.indexOf(label), pace))) {
      return {
        question: { option: "totalRow", message: `The last row, ${row}, may be data or the sum of the rows above.` },
      };
    }
  }
  blocks.pop();
  for (const piece of block.columns) pace.release(piece);
  const rest = block.columns.map((piece) => columnOf(STRING, valuesOf(STRING, piece).slice(0, -1)));
  if (block.rows > 1) blocks.push(await pace.store(types, rest, block.rows - 1));
  return { note: `Skipped the last row, ${row}, which holds the sums of the rows above.` };
}
