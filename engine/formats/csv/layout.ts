import { QueryError } from "../../errors.ts";
import { checkWidth } from "../import/reader.ts";
import { counted, quoted } from "../wording.ts";
import { plainDate } from "../infer/date-spellings.ts";
import { plainNumber } from "../infer/number-spellings.ts";
import { type CsvRecord, type Dialect, extent, isBlank, parseRecords, QuoteError, RecordParser } from "./records.ts";
import { countLineFeeds } from "./text.ts";
import { isUnitsRow } from "./units-row.ts";

/** Where the table stands in a file, and how its cells are separated. */
export interface Layout extends Dialect {
  /** The lines, or rows of a sheet, before the first row of data: titles, the header and its units. */
  readonly skip: number;
  /** A cell for each column. They are all empty if the file has no header. */
  readonly header: CsvRecord;
  /** Whether cells were padded with spaces to be easier on the eye. */
  readonly isPadded: boolean;
  /** Whether NULL is `\N`, so that an empty cell is a value, and no row or column is left out. */
  readonly isHiveText?: boolean;
  readonly notes: readonly string[];
}

export const HEAD_RECORDS = 200;

/** In order of preference. With its space, a delimiter can come before a quoted cell. */
const DELIMITERS = new Map([
  ["\t", "tabs"],
  [";", "semicolons"],
  [",", "commas"],
  ["|", "vertical bars"],
  ["\x01", "Ctrl-A"],
  [", ", "commas"],
  ["; ", "semicolons"],
]);

const NOT_CSV: readonly (readonly [RegExp, string])[] = [
  [/^\s*(\{\s*["}]|\[\s*[[{"\]])/, "This is JSON, not CSV. Import it as JSON."],
  [/^\s*<([?!]|\w+[^\n]*>)/, "This is HTML or XML, not CSV. Save its table as CSV."],
];

function filled(record: CsvRecord): number {
  return record.filter((cell) => !isBlank(cell)).length;
}

/** The records of the most common length; in a tie, of the greater one. */
function typical(records: readonly CsvRecord[]): CsvRecord[] {
  const byLength = new Map<number, CsvRecord[]>();
  for (const record of records) {
    if (filled(record) > 0) byLength.set(record.length, [...(byLength.get(record.length) ?? []), record]);
  }
  return [...byLength.values()].toSorted((a, b) => b.length - a.length || b[0].length - a[0].length)[0] ?? [];
}

/** The delimiter that cuts the most records to one length. */
function delimiterOf(head: string): string {
  const scored = [...DELIMITERS.keys()].map((delimiter) => {
    const records = typical(parseRecords(head, { delimiter, hasQuoting: true }).data.slice(0, HEAD_RECORDS));
    const width = records[0]?.length ?? 0;
    return { delimiter, width, score: width > 1 ? records.length : 0 };
  });
  const [best] = scored.toSorted((a, b) => b.score - a.score || b.width - a.width);
  return best.score > 0 ? best.delimiter : ",";
}

export function kindOf(cell = ""): "empty" | "number" | "date" | "text" {
  const text = cell.trim();
  if (text === "") return "empty";
  if (plainDate(text, "day") ?? plainDate(text, "month")) return "date";
  return /^\d+$/.test(text) || (plainNumber(text, ".") ?? plainNumber(text, ",")) ? "number" : "text";
}

/** Whether a record holds numbers or dates just as those below it do. Years make good names, so they do not count. */
function looksLikeData(record: CsvRecord, below: readonly CsvRecord[]): boolean {
  const kinds = record.map((cell) => kindOf(cell));
  if (!kinds.some((kind, at) => kind === "date" || (kind === "number" && !/^(19|20)\d\d$/.test(record[at])))) {
    return false;
  }
  return kinds.every((kind, at) => {
    const others = below.map((other) => kindOf(other[at])).filter((other) => other !== "empty");
    return kind === "empty" || others.length === 0 || others.includes(kind);
  });
}

/** Whether most of a column's cells are numbers or dates. */
function holdsMeasures(records: readonly CsvRecord[], column: number): boolean {
  const kinds = records.map((record) => kindOf(record[column])).filter((kind) => kind !== "empty");
  return kinds.filter((kind) => kind === "text").length * 2 < kinds.length;
}

/** The first record that is as wide as the table, and whether it is a header. */
function tableStart(records: readonly CsvRecord[], hasHeader?: boolean): { start: number; hasHeader: boolean } {
  const rows = typical(records);
  const width = Math.max(...rows.map(extent));
  const most = Math.max(...rows.map(filled));
  // With no header to mark the table's start, a row that is wide enough is data, however empty.
  if (hasHeader === false)
    return { start: records.findIndex((record) => record.length >= width && filled(record) > 0), hasHeader };
  // A title starts in the first cell and fills few. A header's first cell is empty above a data frame's index.
  const isFull = (record: CsvRecord): boolean =>
    filled(record) * 2 > most - Number(isBlank(record[0]) && extent(record) > 0);
  let start = records.findIndex((record) => record.length >= width && isFull(record));
  // A title is one line, or set apart. Several full lines that run into the table are a part of it, with fewer cells.
  const runStart = records.slice(0, start).findLastIndex((record) => !isFull(record)) + 1;
  if (start - runStart > 1) start = runStart;
  if (hasHeader || !looksLikeData(records[start], records.slice(start + 1, start + 20)))
    return { start, hasHeader: true };
  // Text right above the data is its header, however badly it fits.
  const above = records.slice(0, start).findLastIndex((record) => filled(record) > 0);
  return above < 0 ? { start, hasHeader: false } : { start: above, hasHeader: true };
}

/** Reads the layout from a file's first lines. `header` and `given` settle what would otherwise be worked out. */
export function layoutOf(head: string, header?: boolean, given?: Dialect): Layout {
  const refusal = NOT_CSV.find(([start]) => start.test(head.slice(0, 1000)));
  if (refusal) throw new QueryError(refusal[1]);
  const hint = /^"?sep=(.)"?[,;\t]*\n/i.exec(head);
  const delimiter = hint?.[1] ?? given?.delimiter ?? delimiterOf(head);
  const dialect = { delimiter, hasQuoting: given?.hasQuoting ?? true };
  const { data, errors, meta } = parseRecords(head.slice(hint?.[0].length), dialect);
  const records = data.slice(0, HEAD_RECORDS);
  if (records.every((record) => filled(record) === 0)) {
    const isQuoteOpen = errors.length > 0 || head.includes('"', meta.cursor);
    throw isQuoteOpen
      ? new QuoteError("The first row opens a quote that is never closed.")
      : new QueryError("The file is empty.");
  }
  const { skip, notes, ...layout } = tableLayout(records, header, dialect);
  const isExpected = delimiter.trim() === (given?.delimiter.trim() ?? ",");
  const separation = isExpected ? [] : [`Cells are separated by ${DELIMITERS.get(delimiter) ?? quoted(delimiter)}.`];
  const skipped = skip + countLineFeeds(records.slice(0, skip).flat().join("")) + (hint ? 1 : 0);
  // A stray quote in a title could swallow rows.
  if (errors.length > 0) new RecordParser(dialect).parse(`${head.split("\n", skipped).join("\n")}\n`, 1);
  return { ...layout, skip: skipped, notes: [...separation, ...notes] };
}

/** Finds the table among a file's first records, of which at least one is not empty. */
export function tableLayout(records: readonly CsvRecord[], isHeaded: boolean | undefined, dialect: Dialect): Layout {
  const { delimiter } = dialect;
  const { start, hasHeader } = tableStart(records, isHeaded);
  const first = records[start];
  checkWidth(first.length);
  const later = first.slice(1, extent(first));
  const isPadded = later.length > 0 && later.every((cell) => cell.startsWith(" "));
  const titles = records.slice(0, start).filter((record) => filled(record) > 0);
  const [second = [], ...rest] = records.slice(start + 1);
  const hasUnits = hasHeader && isUnitsRow(second, (column) => holdsMeasures(rest, column));
  const notes = [
    titles.length > 0 &&
      `Skipped ${counted(titles.length, "line")} above the header, starting with ${quoted(titles[0].slice(0, extent(titles[0])).join(delimiter))}.`,
    hasUnits && `Skipped the units below the header: ${quoted(second.join(delimiter))}.`,
    !hasHeader &&
      isHeaded === undefined &&
      "The first row looks like data and not like a header, so the columns are named col1, col2 and so on.",
    isPadded && "The header has spaces after its delimiters, so spaces around every cell were removed.",
  ].filter((note) => note !== false);
  const header = hasHeader ? first : first.map(() => "");
  return { ...dialect, skip: start + Number(hasHeader) + Number(hasUnits), header, isPadded, notes };
}
