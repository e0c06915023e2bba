import { strToU8, zipSync } from "fflate";

export type SheetCell = string | number | boolean | Date | Error | null;

const DAYS_BEFORE_1970 = 25_569;
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

function cellXml(cell: SheetCell, place: string): string {
  if (cell === null) return "";
  if (cell instanceof Error) return `<c r="${place}" t="e"><v>${cell.message}</v></c>`;
  if (cell instanceof Date) return `<c r="${place}" s="1"><v>${cell.getTime() / 86_400_000 + DAYS_BEFORE_1970}</v></c>`;
  if (typeof cell === "boolean") return `<c r="${place}" t="b"><v>${Number(cell)}</v></c>`;
  // Excel saves 17 digits of a fraction.
  if (typeof cell === "number") return `<c r="${place}"><v>${cell % 1 === 0 ? cell : cell.toPrecision(17)}</v></c>`;
  return `<c r="${place}" t="inlineStr"><is><t>${cell.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</t></is></c>`;
}

function sheetXml(rows: readonly (readonly SheetCell[])[]): string {
  const xml = rows.map((row, at) => {
    const cells = row.map((cell, column) => cellXml(cell, `${String.fromCodePoint(65 + column)}${at + 1}`));
    return `<row r="${at + 1}">${cells.join("")}</row>`;
  });
  return `<worksheet><sheetData>${xml.join("")}</sheetData></worksheet>`;
}

/** A workbook with only the parts that a reader needs. A sheet can have 26 columns. */
export function xlsxOf(sheets: Readonly<Record<string, readonly (readonly SheetCell[])[]>>): Uint8Array<ArrayBuffer> {
  const names = Object.keys(sheets);
  const entries = names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="s${at}"/>`);
  const links = names.map(
    (_, at) => `<Relationship Id="s${at}" Type="${RELATIONS}/worksheet" Target="worksheets/s${at}.xml"/>`,
  );
  const parts = [
    ["xl/workbook.xml", `<workbook xmlns:r="${RELATIONS}"><sheets>${entries.join("")}</sheets></workbook>`],
    [
      "xl/_rels/workbook.xml.rels",
      `<Relationships>${links.join("")}<Relationship Id="t" Type="${RELATIONS}/styles" Target="styles.xml"/></Relationships>`,
    ],
    ["xl/styles.xml", '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>'],
    ...names.map((name, at) => [`xl/worksheets/s${at}.xml`, sheetXml(sheets[name])]),
  ];
  return zipSync(Object.fromEntries(parts.map(([path, xml]) => [path, strToU8(xml)]))) as Uint8Array<ArrayBuffer>;
}
