import { chunksOf, SAMPLE_BYTES } from "../chunks/cut.ts";
import { readChunks } from "../chunks/read.ts";
import type { Guess } from "../import/column.ts";
import { gatherTyped } from "../import/guesses.ts";
import { READING_SHARE, type RawTable, type ReadRequest } from "../import/reader.ts";
import { Lines } from "../lines.ts";
import { HEAD_RECORDS, type Layout, layoutOf } from "./layout.ts";
import { lastRecordEnd } from "./record-end.ts";
import { type GatheredRows, joinRows, placesByName, tableOf } from "./table.ts";
import { passageOf } from "./text.ts";

const HEAD_CHARACTERS = 2 ** 20;

/** Enough of a file's first lines to find its layout. */
export async function firstLines({ content, options }: ReadRequest): Promise<string> {
  let [head, line] = ["", 1];
  for await (const { bytes } of chunksOf(content, { encoding: options.encoding, chunkBytes: SAMPLE_BYTES })) {
    for (const lines = new Lines(bytes, line); lines.next(); line = lines.line) {
      head += passageOf(lines);
      if (lines.line > HEAD_RECORDS || head.length > HEAD_CHARACTERS) return head;
    }
  }
  return head;
}

export async function readDelimited(request: ReadRequest, layout: Layout): Promise<RawTable> {
  const { content, options, pace } = request;
  const lastEnd = layout.hasQuoting ? (bytes: Uint8Array): number => lastRecordEnd(bytes, layout.delimiter) : undefined;
  const gather = async (guesses: ReadonlyMap<number, Guess>, enoughRows: number): Promise<GatheredRows> => {
    const { chunks, isWhole } = await readChunks(
      { parser: "csv", settings: { layout, guesses }, limits: { skip: layout.skip } },
      { content, pace, encoding: options.encoding, lastEnd, enoughRows, share: READING_SHARE },
    );
    return joinRows(layout, chunks, isWhole);
  };
  return tableOf(await gatherTyped(request, gather, placesByName), request);
}

export async function read(request: ReadRequest): Promise<RawTable> {
  return readDelimited(request, layoutOf(await firstLines(request), request.options.header));
}
