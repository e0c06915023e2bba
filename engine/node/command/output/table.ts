import { type Format, textOf } from "./format.ts";

const BORDERS = "|  |".length;

function centred(text: string, width: number): string {
  return text.padStart(Math.floor((width + text.length) / 2)).padEnd(width);
}

/** Each page's columns are as wide as its cells need. A cell past `maxColumnWidth` is printed whole, out of line. */
export const table: Format = (columns, options) => {
  const { showHeader, headerInterval = 100, maxColumnWidth = 50, maxWidth = process.stdout.columns || 80 } = options;
  const cut = (text: string): string => (options.truncateTable ? text.slice(0, Math.max(maxWidth - BORDERS, 0)) : text);
  const names = columns.map(({ name }) => textOf(name, options));
  const widthsOf = (rows: readonly string[][]): number[] =>
    names.map((name, at) => {
      const longest = rows.reduce((most, row) => Math.max(most, row[at].length), name.length);
      return Math.min(longest + 1, maxColumnWidth);
    });
  let widths = widthsOf([]);
  const rule = (): string => `+-${cut(widths.map((width) => "-".repeat(width)).join("-+-"))}-+\n`;
  const line = (cells: readonly string[]): string =>
    `| ${cut(cells.map((cell, at) => cell.padEnd(widths[at])).join(" | "))} |\n`;
  const header = (): string =>
    showHeader ? rule() + line(names.map((name, at) => centred(name, widths[at]))) + rule() : rule();
  const hasHeader = (row: number): boolean => row === 0 || (showHeader === true && row % headerInterval === 0);
  return {
    page(rows, rowsBefore) {
      const texts = rows.map((cells) => cells.map((cell) => textOf(cell, options)));
      if (texts.length > 0) widths = widthsOf(texts);
      return texts.map((cells, at) => (hasHeader(rowsBefore + at) ? header() : "") + line(cells)).join("");
    },
    end: (rowCount) => (rowCount === 0 ? header() : "") + rule(),
  };
};

export const vertical: Format = (columns, options) => {
  const width = Math.max(...columns.map(({ name }) => name.length)) + 2;
  const labels = columns.map(({ name }) => name.padEnd(width));
  return {
    page: (rows) =>
      rows.map((cells) => `${cells.map((cell, at) => `${labels[at]}${textOf(cell, options)}\n`).join("")}\n`).join(""),
  };
};
