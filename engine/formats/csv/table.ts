import { type Block, type Column, totalRows } from "../../columns/column.ts";
import type { PlacedChunk } from "../chunks/read.ts";
import { draftOf, type Gathered, type GatheredColumn } from "../import/guesses.ts";
import { LineMap } from "../import/line-map.ts";
import type { RawTable, ReadRequest } from "../import/reader.ts";
import { columnNames, type Naming } from "../infer/names.ts";
import { counted } from "../wording.ts";
import type { RowFindings } from "./gather.ts";
import type { Layout } from "./layout.ts";
import { FAMILIES } from "../infer/readings.ts";
import { isBlank } from "./records.ts";
import { mayEndInTotal, settleTotalRow } from "./total-row.ts";

export interface GatheredRows extends Gathered<number> {
  readonly layout: Layout;
  readonly blocks: Block[];
  readonly lines: LineMap;
  readonly notes: readonly string[];
}

/** Puts a file's chunks together. Unless they are the whole file, their last row is not its last. */
export function joinRows(
  layout: Layout,
  chunks: readonly Omit<PlacedChunk<RowFindings>, "lineCount">[],
  isWhole: boolean,
): GatheredRows {
  let [emptyRows, repeatedHeaders] = [0, 0];
  for (const { found } of chunks) {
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
  return { layout, blocks, columns, lines: LineMap.across(chunks), notes, isWhole, needsText };
}

/** The columns that have a title or a value, by their places in the file. */
function namedColumns({ layout, columns }: GatheredRows): Naming & { kept: [number, GatheredColumn][] } {
  const hasValues = ({ vector }: Column): boolean => vector.kind !== "text" || vector.bytes.length > 0;
  const kept = [...columns].filter(
    ([at, { pieces }]) => layout.isHiveText || !isBlank(layout.header[at]) || pieces.some(hasValues),
  );
  return { kept, ...columnNames(kept.map(([at]) => layout.header[at])) };
}

export function placesByName(rows: GatheredRows): Map<string, number> {
  const { kept, names } = namedColumns(rows);
  return new Map(kept.map(([place], at) => [names[at], place]));
}

/** Names the columns, and settles a last row of totals. */
export async function tableOf(rows: GatheredRows, { options, pace }: ReadRequest, unit = "line"): Promise<RawTable> {
  const { blocks, layout, lines } = rows;
  const placeOf = (row: number): string => `${unit} ${lines.lineOf(row)}`;
  const total = rows.needsText
    ? await settleTotalRow(blocks, placeOf(totalRows(blocks) - 1), options.totalRow, pace)
    : {};

  for (const [at, { pieces }] of rows.columns) pieces.splice(0, Infinity, ...blocks.map((block) => block.columns[at]));
  const { kept, ...naming } = namedColumns(rows);
  const dropped = layout.header.length - kept.length;
  return {
    drafts: kept.map(([, column], at) => draftOf(naming.names[at], column)),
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
