import { QueryError } from "../../errors.ts";
import { decoderFor, headOf } from "../source.ts";
import { quoted } from "../wording.ts";
import type { FileFormat, ReadOptions } from "./options.ts";
import type { Reader } from "./reader.ts";

export interface Format {
  readonly name: FileFormat;
  /** Matches the file's name, a line feed and the start of its text. */
  readonly sign: RegExp;
  /** A reader and its library are fetched only when a file needs them. */
  readonly load: () => Promise<{ read: Reader }>;
}

/* oxlint-disable no-control-regex -- formats are known by their control characters */
/** A file has the first format whose sign it shows. */
const FORMATS: readonly Format[] = [
  { name: "parquet", sign: /^.*\nPAR1\x15/, load: () => import("../parquet/index.ts") },
  { name: "xlsx", sign: /^.*\nPK\x03\x04/, load: () => import("../xlsx/index.ts") },
  { name: "hive-text", sign: /^.*(?<!\.csv)\n.*\x01/i, load: () => import("../hive-text.ts") },
  {
    name: "jsonl",
    sign: /^.*(\.(jsonl|ndjson)\n(?!\s*\[)|\n\s*[[{].*[\]}][ \t]*[\r\n]\s*[[{])/i,
    load: () => import("../json/lines.ts"),
  },
  { name: "json", sign: /^.*(\.json\n|\n\s*(\{\s*["}]|\[\s*[[{"\]]))/i, load: () => import("../json/document.ts") },
  { name: "tsv", sign: /^.*\.(tsv|tab)\n[^]*\t/i, load: () => import("../tsv.ts") },
  { name: "csv", sign: /^/, load: () => import("../csv/index.ts") },
];
/* oxlint-enable no-control-regex */

export async function formatOf(path: string, content: Blob, { format, encoding }: ReadOptions): Promise<Format> {
  const head = format ? "" : decoderFor(encoding).decode(await headOf(content), { stream: true });
  const start = `${path.replace(/\.gz$/i, "").replaceAll(/\s/g, " ")}\n${head}`;
  const found = FORMATS.find(({ name, sign }) => (format ? name === format : sign.test(start)));
  if (found) return found;
  const names = FORMATS.map(({ name }) => name).join(", ");
  throw new QueryError(`${quoted(String(format))} is not a format. The formats are ${names}.`);
}
