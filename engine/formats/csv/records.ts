import Papa from "papaparse";
import { QueryError } from "../../errors.ts";
import { MAX_LINE_BYTES } from "../lines.ts";
import { countLineFeeds, type Passage } from "./text.ts";

export type CsvRecord = readonly string[];

export interface RecordBatch {
  readonly records: readonly CsvRecord[];
  readonly firstLine: number;
}

/** The records that end within the text. `meta.cursor` is where the unfinished one starts. */
export function parseRecords(text: string, delimiter: string): Papa.ParseResult<string[]> {
  // The fast mode splits each line twice, and is the slower one.
  const parser = new Papa.Parser({ delimiter, newline: "\n", fastMode: false });
  return parser.parse(text, 0, true) as Papa.ParseResult<string[]>;
}

export function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

/** The line on which a record starts; a quoted cell may span several. */
export function lineOf({ records, firstLine }: RecordBatch, position: number): number {
  return firstLine + position + countLineFeeds(records.slice(0, position).flat().join(""));
}

const QUOTING = 'A quote inside a quoted cell is written twice ("").';

export async function* recordsOf(passages: AsyncIterable<Passage>, delimiter: string): AsyncGenerator<RecordBatch> {
  let unfinished = "";
  let firstLine = 1;
  const openQuote = (): QueryError =>
    new QueryError(`The row on line ${firstLine} opens a quote that is never closed. ${QUOTING}`);

  for await (const passage of passages) {
    const text = unfinished + passage.text;
    const { data, errors, meta } = parseRecords(text, delimiter);
    if (errors.length > 0) {
      const line = firstLine + countLineFeeds(text.slice(0, errors[0].index));
      throw new QueryError(`A quote that opens on line ${line} does not close at the end of its cell. ${QUOTING}`);
    }
    yield { records: data, firstLine };
    firstLine += countLineFeeds(unfinished) + passage.lines;
    unfinished = text.slice(meta.cursor);
    firstLine -= countLineFeeds(unfinished);
    if (unfinished.length > MAX_LINE_BYTES) throw openQuote();
  }
  if (unfinished !== "") throw openQuote();
}
