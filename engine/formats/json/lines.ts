import { QueryError } from "../../errors.ts";
import { numberedLines, passageOf } from "../csv/text.ts";
import { LineMap } from "../import/line-map.ts";
import type { RawTable, ReadRequest } from "../import/reader.ts";
import { quoted } from "../wording.ts";
import { parseJson } from "./parse.ts";
import { JsonRows } from "./rows.ts";

/** JSON Lines: a record on each line. */
export async function read(request: ReadRequest): Promise<RawTable> {
  const rows = new JsonRows(request.pace);
  const places = new LineMap();
  for await (const [lines, firstLine] of numberedLines(request)) {
    const records: unknown[] = [];
    for (const [at, line] of passageOf(lines, firstLine).split("\n").entries()) {
      if (line.trim() === "") continue;
      const { json, problem } = parseJson(line, rows.onRepeatedKey);
      if (problem)
        throw new QueryError(`Line ${firstLine + at} is not one whole JSON value: ${quoted(line)}. ${problem}.`);
      places.add(rows.count + records.length, firstLine + at);
      records.push(json);
    }
    await rows.add(records);
    if (rows.count >= request.enoughRows) break;
  }
  return rows.finish((row) => `line ${places.lineOf(row)}`, []);
}
