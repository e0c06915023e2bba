import type { Block, TextVector } from "../../columns/column.ts";
import type { PlacedChunk } from "../chunks/read.ts";
import { draftOf, type Gathered } from "../import/guesses.ts";
import { LineMap } from "../import/line-map.ts";
import type { RawTable, ReadRequest } from "../import/reader.ts";
import { counted } from "../wording.ts";
import type { RowFindings } from "./gather.ts";
import type { Layout } from "./layout.ts";
import { columnNames } from "./names.ts";
import { FAMILIES } from "./readings.ts";
import { isBlank } from "./records.ts";
import { mayEndInTotal, settleTotalRow } from "./total-row.ts";

export interface GatheredRows extends Gathered<number> {
  readonly layout: Layout;
  readonly blocks: Block[];
  readonly lines: LineMap;
  readonly count: number;
  readonly notes: readonly string[];
}

/** Puts a file's chunks together. Unless they are the whole file, their last row is not its last. */
export function joinRows(
  layout: Layout,
  chunks: readonly Omit<PlacedChunk<RowFindings>, "lineCount">[],
  isWhole: boolean,
): GatheredRows {
  const lines = new LineMap();
  let [count, emptyRows, repeatedHeaders] = [0, 0, 0];
  for (const { blocks, found, lineShift } of chunks) {
    lines.append(found.lineSteps, count, lineShift);
    for (const { rows } of blocks) count += rows;
    emptyRows += found.emptyRows;
    repeatedHeaders += found.repeatedHeaders;
  }
  const blocks = chunks.flatMap((chunk) => chunk.blocks);
  const columns = new Map(
    layout.header.map((_, at) => {
      const outcomes = chunks.flatMap(({ found }) => found.outcomes[at] ?? []);
      return [at, { pieces: blocks.map((block) => block.columns[at]), families: FAMILIES, outcomes }];
    }),
  );
  const notes = [
    emptyRows > 0 && `Skipped ${counted(emptyRows, "empty row")}.`,
    repeatedHeaders > 0 && `Skipped ${counted(repeatedHeaders, "repeat")} of the header.`,
  ].filter((note) => note !== false);
  const needsText = isWhole && !layout.isHiveText && mayEndInTotal(blocks);
  return { layout, blocks, columns, lines, count, notes, isWhole, needsText };
}

/** Names the columns, and settles a last row of totals. */
export async function tableOf(rows: GatheredRows, { options, pace }: ReadRequest, unit = "line"): Promise<RawTable> {
  const { blocks, layout, lines } = rows;
  const placeOf = (row: number): string => `${unit} ${lines.lineOf(row)}`;
  const total = rows.needsText ? await settleTotalRow(blocks, placeOf(rows.count - 1), options.totalRow, pace) : {};

  const kept = Array.from(rows.columns, ([at, column]) => {
    column.pieces.splice(0, Infinity, ...blocks.map((block) => block.columns[at]));
    return { title: layout.header[at], column };
  }).filter(
    ({ title, column: { pieces, typed } }) =>
      layout.isHiveText ||
      !isBlank(title) ||
      typed ||
      pieces.some(({ vector }) => (vector as TextVector).bytes.length > 0),
  );
  const dropped = layout.header.length - kept.length;
  const naming = columnNames(kept.map(({ title }) => title));
  return {
    drafts: kept.map(({ column }, at) => draftOf(naming.names[at], column)),
    // Only the drafts hold the text from here on, so each column's is freed as soon as it has its type.
    rowCounts: blocks.splice(0).map((block) => block.rows),
    notes: [
      ...layout.notes,
      ...rows.notes,
      ...(total.note ? [total.note] : []),
      ...(dropped > 0 ? [`Left out ${counted(dropped, "empty column")} with no name.`] : []),
      ...naming.notes,
    ],
    placeOf,
    delimiter: layout.delimiter,
    question: total.question,
  };
}
