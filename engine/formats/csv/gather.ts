import { type Block, BLOCK_ROWS } from "../../columns/column.ts";
import { QueryError } from "../../errors.ts";
import { STRING } from "../../types/hive-type.ts";
import type { Cells } from "../cells/cells.ts";
import { TextBuilder } from "../cells/text-builder.ts";
import { LineMap } from "../import/line-map.ts";
import { MAX_BLOCK_TEXT, type Pace } from "../pace.ts";
import { counted, quoted } from "../wording.ts";
import { extent, type Layout } from "./layout.ts";
import { type CsvRecord, isBlank, type RecordBatch } from "./records.ts";

function ragged(record: CsvRecord, line: number, { header, delimiter, hasQuoting }: Layout): QueryError {
  const advice =
    record.length < header.length
      ? "Add the missing cells, even if they are empty, or remove the line."
      : hasQuoting
        ? `Put quotes around a cell that holds ${quoted(delimiter)}.`
        : `No cell may hold ${quoted(delimiter)}.`;
  return new QueryError(
    `Line ${line} has ${counted(record.length, "cell")} where the table has ${counted(header.length, "column")}: ` +
      `${quoted(record.join(delimiter))}. ${advice}`,
  );
}

/** Holds every cell as text, so that nothing is lost before the last row has had its say on the types. */
export class TextRows {
  readonly blocks: Block[] = [];
  readonly lines = new LineMap();
  readonly layout: Layout;
  count = 0;
  readonly #pace: Pace;
  readonly #builders: readonly TextBuilder[];
  #toSkip: number;
  #blockRows = 0;
  #emptyRows = 0;
  #repeatedHeaders = 0;

  constructor(layout: Layout, pace: Pace) {
    this.layout = layout;
    this.#pace = pace;
    this.#builders = layout.header.map(() => new TextBuilder());
    this.#toSkip = layout.skip;
  }

  get isPastHeader(): boolean {
    return this.#toSkip <= 0;
  }

  async addRecords({ records, lines }: RecordBatch): Promise<void> {
    const { header, isHiveText } = this.layout;
    const required = extent(header) || header.length;
    for (let position = Math.max(0, this.#toSkip); position < records.length; position++) {
      const record = records[position];
      if (record.every(isBlank) && !(isHiveText && record.length === header.length)) this.#emptyRows++;
      else if (record.length < required || (record.length > header.length && extent(record) > header.length)) {
        throw ragged(record, lines[position], this.layout);
      } else if (!isHiveText && required > 1 && header.every((title, at) => title === record[at])) {
        this.#repeatedHeaders++;
      } else {
        this.#addRecord(record, lines[position]);
        if (this.#blockRows === BLOCK_ROWS) await this.#endBlock();
      }
    }
    this.#toSkip -= records.length;
    await this.#limitText();
  }

  /** Adds one row for each line, from a list of cells for each column. Gives true only if they are all ASCII. */
  async addCells(fields: readonly Cells[], firstLine: number): Promise<boolean> {
    const { count } = fields[0];
    let isAscii = true;
    this.lines.add(this.count, firstLine);
    for (let from = 0; from < count;) {
      const to = Math.min(count, from + BLOCK_ROWS - this.#blockRows);
      for (const [at, { bytes, starts, ends }] of fields.entries()) {
        const cells = { bytes, starts: starts.subarray(from, to), ends: ends.subarray(from, to), count: to - from };
        if (!this.#builders[at].pushCells(cells)) isAscii = false;
      }
      this.#blockRows += to - from;
      from = to;
      if (this.#blockRows === BLOCK_ROWS) await this.#endBlock();
    }
    this.count += count;
    await this.#limitText();
    return isAscii;
  }

  /** Stores the last rows, and tells of those that were skipped. */
  async finish(): Promise<string[]> {
    if (this.#blockRows > 0) await this.#endBlock();
    return [
      this.#emptyRows > 0 && `Skipped ${counted(this.#emptyRows, "empty row")}.`,
      this.#repeatedHeaders > 0 && `Skipped ${counted(this.#repeatedHeaders, "repeat")} of the header.`,
    ].filter((note) => note !== false);
  }

  #addRecord(record: CsvRecord, line: number): void {
    const { isPadded, isHiveText } = this.layout;
    const builders = this.#builders;
    const nullText = isHiveText ? "\\N" : "";
    for (let position = 0; position < builders.length; position++) {
      const cell = position < record.length ? record[position] : nullText;
      const text = isPadded ? cell.trim() : cell;
      if (text === nullText) builders[position].pushNull();
      else builders[position].pushText(text);
    }
    this.lines.add(this.count++, line);
    this.#blockRows++;
  }

  async #limitText(): Promise<void> {
    const bytes = this.#builders.reduce((sum, { size }) => sum + size + this.#blockRows * 4, 0);
    if (bytes > MAX_BLOCK_TEXT) await this.#endBlock();
  }

  async #endBlock(): Promise<void> {
    const columns = this.#builders.map((builder) => builder.finish());
    this.blocks.push(
      await this.#pace.store(
        columns.map(() => STRING),
        columns,
        this.#blockRows,
      ),
    );
    this.#blockRows = 0;
  }
}
