import type { TextVector } from "../../columns/column.ts";
import { STRING } from "../../types/hive-type.ts";
import type { RawTable, ReadRequest } from "../import/reader.ts";
import { counted } from "../wording.ts";
import type { TextRows } from "./gather.ts";
import { columnNames } from "./names.ts";
import { FAMILIES } from "./readings.ts";
import { isBlank } from "./records.ts";
import { settleTotalRow } from "./total-row.ts";

/** Names the columns of rows of text. Unless they are the whole file, their last row is not its last. */
export async function tableOf(
  rows: TextRows,
  { options, pace }: ReadRequest,
  { isWhole, unit = "line" }: { isWhole: boolean; unit?: string },
): Promise<RawTable> {
  const { blocks, layout, lines } = rows;
  const placeOf = (row: number): string => `${unit} ${lines.lineOf(row)}`;
  const skipped = await rows.finish();
  const mayHaveTotal = isWhole && !layout.isHiveText;
  const total = mayHaveTotal ? await settleTotalRow(blocks, placeOf(rows.count - 1), options.totalRow, pace) : {};

  const kept = layout.header
    .map((title, position) => ({ title, pieces: blocks.map((block) => block.columns[position]) }))
    .filter(
      ({ title, pieces }) =>
        layout.isHiveText || !isBlank(title) || pieces.some(({ vector }) => (vector as TextVector).bytes.length > 0),
    );
  const dropped = layout.header.length - kept.length;
  const naming = columnNames(kept.map(({ title }) => title));
  return {
    drafts: kept.map(({ pieces }, at) => ({
      name: naming.names[at],
      type: STRING,
      pieces,
      families: FAMILIES,
      notes: [],
    })),
    // Only the drafts hold the text from here on, so each column's is freed as soon as it has its type.
    rowCounts: blocks.splice(0).map((block) => block.rows),
    notes: [
      ...layout.notes,
      ...skipped,
      ...(total.note ? [total.note] : []),
      ...(dropped > 0 ? [`Left out ${counted(dropped, "empty column")} with no name.`] : []),
      ...naming.notes,
    ],
    placeOf,
    delimiter: layout.delimiter,
    question: total.question,
  };
}
