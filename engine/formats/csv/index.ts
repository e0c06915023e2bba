import type { RawTable, ReadRequest } from "../import/reader.ts";
import { TextRows } from "./gather.ts";
import { HEAD_RECORDS, type Layout, layoutOf } from "./layout.ts";
import { PlainRows } from "./plain-rows.ts";
import { RecordParser } from "./records.ts";
import { tableOf } from "./table.ts";
import { numberedLines, passageOf } from "./text.ts";

const HEAD_CHARACTERS = 2 ** 20;

/** Enough of a file's first lines to find its layout. */
export async function firstLines(request: ReadRequest): Promise<string> {
  let head = "";
  for await (const [lines, firstLine] of numberedLines(request)) {
    head += passageOf(lines, firstLine);
    if (firstLine + lines.count > HEAD_RECORDS || head.length > HEAD_CHARACTERS) break;
  }
  return head;
}

export async function readDelimited(request: ReadRequest, layout: Layout): Promise<RawTable> {
  const rows = new TextRows(layout, request.pace);
  const plain = new PlainRows(layout);
  const parser = new RecordParser(layout);
  for await (const [lines, firstLine] of numberedLines(request)) {
    if (rows.count >= request.enoughRows) return tableOf(rows, request, { isWhole: false });
    if (!rows.isPastHeader || parser.isInRecord || !plain.split(lines)) {
      await rows.addRecords(parser.parse(passageOf(lines, firstLine), firstLine));
    } else if (!(await rows.addCells(plain.fields, firstLine))) {
      // Decoded only to check the encoding.
      passageOf(lines, firstLine);
    }
  }
  parser.end();
  return tableOf(rows, request, { isWhole: true });
}

export async function read(request: ReadRequest): Promise<RawTable> {
  return readDelimited(request, layoutOf(await firstLines(request), request.options.header));
}
