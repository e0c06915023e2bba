import type { Block } from "../../columns/column.ts";
import { QueryError } from "../../errors.ts";
import { TableRows } from "../csv/gather.ts";
import { HEAD_RECORDS, tableLayout } from "../csv/layout.ts";
import { FAMILIES, PLAIN_NUMBERS } from "../infer/readings.ts";
import { extent } from "../csv/records.ts";
import { joinRows, tableOf } from "../csv/table.ts";
import { READING_SHARE, type RawTable, type ReadRequest } from "../import/reader.ts";
import { damaged, WHOLE_FILE_BYTES, wholeFile } from "../source.ts";
import { counted, listed, quoted } from "../wording.ts";
import { checkSpan, Workbook } from "./workbook.ts";

const BATCH_ROWS = 2048;

function textOf(cell: unknown): string {
  if (typeof cell === "string" || typeof cell === "number" || typeof cell === "boolean") return String(cell);
  if (!(cell instanceof Date)) return "";
  // A time is saved as a fraction of a day, and so can fall just short. One with no date has the day before 1900.
  const printed = new Date(Math.round(cell.getTime() / 10) * 10).toJSON() ?? "#NUM!";
  return printed.replace("T", " ").replace(/^1899-12-30 |( 00:00:00)?\.000Z$|Z$/g, "");
}

interface SheetText {
  /** From the sheet's first row and column. */
  readonly records: readonly string[][];
  /** The columns in which some number cell has a fraction. */
  readonly fractional: ReadonlySet<number>;
  readonly isWhole: boolean;
  readonly names: readonly string[];
  readonly notes: readonly string[];
}

async function sheetText({ content, options, pace, enoughRows }: ReadRequest): Promise<SheetText> {
  const zip = new Uint8Array(await (await wholeFile(content, WHOLE_FILE_BYTES)).arrayBuffer());
  const workbook = await Workbook.open(zip, pace);
  const sheets = await workbook.sheets();
  const names = sheets.map(({ name }) => name);
  const chosen =
    options.sheet === undefined
      ? (sheets.find((sheet) => sheet.hasSeveralRows) ?? sheets.find((sheet) => sheet.isFilled))
      : sheets.find(({ name }) => name === options.sheet);
  if (!chosen && options.sheet !== undefined) {
    throw new QueryError(`The workbook has no sheet ${quoted(options.sheet)}. It has ${listed(names.map(quoted))}.`);
  }
  if (!chosen) throw new QueryError("The sheet is empty.");
  const records: string[][] = [];
  const fractional = new Set<number>();
  let [errors, width, filled, isWhole] = [0, 0, 0, true];
  for await (const slice of workbook.slices(chosen)) {
    for (const row of slice.rows.slice(records.length)) {
      records.push(row.map(textOf));
      for (let at = 0; at < row.length; at++) if (typeof row[at] === "number") fractional.add(at);
      if (row.some((cell) => cell !== null)) filled++;
    }
    errors += slice.errors;
    checkSpan(records.length, (width = Math.max(width, records.at(-1)?.length ?? 0)));
    pace.fraction = slice.fraction * READING_SHARE;
    await pace.breathe();
    if (filled > enoughRows + HEAD_RECORDS) {
      isWhole = false;
      break;
    }
  }
  for (const record of records) while (record.length < width) record.push("");
  const others = sheets.filter((sheet) => sheet.isFilled && sheet !== chosen).map(({ name }) => quoted(name));
  const notes = [
    options.sheet === undefined &&
      others.length > 0 &&
      `Read the sheet ${quoted(chosen.name)}, and not ${listed(others)}.`,
    errors > 0 && `The sheet has ${counted(errors, "cell")} with an error such as #N/A. Those are read as NULL.`,
  ].filter((note) => note !== false);
  return { records, fractional, isWhole, names, notes };
}

export async function read(request: ReadRequest): Promise<RawTable> {
  const { options, pace } = request;
  const { records, fractional, isWhole, names, notes } = await sheetText(request).catch(async (error: unknown) => {
    // A cancel is no fault of the file's.
    await pace.breathe();
    throw damaged("xlsx", error);
  });
  const top = records.findIndex((record) => extent(record) > 0);
  if (top < 0) throw new QueryError("The sheet is empty.");
  const margin = records[0].findIndex((_, column) => records.some((record) => record[column] !== ""));
  const body = records.slice(top).map((record) => record.slice(margin));

  const layout = tableLayout(body.slice(0, HEAD_RECORDS), options.header, { delimiter: ",", hasQuoting: true });
  const rows = new TableRows(layout);
  const blocks: Block[] = [];
  for (let start = layout.skip; start < body.length;) {
    const batch = body.slice(start, start + Math.min(BATCH_ROWS, rows.room));
    rows.addRecords({ records: batch, lines: batch.map((_, at) => top + start + at + 1) });
    start += batch.length;
    const block = rows.takeBlock(start === body.length);
    if (block) blocks.push(pace.holdBlock(block));
    await pace.breathe();
  }
  const gathered = joinRows(layout, [{ blocks, found: rows.findings(), lineShift: 0 }], isWhole);
  // A number cell has a decimal point wherever it was saved, whatever the text cells beside it suggest.
  const columns = new Map(
    Array.from(gathered.columns, ([at, column]) => [
      at,
      fractional.has(at + margin) ? { ...column, families: [PLAIN_NUMBERS, ...FAMILIES] } : column,
    ]),
  );
  const table = await tableOf({ ...gathered, columns }, request, "row");
  return { ...table, sheets: names, notes: [...notes, ...table.notes] };
}
