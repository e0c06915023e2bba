import { unzipSync, zipSync } from "fflate";
import readWorkbook, { type Sheet } from "read-excel-file/universal";
import type { Block } from "../columns/column.ts";
import { QueryError } from "../errors.ts";
import { TableRows } from "./csv/gather.ts";
import { HEAD_RECORDS, tableLayout } from "./csv/layout.ts";
import { FAMILIES, PLAIN_NUMBERS } from "./csv/readings.ts";
import { extent } from "./csv/records.ts";
import { joinRows, tableOf } from "./csv/table.ts";
import { READING_SHARE, type RawTable, type ReadRequest } from "./import/reader.ts";
import { checkSize, damaged, WHOLE_FILE_BYTES, wholeFile } from "./source.ts";
import { counted, listed, quoted } from "./wording.ts";

/** The library holds a place for every cell up to a sheet's last row and column. */
const MAX_CELLS = 25_000_000;
const BATCH_ROWS = 2048;
const SHOWN_DIGITS = 15;

/** A number as the spreadsheet shows it: 19.99 is saved as 19.989999999999998. */
function shownNumber(saved: string): string {
  return /^-?\d+$/.test(saved) ? saved : String(Number(Number(saved).toPrecision(SHOWN_DIGITS)));
}

function textOf(cell: unknown): string {
  if (!(cell instanceof Date)) return typeof cell === "string" ? cell : typeof cell === "boolean" ? String(cell) : "";
  // A time is saved as a fraction of a day, and so can fall just short. One with no date has the day before 1900.
  const printed = new Date(Math.round(cell.getTime() / 10) * 10).toJSON() ?? "#NUM!";
  return printed.replace("T", " ").replace(/^1899-12-30 |( 00:00:00)?\.000Z$|Z$/g, "");
}

/** Refuses a sheet that spans too many cells, and counts the cells that hold errors. */
function survey(xml: string): number {
  let [rows, columns, errors] = [0, 0, 0];
  for (const [tag, letters, row] of xml.matchAll(/<(?:\w+:)?c [^<>]*?\br="([A-Z]+)(\d+)"[^<>]*>/g)) {
    if (tag.endsWith("/>")) continue;
    let column = 0;
    for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64;
    rows = Math.max(rows, Number(row));
    columns = Math.max(columns, column);
    if (tag.includes('t="e"')) errors++;
  }
  if (rows * columns <= MAX_CELLS) return errors;
  throw new QueryError(
    `A sheet spans ${counted(rows, "row")} and ${counted(columns, "column")}. The most is ${counted(MAX_CELLS, "cell")}.`,
  );
}

async function sheetsOf(content: Blob): Promise<{ sheets: Sheet<string>[]; errors: number }> {
  const zip = new Uint8Array(await (await wholeFile(content, WHOLE_FILE_BYTES)).arrayBuffer());
  try {
    let size = 0;
    const parts = unzipSync(zip, {
      filter({ name, originalSize }): boolean {
        const isNeeded = /\.(xml|rels)$/.test(name);
        if (isNeeded) checkSize((size += originalSize), WHOLE_FILE_BYTES);
        return isNeeded;
      },
    });
    if (!parts["xl/workbook.xml"])
      throw new QueryError("This zip archive is not an xlsx workbook. Unpack it, or save it as xlsx.");
    const errors = Object.values(parts).reduce((sum, part) => sum + survey(new TextDecoder().decode(part)), 0);
    // Given packed parts, the library would start workers of its own to unpack them again.
    const stored = zipSync(parts, { level: 0 }).buffer as ArrayBuffer;
    return { sheets: await readWorkbook(stored, { trim: false, parseNumber: shownNumber }), errors };
  } catch (error) {
    throw damaged("xlsx", error);
  }
}

export async function read(request: ReadRequest): Promise<RawTable> {
  const { content, options, pace, enoughRows } = request;
  const { sheets, errors } = await sheetsOf(content);
  const names = sheets.map(({ sheet }) => sheet);
  const filled = sheets.filter(({ data }) => data.length > 0);
  const chosen = options.sheet === undefined ? filled[0] : sheets.find(({ sheet }) => sheet === options.sheet);
  if (!chosen && options.sheet !== undefined) {
    throw new QueryError(`The workbook has no sheet ${quoted(options.sheet)}. It has ${listed(names.map(quoted))}.`);
  }
  const records = chosen?.data.map((row) => row.map(textOf)) ?? [];
  const top = records.findIndex((record) => extent(record) > 0);
  if (!chosen || top < 0) throw new QueryError("The sheet is empty.");
  const margin = records[0].findIndex((_, column) => records.some((record) => record[column] !== ""));
  const body = records.slice(top).map((record) => record.slice(margin));

  const layout = tableLayout(body.slice(0, HEAD_RECORDS), options.header, { delimiter: ",", hasQuoting: true });
  const rows = new TableRows(layout);
  const blocks: Block[] = [];
  const end = Math.min(body.length, layout.skip + enoughRows);
  for (let start = layout.skip; start < end;) {
    const batch = body.slice(start, Math.min(end, start + BATCH_ROWS, start + rows.room));
    rows.addRecords({ records: batch, lines: batch.map((_, at) => top + start + at + 1) });
    start += batch.length;
    const block = rows.takeBlock(start === end);
    if (block) blocks.push(pace.holdBlock(block));
    pace.fraction = (start / body.length) * READING_SHARE;
    await pace.breathe();
  }
  const gathered = joinRows(layout, [{ blocks, found: rows.findings(), lineShift: 0 }], end === body.length);
  const table = await tableOf(gathered, request, "row");
  // A number cell has a decimal point wherever it was saved, whatever the text cells beside it suggest.
  for (const draft of table.drafts) draft.families = [PLAIN_NUMBERS, ...FAMILIES];
  const others = filled.filter((sheet) => sheet !== chosen).map(({ sheet }) => quoted(sheet));
  const notes = [
    options.sheet === undefined &&
      others.length > 0 &&
      `Read the sheet ${quoted(chosen.sheet)}, and not ${listed(others)}.`,
    errors > 0 && `The workbook has ${counted(errors, "cell")} with an error such as #N/A. Those are read as NULL.`,
  ].filter((note) => note !== false);
  return { ...table, sheets: names, notes: [...notes, ...table.notes] };
}
