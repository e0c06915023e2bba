import { type Cells, strictText, textAt } from "../cells/cells.ts";
import { ImportQuestion } from "../import/options.ts";
import { READING_SHARE, type ReadRequest } from "../import/reader.ts";
import { lineBatches } from "../lines.ts";
import { textChunks } from "../source.ts";
import { quoted } from "../wording.ts";

/** The file's lines in UTF-8, in batches. A file with a limit of its own, `maxBytes`, may be all one line. */
export async function* numberedLines(
  { content, options, pace }: ReadRequest,
  maxBytes?: number,
): AsyncGenerator<[lines: Cells, firstLine: number]> {
  const onRead = (fraction: number): void => void (pace.fraction = fraction * READING_SHARE);
  let firstLine = 1;
  for await (const lines of lineBatches(
    textChunks(content, { encoding: options.encoding, maxBytes, onRead }),
    maxBytes,
  )) {
    yield [lines, firstLine];
    firstLine += lines.count;
    await pace.breathe();
  }
}

function notText(lines: Cells, firstLine: number): ImportQuestion {
  const { bytes, starts, ends } = lines;
  let line = 0;
  while (!(strictText(bytes.subarray(starts[line], ends[line])) ?? "\0").includes("\0")) line++;
  const text = textAt(lines, line);
  const problem = text.includes("\0")
    ? "holds zero bytes, so this is UTF-16 or a binary file"
    : `is in an encoding other than UTF-8, near ${quoted(text.slice(Math.max(0, text.indexOf("\ufffd") - 20)))}`;
  return new ImportQuestion({ option: "encoding", message: `Line ${firstLine + line} ${problem}.` });
}

/** The text of whole lines, each ending in a line feed. */
export function passageOf(lines: Cells, firstLine: number): string {
  const text = strictText(lines.bytes.subarray(lines.starts[0], lines.ends[lines.count - 1]));
  if (text === undefined || text.includes("\0")) throw notText(lines, firstLine);
  return `${text.includes("\r") ? text.replaceAll(/\r\n?/g, "\n") : text}\n`;
}

export function countLineFeeds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
