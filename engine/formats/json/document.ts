import { QueryError } from "../../errors.ts";
import { countLineFeeds, numberedLines, passageOf } from "../csv/text.ts";
import { READING_SHARE, type RawTable, type ReadRequest } from "../import/reader.ts";
import { WHOLE_FILE_BYTES } from "../source.ts";
import { listed, quoted } from "../wording.ts";
import { entriesOf, isObject, parseJson } from "./parse.ts";
import { JsonRows } from "./rows.ts";

const BATCH_ROWS = 2048;

function notJson(text: string, problem: string): QueryError {
  const [, cause = problem, position] = /^(.*) at position (\d+)$/s.exec(problem) ?? [];
  const place =
    position === undefined ? "" : ` on line ${1 + countLineFeeds(text.trimEnd().slice(0, Number(position)))}`;
  return new QueryError(`The file is not valid JSON${place}. ${cause}.`);
}

/** An array's items. Web services wrap that array in an object; any other object is one record. */
function recordsIn(json: unknown): { records: readonly unknown[]; notes: string[] } {
  if (Array.isArray(json)) return { records: json, notes: [] };
  const entries = entriesOf(json) ?? [];
  const lists = entries.filter(([, member]) => Array.isArray(member) && member.length > 0 && member.every(isObject));
  if (lists.length !== 1) return { records: [json], notes: [] };
  const [[key, records]] = lists;
  const others = entries.filter(([other]) => other !== key).map(([other]) => quoted(other));
  const rest = others.length > 0 ? `, and left out ${listed(others)}` : "";
  return { records: records as unknown[], notes: [`Read the records under ${quoted(key)}${rest}.`] };
}

export async function read(request: ReadRequest): Promise<RawTable> {
  const { pace, enoughRows } = request;
  let text = "";
  for await (const [lines, firstLine] of numberedLines(request, WHOLE_FILE_BYTES)) text += passageOf(lines, firstLine);
  if (text.trim() === "") throw new QueryError("The file is empty.");
  const rows = new JsonRows(pace);
  const { json, problem } = parseJson(text, rows.onRepeatedKey);
  if (problem) throw notJson(text, problem);
  const { records, notes } = recordsIn(json);
  pace.fraction = READING_SHARE;
  while (rows.count < Math.min(records.length, enoughRows)) {
    await rows.add(records.slice(rows.count, rows.count + BATCH_ROWS));
    await pace.breathe();
  }
  return rows.finish((row) => `record ${row + 1}`, notes);
}
