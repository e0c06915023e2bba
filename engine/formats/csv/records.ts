import Papa from "papaparse";
import { QueryError } from "../../errors.ts";
import { MAX_LINE_BYTES } from "../lines.ts";
import { countLineFeeds } from "./text.ts";

export type CsvRecord = readonly string[];

export interface RecordBatch {
  readonly records: readonly CsvRecord[];
  /** The line on which each starts; a quoted cell may span several. */
  readonly lines: readonly number[];
}

export interface Dialect {
  readonly delimiter: string;
  /** Without quoting, a quote is a character like any other. */
  readonly hasQuoting: boolean;
}

/** The part of Papa's result that is used, so that the package's types need none of Papa's. */
interface Parsed {
  readonly data: string[][];
  readonly errors: readonly { readonly index?: number }[];
  readonly meta: { readonly cursor: number };
}

/** The records that end within the text. `meta.cursor` is where the unfinished one starts. */
export function parseRecords(text: string, { delimiter, hasQuoting }: Dialect): Parsed {
  // The fast mode ignores quotes, and despite its name is the slower one.
  const parser = new Papa.Parser({ delimiter, newline: "\n", fastMode: !hasQuoting });
  return parser.parse(text, 0, true) as Parsed;
}

export function isBlank(cell: string): boolean {
  return cell.trim() === "";
}

/** The record's length, less its trailing empty cells. */
export function extent(record: CsvRecord): number {
  return record.findLastIndex((cell) => !isBlank(cell)) + 1;
}

export class RaggedError extends QueryError {}

export class QuoteError extends QueryError {
  constructor(problem: string) {
    super(`${problem} A quote inside a quoted cell is written twice ("").`);
  }
}

/** Cuts passages of whole lines into records, which may run on from one passage to the next. */
export class RecordParser {
  readonly #dialect: Dialect;
  #unfinished = "";
  #unfinishedLine = 1;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  get isInRecord(): boolean {
    return this.#unfinished !== "";
  }

  parse(passage: string, firstLine: number): RecordBatch {
    const text = this.#unfinished + passage;
    let line = this.isInRecord ? this.#unfinishedLine : firstLine;
    const { data: records, errors, meta } = parseRecords(text, this.#dialect);
    if (errors.length > 0) {
      line += countLineFeeds(text.slice(0, errors[0].index));
      throw new QuoteError(`A quote that opens on line ${line} does not close at the end of its cell.`);
    }
    const spansLines = countLineFeeds(text) !== records.length;
    const lines = records.map((record) => {
      const start = line;
      line += spansLines ? 1 + countLineFeeds(record.join("")) : 1;
      return start;
    });
    this.#unfinished = this.#dialect.hasQuoting ? text.slice(meta.cursor) : "";
    this.#unfinishedLine = line;
    if (this.#unfinished.length > MAX_LINE_BYTES) this.end();
    return { records, lines };
  }

  end(): void {
    if (this.isInRecord)
      throw new QuoteError(`The row on line ${this.#unfinishedLine} opens a quote that is never closed.`);
  }
}
