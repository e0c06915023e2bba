import { withRoom } from "../columns/arrays.ts";
import { QueryError } from "../errors.ts";
import { CellList, type Cells } from "./cells/cells.ts";

const [LINE_FEED, RETURN] = [10, 13];
export const MAX_LINE_BYTES = 16 * 2 ** 20;

/** The first line feed or carriage return from `position` on, or `end`. It tests four bytes at a time. */
function lineEnd(view: DataView, position: number, end: number): number {
  for (; position + 4 <= end; position += 4) {
    const word = view.getInt32(position, true);
    const feeds = word ^ 0x0a0a0a0a;
    const returns = word ^ 0x0d0d0d0d;
    if ((((feeds - 0x01010101) & ~feeds) | ((returns - 0x01010101) & ~returns)) & 0x80808080) break;
  }
  while (position < end && view.getUint8(position) !== LINE_FEED && view.getUint8(position) !== RETURN) position++;
  return position;
}

/** Adds each line that ends before `size`, and gives the start of the rest. No line ends before `searched`. */
function findLines(lines: CellList, start: number, searched: number, size: number): number {
  const { bytes } = lines;
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  for (let end = lineEnd(view, searched, size); end < size; end = lineEnd(view, start, size)) {
    // The next chunk may begin with this return's line feed.
    if (bytes[end] === RETURN && end + 1 === size) break;
    lines.push(start, end);
    start = end + (bytes[end] === RETURN && bytes[end + 1] === LINE_FEED ? 2 : 1);
  }
  return start;
}

/** Cuts at LF, CRLF or CR as Hadoop does, and skips a byte-order mark. Each batch is valid until the next. */
export async function* lineBatches(
  chunks: AsyncIterable<Uint8Array>,
  maxLineBytes = MAX_LINE_BYTES,
): AsyncGenerator<Cells> {
  const lines = new CellList();
  let bytes = new Uint8Array(0);
  let size = 0;
  let seen = 0;
  const firstByte = (): number => (seen === 0 && bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0);

  for await (const chunk of chunks) {
    const searched = Math.max(0, size - 1);
    bytes = withRoom(bytes, size + chunk.length);
    bytes.set(chunk, size);
    size += chunk.length;
    lines.reset(bytes);
    const rest = findLines(lines, firstByte(), searched, size);
    if (lines.count > 0) {
      seen += lines.count;
      yield lines;
      bytes.copyWithin(0, rest, size);
      size -= rest;
    }
    if (size > maxLineBytes) {
      throw new QueryError(`Line ${seen + 1} is longer than ${maxLineBytes / 2 ** 20} MB. Is this a text file?`);
    }
  }
  if (size > firstByte()) {
    lines.reset(bytes);
    lines.push(firstByte(), bytes[size - 1] === RETURN ? size - 1 : size);
    yield lines;
  }
}
