import { withRoom } from "../../columns/arrays.ts";
import { CellList, type Cells, MISSING, textAt } from "../cells/cells.ts";
import { markSeparators } from "../serdes/even-split.ts";
import type { Layout } from "./layout.ts";
import { isBlank } from "./records.ts";

const [QUOTE, BACKSLASH, CAPITAL_N] = [34, 92, 78];

/**
 * Finds the cells of ordinary rows in their bytes, so that no string is made for them. A batch of lines with anything
 * else in it, such as a doubled quote or a row of another length, is left to the CSV parser.
 */
export class PlainRows {
  readonly fields: readonly CellList[];
  readonly #layout: Layout;
  readonly #headerLengths: readonly number[];
  #marks = new Int32Array(0);

  constructor(layout: Layout) {
    this.#layout = layout;
    this.#headerLengths = layout.header.map((title) => new TextEncoder().encode(title).length);
    this.fields = layout.header.map(() => new CellList());
  }

  /** Fills `fields`, unless it gives false. */
  split(lines: Cells): boolean {
    const { delimiter, isPadded, isHiveText } = this.#layout;
    const { bytes, starts, ends, count } = lines;
    const size = ends[count - 1] - starts[0];
    if (!/^[^\u0080-\uffff]$/.test(delimiter) || isPadded || size < count * (this.fields.length - 1)) return false;
    this.#marks = withRoom(this.#marks, size + 1);
    const separator = delimiter.charCodeAt(0);
    this.#marks[markSeparators(bytes, starts[0], ends[count - 1], separator, this.#marks)] = bytes.length;
    for (const field of this.fields) {
      field.reset(bytes);
      field.resize(count);
    }
    if (!this.#findCells(lines)) return false;
    for (let line = 0; line < count; line++) if (this.#mayBeNoData(line)) return false;
    for (const field of this.fields) (isHiveText ? markHiveNulls : markEmpty)(field);
    return true;
  }

  #findCells({ bytes, starts, ends, count }: Cells): boolean {
    const { fields } = this;
    const marks = this.#marks;
    const quote = this.#layout.hasQuoting ? QUOTE : -1;
    const last = fields.length - 1;
    let mark = 0;
    for (let line = 0; line < count; line++) {
      const lineEnd = ends[line];
      let start = starts[line];
      for (let at = 0; at <= last; at++) {
        const quoted = start < lineEnd && bytes[start] === quote ? 1 : 0;
        let close = start + 1;
        if (quoted) {
          while (close < lineEnd && bytes[close] !== quote) close++;
          while (marks[mark] < close) mark++;
        }
        const end = at < last ? marks[mark++] : lineEnd;
        if (at < last ? end >= lineEnd : marks[mark] < lineEnd) return false;
        if (quoted && close + 1 !== end) return false;
        fields[at].starts[line] = start + quoted;
        fields[at].ends[line] = end - quoted;
        start = end + 1;
      }
    }
    return true;
  }

  /** Whether a line is empty or repeats the header. Nearly always, its first cell shows that it is neither. */
  #mayBeNoData(line: number): boolean {
    const { fields } = this;
    const { bytes, starts, ends } = fields[0];
    const lengths = this.#headerLengths;
    let alike = 0;
    while (alike < fields.length && fields[alike].ends[line] - fields[alike].starts[line] === lengths[alike]) alike++;
    if (alike === fields.length && fields.every((field, at) => textAt(field, line) === this.#layout.header[at]))
      return true;
    const first = starts[line] < ends[line] ? bytes[starts[line]] : 0;
    // Every space outside ASCII starts with a byte up to 0xe3, or is a byte-order mark.
    if ((first > 0x20 && first < 0x80) || (first > 0xe3 && first !== 0xef)) return false;
    return fields.every((field) => field.starts[line] === field.ends[line] || isBlank(textAt(field, line)));
  }
}

function markEmpty({ starts, ends, count }: Cells): void {
  for (let cell = 0; cell < count; cell++) if (starts[cell] === ends[cell]) starts[cell] = ends[cell] = MISSING;
}

function markHiveNulls({ bytes, starts, ends, count }: Cells): void {
  for (let cell = 0; cell < count; cell++) {
    const start = starts[cell];
    if (ends[cell] - start === 2 && bytes[start] === BACKSLASH && bytes[start + 1] === CAPITAL_N) {
      starts[cell] = ends[cell] = MISSING;
    }
  }
}
