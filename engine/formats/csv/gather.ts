import { type Block, BLOCK_ROWS } from "../../columns/column.ts";
import { QueryError } from "../../errors.ts";
import { STRING } from "../../types/hive-type.ts";
import { TextBuilder } from "../cells/text-builder.ts";
import { MAX_BLOCK_TEXT, type Pace } from "../pace.ts";
import { counted, quoted } from "../wording.ts";
import { extent, type Layout } from "./layout.ts";
import { type CsvRecord, isBlank, lineOf, type RecordBatch } from "./records.ts";

function ragged(record: CsvRecord, line: number, { header, delimiter }: Layout): QueryError {
  const advice =
    record.length > header.length
      ? `Put quotes around a cell that holds ${quoted(delimiter)}.`
      : "Add the missing cells, even if they are empty, or remove the line.";
  return new QueryError(
    `Line ${line} has ${counted(record.length, "cell")} where the table has ${counted(header.length, "column")}: ` +
      `${quoted(record.join(delimiter))}. ${advice}`,
  );
}

function addRow(builders: readonly TextBuilder[], record: CsvRecord, isPadded: boolean): void {
  for (let position = 0; position < builders.length; position++) {
    const cell = position < record.length ? record[position] : "";
    const text = isPadded ? cell.trim() : cell;
    if (text === "") builders[position].pushNull();
    else builders[position].pushText(text);
  }
}

/** Every cell as text, so that nothing is lost before the last row has had its say on the types. */
export async function gatherText(
  batches: AsyncIterable<RecordBatch>,
  layout: Layout,
  pace: Pace,
): Promise<{ blocks: Block[]; notes: string[] }> {
  const { header, isPadded } = layout;
  const required = extent(header) || header.length;
  const builders = header.map(() => new TextBuilder());
  const types = header.map(() => STRING);
  const blocks: Block[] = [];
  let [toSkip, rows, emptyRows, repeatedHeaders] = [layout.skip, 0, 0, 0];
  const endBlock = async (): Promise<void> => {
    const columns = builders.map((builder) => builder.finish());
    blocks.push(await pace.store(types, columns, rows));
    rows = 0;
  };

  for await (const batch of batches) {
    const { records } = batch;
    for (let position = Math.max(0, toSkip); position < records.length; position++) {
      const record = records[position];
      if (record.every(isBlank)) emptyRows++;
      else if (record.length < required || (record.length > header.length && extent(record) > header.length)) {
        throw ragged(record, lineOf(batch, position), layout);
      } else if (required > 1 && record[1] === header[1] && header.every((title, at) => title === record[at])) {
        repeatedHeaders++;
      } else {
        addRow(builders, record, isPadded);
        if (++rows === BLOCK_ROWS) await endBlock();
      }
    }
    toSkip -= records.length;
    if (builders.reduce((sum, { size }) => sum + size + rows * 4, 0) > MAX_BLOCK_TEXT) await endBlock();
    await pace.breathe();
  }
  if (rows > 0) await endBlock();
  const notes = [
    emptyRows > 0 && `Skipped ${counted(emptyRows, "empty row")}.`,
    repeatedHeaders > 0 && `Skipped ${counted(repeatedHeaders, "repeat")} of the header.`,
  ].filter((note) => note !== false);
  return { blocks, notes };
}
