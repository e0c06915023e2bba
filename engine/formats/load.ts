import type { Storage, Table } from "../catalog/table.ts";
import { type Block, BLOCK_ROWS } from "../columns/column.ts";
import { QueryError } from "../errors.ts";
import type { Cells } from "./cells/cells.ts";
import { type Format, formatOf } from "./import/formats.ts";
import { lineBatches } from "./lines.ts";
import { type LoadOptions, MAX_BLOCK_TEXT, Pace } from "./pace.ts";
import { Problems } from "./problems.ts";
import type { SerDe } from "./serdes/serde.ts";
import { headOf, textChunks } from "./source.ts";
import { quoted } from "./wording.ts";

/** Few enough lines that their bytes and cell positions stay in the processor's cache. */
const BATCH_LINES = 1024;

async function serdeOf({ format, serde }: Storage): Promise<SerDe> {
  if (format === "parquet") {
    throw new QueryError(
      "The table is stored as PARQUET, and the file is not. Load text into a TEXTFILE table, and INSERT from there.",
    );
  }
  if (format !== "textfile") {
    throw new QueryError(
      `Glasshive cannot read ${format.toUpperCase()} files. Export the data as text (in Hive: INSERT OVERWRITE LOCAL ` +
        "DIRECTORY 'out' SELECT * FROM t), load that into a TEXTFILE table, and INSERT from there into this one.",
    );
  }
  const { SERDES } = await import("./serdes/index.ts");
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

/** Parquet and xlsx are never a table's text, and nor is a JSON array where each line should be an object. */
async function ownFormatOf(content: Blob, { serde }: Storage): Promise<Format | undefined> {
  const format = await formatOf("", content, {});
  if (format.name === "parquet" || format.name === "xlsx") return format;
  const isJsonTable = format.name === "json" && serde?.toLowerCase().endsWith("jsonserde");
  return isJsonTable && /^\s*\[/.test(new TextDecoder().decode(await headOf(content))) ? format : undefined;
}

/** Reads a file for LOAD DATA, as the table's row format and properties say. */
export async function readTableFile(
  content: Blob,
  table: Table,
  options: LoadOptions,
): Promise<{ blocks: Block[]; warnings: string[] }> {
  const pace = new Pace(`Loading ${table.name}`, options);
  const format = await ownFormatOf(content, table.storage);
  if (format) {
    const [{ readIntoTable }, { read }] = await Promise.all([import("./import/into-table.ts"), format.load()]);
    return readIntoTable(read, content, table.columns, pace);
  }
  const properties = { ...table.properties, ...table.storage.serdeProperties };
  const problems = new Problems();
  const { columns } = table;
  const decoder = (await serdeOf(table.storage)).open({
    columns,
    properties,
    complain: problems.complain,
    refuse: problems.refuse,
  });
  const read = (onRead: (fraction: number) => void): AsyncIterable<Cells> =>
    lineBatches(textChunks(content, { encoding: properties["serialization.encoding"], onRead }));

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
