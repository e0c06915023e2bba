import { QueryError } from "../../errors.ts";
import { type Cells, strictText, textAt } from "../cells/cells.ts";
import { quoted } from "../wording.ts";

/** Whole lines, each ending in a line feed. */
export interface Passage {
  readonly text: string;
  readonly lines: number;
}

const SAVE_AGAIN = 'Save the file as "CSV UTF-8" and import it again.';

function notText(lines: Cells, firstLine: number): QueryError {
  const { bytes, starts, ends } = lines;
  let line = 0;
  while (!(strictText(bytes.subarray(starts[line], ends[line])) ?? "\0").includes("\0")) line++;
  const where = `Line ${firstLine + line}`;
  if (bytes.subarray(starts[line], ends[line]).includes(0)) {
    return new QueryError(`${where} holds zero bytes, so this is UTF-16 or a binary file. ${SAVE_AGAIN}`);
  }
  const text = textAt(lines, line);
  const near = text.slice(Math.max(0, text.indexOf("\ufffd") - 20));
  return new QueryError(`${where} is in an encoding other than UTF-8, near ${quoted(near)}. ${SAVE_AGAIN}`);
}

export async function* passagesOf(batches: AsyncIterable<Cells>): AsyncGenerator<Passage> {
  let firstLine = 1;
  for await (const lines of batches) {
    const text = strictText(lines.bytes.subarray(lines.starts[0], lines.ends[lines.count - 1]));
    if (text === undefined || text.includes("\0")) throw notText(lines, firstLine);
    yield { text: `${text.includes("\r") ? text.replaceAll(/\r\n?/g, "\n") : text}\n`, lines: lines.count };
    firstLine += lines.count;
  }
}

export function countLineFeeds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}
