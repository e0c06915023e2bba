import type { Block, TextVector } from "../../columns/column.ts";
import { type NamedType, STRING } from "../../types/hive-type.ts";
import { lineBatches } from "../lines.ts";
import { type LoadOptions, Pace } from "../pace.ts";
import { chunksOf } from "../source.ts";
import { counted } from "../wording.ts";
import { gatherText } from "./gather.ts";
import { type Draft, inferTypes } from "./infer.ts";
import { HEAD_RECORDS, layoutOf } from "./layout.ts";
import { columnNames } from "./names.ts";
import { isBlank, recordsOf } from "./records.ts";
import { type Passage, passagesOf } from "./text.ts";
import { dropTotalRow } from "./total-row.ts";

/** The share of the time that goes to reading the text, before any types are chosen. */
const READING_SHARE = 0.85;
const HEAD_CHARACTERS = 2 ** 20;

async function headOf(passages: AsyncIterable<Passage>): Promise<string> {
  let [head, lines] = ["", 0];
  for await (const passage of passages) {
    head += passage.text;
    lines += passage.lines;
    if (lines > HEAD_RECORDS || head.length > HEAD_CHARACTERS) break;
  }
  return head;
}

/** Reads a CSV file as people really save it. The notes tell of each decision that was made on the way. */
export async function importCsv(
  name: string,
  content: Blob,
  options: LoadOptions,
): Promise<{ columns: NamedType[]; blocks: Block[]; notes: string[] }> {
  const pace = new Pace(`Reading ${name}`, options);
  const read = (onRead: (fraction: number) => void): AsyncIterable<Passage> =>
    passagesOf(lineBatches(chunksOf(content, onRead)));
  const layout = layoutOf(await headOf(read(() => undefined)));
  const passages = read((fraction) => (pace.fraction = fraction * READING_SHARE));
  const text = await gatherText(recordsOf(passages, layout.delimiter), layout, pace);
  const totalNotes = await dropTotalRow(text.blocks, pace);

  const kept = layout.header
    .map((title, position) => ({ title, pieces: text.blocks.map((block) => block.columns[position]) }))
    .filter(
      ({ title, pieces }) => !isBlank(title) || pieces.some(({ vector }) => (vector as TextVector).bytes.length > 0),
    );
  const dropped = layout.header.length - kept.length;
  // Only the drafts hold the text from here on, so each column's is freed as soon as it has its type.
  const rowCounts = text.blocks.splice(0).map(({ rows }) => rows);
  const naming = columnNames(kept.map(({ title }) => title));
  const drafts = kept.map(({ pieces }, at): Draft => ({ name: naming.names[at], type: STRING, pieces, notes: [] }));
  await inferTypes(drafts, layout.delimiter, pace);
  pace.finish();

  return {
    columns: drafts.map((draft) => ({ name: draft.name, type: draft.type })),
    blocks: rowCounts.map((rows, block) => ({ rows, columns: drafts.map(({ pieces }) => pieces[block]) })),
    notes: [
      ...layout.notes,
      ...text.notes,
      ...totalNotes,
      ...(dropped > 0 ? [`Left out ${counted(dropped, "empty column")} with no name.`] : []),
      ...naming.notes,
      ...drafts.flatMap(({ notes }) => notes),
    ],
  };
}
