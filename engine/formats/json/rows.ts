import { constantColumn } from "../../columns/build.ts";
import { BLOCK_ROWS, type Column } from "../../columns/column.ts";
import { QueryError } from "../../errors.ts";
import { STRING } from "../../types/hive-type.ts";
import { TextBuilder } from "../cells/text-builder.ts";
import { columnNames } from "../csv/names.ts";
import { BOOLEANS, DATES, type Family, PLAIN_NUMBERS } from "../csv/readings.ts";
import { type Draft, MAX_COLUMNS, type RawTable } from "../import/reader.ts";
import { MAX_BLOCK_TEXT, type Pace } from "../pace.ts";
import { counted, quoted } from "../wording.ts";
import { isObject, textOf } from "./parse.ts";
import { type Kind, kindOf, Shape, unite } from "./shape.ts";

/** JSON tells numbers from strings, so a string can only turn out to be a date. */
const FAMILIES_OF: Partial<Record<Kind, Family[]>> = { number: [PLAIN_NUMBERS], string: [DATES], boolean: [BOOLEANS] };

class JsonColumn {
  readonly pieces: Column[] = [];
  readonly #text = new TextBuilder();
  readonly #shape = new Shape();
  #kind: Kind = "null";
  #rows = 0;

  /** Gives the room that it took. */
  put(row: number, json: unknown): number {
    if (json === null) return 0;
    const kind = kindOf(json);
    this.#kind = unite(this.#kind, kind);
    if (kind === "array" || kind === "object") this.#shape.add(json);
    const text = textOf(json);
    this.#fillTo(row);
    this.#text.pushText(text);
    this.#rows++;
    return text.length;
  }

  endBlock(rows: number): Column {
    this.#fillTo(rows);
    this.#rows = 0;
    return this.#text.finish();
  }

  async draft(name: string): Promise<Draft> {
    const kind = this.#kind;
    return {
      name,
      type: STRING,
      pieces: this.pieces,
      families: FAMILIES_OF[kind] ?? [],
      wanted: kind === "array" || kind === "object" ? await this.#shape.type() : undefined,
      notes: kind === "mixed" ? [`Column ${name} is text, as its values are of several kinds.`] : [],
    };
  }

  #fillTo(row: number): void {
    for (; this.#rows < row; this.#rows++) this.#text.pushNull();
  }
}

/** Holds records as a text column for each key, until the last record has had its say on the types. */
export class JsonRows {
  count = 0;
  readonly #pace: Pace;
  readonly #columns = new Map<string, JsonColumn>();
  readonly #rowCounts: number[] = [];
  #blockRows = 0;
  #blockText = 0;
  #repeatedKey: string | undefined;

  constructor(pace: Pace) {
    this.#pace = pace;
  }

  readonly onRepeatedKey = (key: string): void => void (this.#repeatedKey ??= key);

  async add(records: readonly unknown[]): Promise<void> {
    for (const record of records) {
      if (isObject(record)) for (const key of Object.keys(record)) this.#put(key, record[key]);
      else if (Array.isArray(record)) for (const [at, item] of record.entries()) this.#put(`col${at + 1}`, item);
      else if (record !== null) this.#put("value", record);
      this.count++;
      const size = this.#blockText + ++this.#blockRows * this.#columns.size * 4;
      if (this.#blockRows === BLOCK_ROWS || size > MAX_BLOCK_TEXT) await this.#endBlock();
    }
  }

  async finish(placeOf: RawTable["placeOf"], notes: readonly string[]): Promise<RawTable> {
    if (this.#columns.size === 0) throw new QueryError("The file holds no records with values.");
    if (this.#blockRows > 0) await this.#endBlock();
    const naming = columnNames([...this.#columns.keys()]);
    const drafts = await Promise.all([...this.#columns.values()].map((column, at) => column.draft(naming.names[at])));
    const key = this.#repeatedKey;
    const repeats =
      key === undefined ? [] : [`Where an object repeats a key, such as ${quoted(key)}, the last value was kept.`];
    return { drafts, rowCounts: this.#rowCounts, placeOf, notes: [...notes, ...repeats, ...naming.notes] };
  }

  #put(key: string, json: unknown): void {
    this.#blockText += (this.#columns.get(key) ?? this.#addColumn(key)).put(this.#blockRows, json);
  }

  #addColumn(key: string): JsonColumn {
    if (this.#columns.size === MAX_COLUMNS) {
      throw new QueryError(`The records have more than ${counted(MAX_COLUMNS, "key")}, which is the most for a table.`);
    }
    const column = new JsonColumn();
    for (const rows of this.#rowCounts) column.pieces.push(this.#pace.hold(constantColumn(STRING, null, rows)));
    this.#columns.set(key, column);
    return column;
  }

  async #endBlock(): Promise<void> {
    for (const column of this.#columns.values()) {
      column.pieces.push(await this.#pace.keep(STRING, column.endBlock(this.#blockRows)));
    }
    this.#rowCounts.push(this.#blockRows);
    this.#blockRows = this.#blockText = 0;
  }
}
