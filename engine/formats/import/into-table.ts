import { constantColumn } from "../../columns/build.ts";
import type { Block } from "../../columns/column.ts";
import { QueryError } from "../../errors.ts";
import type { NamedType } from "../../types/hive-type.ts";
import { plainName } from "../infer/names.ts";
import type { Pace } from "../pace.ts";
import { listed } from "../wording.ts";
import { finishTable } from "./index.ts";
import type { Reader } from "./reader.ts";

/** LOAD DATA of a file that names its own columns. They are matched to the table's by name, as Hive does for Parquet. */
export async function readIntoTable(
  read: Reader,
  content: Blob,
  columns: readonly NamedType[],
  pace: Pace,
): Promise<{ blocks: Block[]; warnings: string[] }> {
  const raw = await read({ content, options: {}, pace, enoughRows: Infinity });
  const sources = columns.map(({ name, type }) => {
    const draft = raw.drafts.find((candidate) => candidate.name === plainName(name));
    return draft && { ...draft, pieces: [...draft.pieces], wanted: type };
  });
  const drafts = sources.filter((draft) => draft !== undefined);
  const missing = columns.filter((_, at) => !sources[at]).map(({ name }) => name);
  const offered = listed(raw.drafts.map(({ name }) => name));
  if (drafts.length === 0) throw new QueryError(`The file has none of the table's columns. It has ${offered}.`);

  const { notes, question } = await finishTable({ ...raw, drafts }, {}, pace);
  if (question) throw new QueryError(`${question.message} Import the file as a table, where this can be chosen.`);
  const blocks = raw.rowCounts.map((rows, block) => ({
    rows,
    columns: columns.map(({ type }, at) => sources[at]?.pieces[block] ?? constantColumn(type, null, rows)),
  }));
  if (missing.length > 0) notes.push(`${listed(missing)} became NULL, as the file's columns are ${offered}.`);
  return { blocks, warnings: notes };
}
