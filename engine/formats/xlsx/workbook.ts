import { strToU8, unzipSync, zipSync } from "fflate";
import readWorkbook, { readSheet } from "read-excel-file/universal";
import { QueryError } from "../../errors.ts";
import type { Pace } from "../pace.ts";
import { checkSize, WHOLE_FILE_BYTES } from "../source.ts";
import { counted } from "../wording.ts";

/** The library holds a place for every cell up to a sheet's last row and column. */
const MAX_CELLS = 25_000_000;
/** The library cannot be interrupted, so it is given a sheet in slices of about this length. */
const SLICE_LENGTH = 2 ** 20;
const SHOWN_DIGITS = 15;

const FILLED_CELL = /<(?:\w+:)?[vt](?:\s[^<>]*)?(?<!\/)>[^<]/;
const SHARED_CELL = /(<(?:\w+:)?c\s[^<>]*\bt=["']s["'][^<>]*>\s*<(?:\w+:)?v>)(\d+)/g;
const utf8 = new TextDecoder();

/** A number as the spreadsheet shows it: 19.99 is saved as 19.989999999999998. A whole one stays text, to keep its digits. */
function shownNumber(saved: string): string | number {
  return /^-?\d+$/.test(saved) ? saved : Number(Number(saved).toPrecision(SHOWN_DIGITS));
}

/** Refuses rows that reach too far, and counts the cells that hold errors. */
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
  checkSpan(rows, columns);
  return errors;
}

export function checkSpan(rows: number, columns: number): void {
  if (rows * columns <= MAX_CELLS) return;
  throw new QueryError(
    `A sheet spans ${counted(rows, "row")} and ${counted(columns, "column")}. The most is ${counted(MAX_CELLS, "cell")}.`,
  );
}

async function unpack(zip: Uint8Array, pace: Pace): Promise<Record<string, Uint8Array>> {
  const large: string[] = [];
  let size = 0;
  const parts = unzipSync(zip, {
    filter({ name, originalSize }): boolean {
      if (!/\.(xml|rels)$/.test(name)) return false;
      checkSize((size += originalSize), WHOLE_FILE_BYTES);
      if (originalSize > SLICE_LENGTH) large.push(name);
      return originalSize <= SLICE_LENGTH;
    },
  });
  for (const path of large) {
    await pace.breathe();
    Object.assign(parts, unzipSync(zip, { filter: ({ name }) => name === path }));
  }
  if (parts["xl/workbook.xml"]) return parts;
  throw new QueryError("This zip archive is not an xlsx workbook. Unpack it, or save it as xlsx.");
}

function sheetOf(rows: string): Uint8Array {
  return strToU8(`<worksheet><sheetData>${rows}</sheetData></worksheet>`);
}

/** Given packed parts, the library would start workers of its own to unpack them again. */
function stored(parts: Record<string, Uint8Array>): ArrayBuffer {
  return zipSync(parts, { level: 0 }).buffer as ArrayBuffer;
}

export interface Sheet {
  readonly name: string;
  readonly path: string;
  readonly isFilled: boolean;
  /** Unless it has, it is at most a note or a header. */
  readonly hasSeveralRows: boolean;
}

export interface Slice {
  /** From the sheet's first row on. Those of earlier slices are empty. */
  readonly rows: readonly (readonly unknown[])[];
  readonly errors: number;
  readonly fraction: number;
}

export class Workbook {
  /** What every slice needs: the list of sheets, and the styles that tell dates from numbers. */
  readonly #frame: Record<string, Uint8Array> = {};
  readonly #sheets = new Map<string, string>();
  #strings = { path: "xl/sharedStrings.xml", items: [] as readonly string[] };

  static async open(zip: Uint8Array, pace: Pace): Promise<Workbook> {
    const workbook = new Workbook();
    for (const [path, part] of Object.entries(await unpack(zip, pace))) {
      await pace.breathe();
      const root = /<(?:\w+:)?(\w+)[\s/>]/.exec(utf8.decode(part.subarray(0, 4096)))?.[1];
      if (root === "worksheet") workbook.#sheets.set(path, utf8.decode(part));
      else if (root === "sst") workbook.#strings = { path, items: utf8.decode(part).split(/<(?:\w+:)?si(?=[\s/>])/) };
      else if (root === "styleSheet" || /^xl\/(_rels\/)?workbook\.xml/.test(path)) workbook.#frame[path] = part;
    }
    return workbook;
  }

  /** The library tells which part each sheet is, when each holds nothing but its own number. */
  async sheets(): Promise<Sheet[]> {
    const parts = [...this.#sheets];
    const stubs = parts.map(([path], at) => [path, sheetOf(`<row r="1"><c r="A1"><v>${at}</v></c></row>`)]);
    const found = await readWorkbook(stored({ ...this.#frame, ...Object.fromEntries(stubs) }));
    return found.map(({ sheet, data }) => {
      const [path, xml] = parts[Number(data?.[0][0])] ?? ["", ""];
      const first = xml.search(FILLED_CELL);
      const laterRows = first < 0 ? "" : xml.slice(first).replace(/^[^]*?<\/(?:\w+:)?row>/, "");
      return { name: sheet, path, isFilled: first >= 0, hasSeveralRows: FILLED_CELL.test(laterRows) };
    });
  }

  async *slices({ name, path }: Sheet): AsyncGenerator<Slice> {
    const xml = this.#sheets.get(path) ?? "";
    const opening = /<(\w+:|)sheetData(?:\s[^<>]*)?(?<!\/)>/.exec(xml);
    if (!opening) return;
    const [end, rowEnd] = [xml.lastIndexOf(`</${opening[1]}sheetData`), `</${opening[1]}row>`];
    if (end < 0) throw new Error("a sheet is cut short");
    for (let start = opening.index + opening[0].length; start < end;) {
      const last = xml.indexOf(rowEnd, start + SLICE_LENGTH);
      const slice = xml.slice(start, (start = last < 0 ? end : last + rowEnd.length));
      const errors = survey(slice);
      const rows = await readSheet(this.#alone(path, slice), name, { trim: false, parseNumber: shownNumber });
      yield { rows, errors, fraction: start / end };
    }
  }

  /** A workbook of some rows, with only the shared strings that they use. */
  #alone(path: string, rows: string): ArrayBuffer {
    const used = new Map<string, number>();
    const renumbered = rows.replace(SHARED_CELL, (_, before: string, number: string) => {
      if (!used.has(number)) used.set(number, used.size);
      return before + used.get(number);
    });
    const strings = Array.from(used.keys(), (number) => {
      const item: string | undefined = this.#strings.items[Number(number) + 1];
      if (item === undefined) throw new Error("a cell names a string that is missing");
      return `<si${item.replace(/<\/(?:\w+:)?si>[^]*/, "</si>").replace(/^(\s*\/>)[^]*/, "$1")}`;
    });
    const table = strToU8(`<sst>${strings.join("")}</sst>`);
    return stored({ ...this.#frame, [path]: sheetOf(renumbered), [this.#strings.path]: table });
  }
}
