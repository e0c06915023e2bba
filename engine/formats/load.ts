import type { Storage, Table } from "../catalog/table.ts";
import type { Block } from "../columns/column.ts";
import { QueryError } from "../errors.ts";
import { chunksOf } from "./chunks/cut.ts";
import { readChunks } from "./chunks/read.ts";
import { type Format, formatOf } from "./import/formats.ts";
import { Lines } from "./lines.ts";
import { type LoadOptions, Pace } from "./pace.ts";
import { warningsOf } from "./problems.ts";
import { headOf } from "./source.ts";
import { quoted } from "./wording.ts";

function serdeClassOf({ format, serde }: Storage): string {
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
  return serde?.split(".").at(-1) ?? "LazySimpleSerDe";
}

async function linesIn(content: Blob, encoding: string | undefined, pace: Pace): Promise<number> {
  let count = 0;
  for await (const { bytes } of chunksOf(content, { encoding })) {
    for (const lines = new Lines(bytes, count + 1); lines.next(); count += lines.count) await pace.breathe();
  }
  return count;
}

function lineCount(properties: Readonly<Record<string, string | undefined>>, key: string): number {
  const text = properties[key] ?? "0";
  if (/^\d+$/.test(text)) return Number(text);
  throw new QueryError(`The table property ${key} must be a whole number, not ${quoted(text)}.`);
}

/** A binary format is never a table's text, and nor is a JSON array where each line should be an object. */
async function ownFormatOf(content: Blob, { serde }: Storage): Promise<Format | undefined> {
  const format = await formatOf("", content, {});
  if (format.isBinary) return format;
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
  const columns = table.columns.map(({ name, type }) => ({ name, type }));
  const settings = { className: serdeClassOf(table.storage), columns, properties };
  const encoding = properties["serialization.encoding"];
  const skip = lineCount(properties, "skip.header.line.count");
  const footer = lineCount(properties, "skip.footer.line.count");
  const lastLine = footer === 0 ? Infinity : (await linesIn(content, encoding, pace)) - footer;
  const job = { parser: "serde", settings, limits: { skip, lastLine } } as const;
  const { chunks } = await readChunks(job, { content, encoding, pace });
  pace.finish();
  return { blocks: chunks.flatMap(({ blocks }) => blocks), warnings: warningsOf(chunks) };
}
