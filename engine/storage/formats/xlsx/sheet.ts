import { QueryError } from "../../../base/errors.ts";
import { getOrMake } from "../../../base/memo.ts";
import type { Merge } from "../csv/header-rows.ts";
import { HEAD_RECORDS } from "../csv/layout.ts";
import { Damage } from "../damage.ts";
import { READING_SHARE, type ReadRequest } from "../import/reader.ts";
import { isoText, serialText, shownNumber } from "./cell-text.ts";
import { say } from "./messages.ts";
import { GENERAL, type NumberFormat } from "./number-format.ts";
import { RichText, type Sheet, type Workbook } from "./workbook.ts";
import { type Attributes, isTrue, unescaped, type XmlListener } from "./xml.ts";

/** A place is held for every cell up to a sheet's last row and column. */
const MAX_CELLS = 25_000_000;

/** A cell with no formula and no rich text, as nearly every program writes it. */
const PLAIN_CELL =
  /<c r="([A-Z]+)\d+"(?: s="(\d+)")?(?: t="inlineStr"><is><t>([^<]*)<\/t><\/is><\/c>|(?: t="(\w+)")?(?:><v>([^<]*)<\/v><\/c>|\/>))/;
/** The step from one row to the next, unless that is hidden or empty. */
const PLAIN_ROW = /<\/row><row r="(\d+)"(?: (?!hidden)[\w:]+="[^"<>]*")*>/;
const MERGE = /<(?:\w+:)?mergeCell\s[^<>]*?\bref=["']([A-Z]+)(\d+):([A-Z]+)(\d+)/g;
const FORMULA_WITH_RESULT = /(?:<\/(?:\w+:)?f>|<(?:\w+:)?f\s[^<>]*\/>)\s*<(?:\w+:)?v>(?!0?<)/;
/** A formula that is nothing but the sum of a stretch of one column, or of a table's column. */
const COLUMN_SUM = /^\+?(?:SUM\(|SUBTOTAL\((?:9|109),)(?:\$?([A-Z]+)\$?(\d+):\$?\1\$?(\d+)|[^[\](),]*\[[^[\]@]+\])\)$/i;

/** The column of a place such as `AB7`. */
function columnOf(place: string): number {
  let column = 0;
  for (let at = 0; place.charCodeAt(at) > 64; at++) column = column * 26 + (place.charCodeAt(at) & 31);
  return column - 1;
}

function mergeOf([, left, top, right, bottom]: readonly string[]): Merge {
  return { top: Number(top) - 1, left: columnOf(left), bottom: Number(bottom) - 1, right: columnOf(right) };
}

/** A sheet's cells as text. */
export class SheetText implements XmlListener {
  /** From the sheet's first row and column. A row ends with its last value. */
  readonly records: string[][] = [];
  readonly merges: Merge[];
  /** The columns in which some number cell has a fraction, and those in which one is shown as a code. */
  readonly fractional = new Set<number>();
  readonly coded = new Set<number>();
  /** The rows, counting from 1, with a formula that adds up other cells of its own column. */
  readonly sumRows = new Set<number>();
  /** The row, counting from 1, of each formula that was saved without its result. */
  readonly uncalculated: number[] = [];
  readonly shortcut = {
    pattern: new RegExp(`${PLAIN_CELL.source}|${PLAIN_ROW.source}`, "g"),
    take: (match: RegExpExecArray): void => this.#takePlain(match),
  };
  width = 0;
  errors = 0;
  hiddenRows = 0;
  readonly #workbook: Workbook;
  readonly #request: ReadRequest;
  /** A program that cannot calculate saves 0 as the result of every formula. */
  readonly #hasResults: boolean;
  /** Dates repeat, and each is slow to print. */
  readonly #times = new Map<NumberFormat, Map<string, string>>();
  readonly #rich = new RichText();
  #filledRows = 0;
  #row = -1;
  #isRowHidden = false;
  #column = -1;
  #cell: Attributes = {};
  #value = "";
  #hasFormula = false;

  constructor(workbook: Workbook, { xml }: Sheet, request: ReadRequest) {
    this.#workbook = workbook;
    this.#request = request;
    this.#hasResults = !workbook.awaitsCalculation || FORMULA_WITH_RESULT.test(xml);
    // They are listed below the rows, which a preview does not read to their end.
    this.merges = Array.from(xml.slice(xml.lastIndexOf("sheetData>")).matchAll(MERGE), mergeOf);
  }

  /** Rows and cells need not say where they stand. They then follow the one before. */
  open(name: string, attributes: () => Attributes): void {
    if (name === "c") {
      const { r: place } = (this.#cell = attributes());
      this.#column = place === undefined ? this.#column + 1 : columnOf(place);
      this.#value = "";
      this.#hasFormula = false;
    } else if (name === "row") {
      const { r: number, hidden } = attributes();
      this.#openRow(number, isTrue(hidden));
    }
  }

  close(name: string, text: string): void {
    if (name === "v") this.#value = text;
    else if (name === "c") this.#closeCell();
    else if (name === "is") this.#value = this.#rich.take();
    else if (name === "f") this.#noteFormula(text);
    else this.#rich.close(name, text);
  }

  pause(fraction: number): boolean {
    const { pace, enoughRows } = this.#request;
    pace.fraction = fraction * READING_SHARE;
    return this.#filledRows > enoughRows + HEAD_RECORDS;
  }

  #takePlain({ 1: letters, 2: style, 3: inline, 4: type, 5: saved = "", 6: row }: RegExpExecArray): void {
    if (row !== undefined) return this.#openRow(row, false);
    this.#column = columnOf(letters);
    this.#put(inline === undefined ? this.#cellText(saved, type, style) : unescaped(inline));
  }

  #openRow(number: string | undefined, isHidden: boolean): void {
    this.#row = number === undefined ? this.#row + 1 : Number(number) - 1;
    this.#isRowHidden = isHidden;
    this.#column = -1;
  }

  #noteFormula(formula: string): void {
    this.#hasFormula = true;
    const [isSum, letters, first, last] = COLUMN_SUM.exec(formula) ?? [];
    const isOwnColumn = letters ? columnOf(letters) === this.#column && first !== last : /^SUBTOTAL/i.test(formula);
    if (isSum && isOwnColumn) this.sumRows.add(this.#row + 1);
  }

  #closeCell(): void {
    const { t: type = "n", s: style } = this.#cell;
    const saved = this.#value;
    const lacksResult = this.#hasFormula && (!this.#hasResults || (saved === "" && type === "n"));
    if (lacksResult) this.uncalculated.push(this.#row + 1);
    else this.#put(this.#cellText(saved, type, style));
  }

  #cellText(saved: string, type = "n", style = "0"): string {
    if (saved === "" || type === "inlineStr") return saved;
    const { strings, formats, isFrom1904 } = this.#workbook;
    const format = formats[Number(style)] ?? GENERAL;
    switch (type) {
      case "s":
        if (Number(saved) in strings) return strings[Number(saved)];
        throw new Damage(say("xlsx.lostString"));
      case "str":
        return unescaped(saved);
      case "b":
        return String(isTrue(saved));
      case "e":
        this.errors++;
        return "";
      case "d":
        return isoText(saved, format.kind, isFrom1904);
    }
    if (format.kind !== "number" && format.kind !== "code") {
      const known = getOrMake(this.#times, format, () => new Map());
      return getOrMake(known, saved, () => serialText(Number(saved), format.kind, isFrom1904));
    }
    const number = shownNumber(saved);
    if (number.includes(".")) this.fractional.add(this.#column);
    const shown = format.kind === "code" && /^\d+$/.test(number) ? format.show(number) : number;
    if (shown !== number) this.coded.add(this.#column);
    return shown;
  }

  #put(text: string): void {
    if (text === "") return;
    const { records } = this;
    const [row, column] = [this.#row, this.#column];
    if (!(row >= 0 && column >= 0)) throw new Damage(say("xlsx.noPlace"));
    if (row >= records.length || column >= this.width) {
      const rows = Math.max(records.length, row + 1);
      this.width = Math.max(this.width, column + 1);
      if (rows * this.width > MAX_CELLS) {
        throw new QueryError(say("xlsx.tooLarge", { rows, columns: this.width, most: MAX_CELLS }));
      }
      while (records.length < rows) records.push([]);
    }
    const record = records[row];
    if (record.length === 0) {
      this.#filledRows++;
      if (this.#isRowHidden) this.hiddenRows++;
    }
    while (record.length < column) record.push("");
    record[column] = text;
  }
}
