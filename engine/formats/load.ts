import type { Storage, Table } from "../catalog/table.ts";
import { type Block, BLOCK_ROWS } from "../columns/column.ts";
import { QueryError } from "../errors.ts";
import type { Cells } from "./cells/cells.ts";
import { lineBatches } from "./lines.ts";
import { type LoadOptions, MAX_BLOCK_TEXT, Pace } from "./pace.ts";
import { Problems } from "./problems.ts";
import { SERDES } from "./serdes/index.ts";
import type { SerDe } from "./serdes/serde.ts";
import { chunksOf } from "./source.ts";
import { quoted } from "./wording.ts";

/** Few enough lines that their bytes and cell positions stay in the processor's cache. */
const BATCH_LINES = 1024;

function serdeOf({ format, serde }: Storage): SerDe {
  if (format !== "textfile") {
    throw new QueryError(
      `Glasshive cannot read ${format.toUpperCase()} files. Export the data as text (in Hive: INSERT OVERWRITE LOCAL ` +
        "DIRECTORY 'out' SELECT * FROM t), load that into a TEXTFILE table, and INSERT from there into this one.",
    );
  }
  const className = serde?.split(".").at(-1) ?? "LazySimpleSerDe";
  const found = SERDES.find((known) => known.className.toLowerCase() === className.toLowerCase());
  if (found) return found;
  const names = SERDES.map((known) => known.className).join(", ");
  throw new QueryError(`Glasshive cannot read files with ${className}. Export the data as text for one of ${names}.`);
}

function lineCount(properties: Readonly<Record<string, string | undefined>>, key: string): number {
  const text = properties[key] ?? "0";
  if (/^\d+$/.test(text)) return Number(text);
  throw new QueryError(`The table property ${key} must be a whole number, not ${quoted(text)}.`);
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw new QueryError(`serialization.encoding is ${quoted(encoding)}, which is not a known encoding.`);
  }
}

async function* asUtf8(chunks: AsyncIterable<Uint8Array>, encoding: string): AsyncGenerator<Uint8Array> {
  const decoder = decoderFor(encoding);
  if (decoder.encoding === "utf-8") return yield* chunks;
  const encoder = new TextEncoder();
  for await (const chunk of chunks) yield encoder.encode(decoder.decode(chunk, { stream: true }));
  yield encoder.encode(decoder.decode());
}

/** Reads a file for LOAD DATA, as the table's row format and properties say. */
export async function readTableFile(
  content: Blob,
  table: Table,
  options: LoadOptions,
): Promise<{ blocks: Block[]; warnings: string[] }> {
  const pace = new Pace(`Loading ${table.name}`, options);
  const properties = { ...table.properties, ...table.storage.serdeProperties };
  const problems = new Problems();
  const { columns } = table;
  const decoder = serdeOf(table.storage).open({
    columns,
    properties,
    complain: problems.complain,
    refuse: problems.refuse,
  });
  const read = (onRead: (fraction: number) => void): AsyncIterable<Cells> =>
    lineBatches(asUtf8(chunksOf(content, onRead), properties["serialization.encoding"] ?? "utf-8"));

  const header = lineCount(properties, "skip.header.line.count");
  const footer = lineCount(properties, "skip.footer.line.count");
  let endLine = footer === 0 ? Infinity : -footer;
  if (footer > 0) {
    for await (const { count } of read(() => undefined)) {
      endLine += count;
      await pace.breathe();
    }
  }

  const types = columns.map(({ type }) => type);
  const blocks: Block[] = [];
  let [linesBefore, rows, textBytes] = [0, 0, 0];
  for await (const { bytes, starts, ends, count } of read((fraction) => (pace.fraction = fraction))) {
    const last = Math.min(count, endLine - linesBefore);
    for (let from = Math.max(0, header - linesBefore); from < last;) {
      const to = Math.min(last, from + BATCH_LINES, from + BLOCK_ROWS - rows);
      const lines = { bytes, starts: starts.subarray(from, to), ends: ends.subarray(from, to), count: to - from };
      problems.enter(lines, linesBefore + from + 1);
      decoder.append(lines);
      rows += lines.count;
      textBytes += ends[to - 1] - starts[from];
      from = to;
      if (rows === BLOCK_ROWS || textBytes > MAX_BLOCK_TEXT) {
        blocks.push(await pace.store(types, decoder.finish(), rows));
        rows = textBytes = 0;
      }
      await pace.breathe();
    }
    linesBefore += count;
    await pace.breathe();
  }
  if (rows > 0) blocks.push(await pace.store(types, decoder.finish(), rows));
  pace.finish();
  return { blocks, warnings: problems.warnings() };
}
