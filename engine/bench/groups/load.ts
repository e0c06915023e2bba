import type { Session } from "../../api.ts";
import type { Block } from "../../columns/column.ts";
import { sliceBlock } from "../../columns/take.ts";
import { generateTpch } from "../../samples/index.ts";
import type { NamedType } from "../../types/hive-type.ts";
import type { Answer } from "../answers.ts";
import { columnList, delimited } from "../delimited.ts";
import { gzipped, jsonLines, parquet, workbook } from "../files.ts";
import { answerOf, type Bench, type Case, type Group } from "../group.ts";
import { HIVE_TEXT_OPTIONS, type Peer } from "../peer.ts";

/** At scale 1 the files hold 1.5 million line items, in nearly 200 MB. */
const SHARE_OF_LINEITEM = 0.25;

/** JSON documents and workbooks are read in one piece, and so get this share of the rows. */
const SHARE_FOR_WHOLE_FILES = 1 / 16;

const data = { columns: [] as readonly NamedType[], blocks: [] as readonly Block[], text: new Blob() };

const CHECK = `
  select l_returnflag, l_linestatus, l_shipmode, l_shipinstruct, count(*), sum(l_orderkey), sum(l_partkey),
    sum(l_suppkey), sum(l_linenumber), sum(l_quantity), sum(l_extendedprice), sum(l_discount), sum(l_tax),
    min(l_shipdate), max(l_commitdate), max(l_receiptdate), sum(length(l_comment))
  from loaded group by l_returnflag, l_linestatus, l_shipmode, l_shipinstruct`;

async function checkOurs(session: Session): Promise<Answer> {
  const answer = answerOf(await session.execute(CHECK));
  await session.execute("drop table loaded");
  return answer;
}

/** DuckDB is handed the file in its own memory, and that is not timed. */
async function loadPeer(peer: Peer, name: string, file: Blob, work: () => Promise<unknown>): Promise<Answer> {
  await peer.withFile(name, new Uint8Array(await file.arrayBuffer()), work);
  const answer = (await peer.query(CHECK)).answer();
  await peer.query("drop table loaded");
  return answer;
}

const hiveText: Case = {
  name: "hive-text",
  isOrdered: false,
  async ours(session, time) {
    await session.execute(`create table loaded (${columnList(data.columns)})`);
    await time(() => session.execute("load data local inpath 'lineitem.txt' into table loaded"));
    return checkOurs(session);
  },
  async peer(peer, time) {
    await peer.query(`create table loaded (${columnList(data.columns)})`);
    return loadPeer(peer, "loaded.csv", data.text, () =>
      time(() => peer.query(`copy loaded from 'loaded.csv' ${HIVE_TEXT_OPTIONS}`)),
    );
  },
};

function withHeader(delimiter: string, blocks: readonly Block[] = data.blocks): Blob {
  const quote = (text: string): string => (text.includes(delimiter) ? `"${text}"` : text);
  const header = `${data.columns.map(({ name }) => name).join(delimiter)}\n`;
  return new Blob([header, ...blocks.map((block) => delimited(data.columns, block, delimiter, quote))]);
}

function fewerRows(): Block[] {
  return data.blocks.map((block) => sliceBlock(block, 0, Math.ceil(block.rows * SHARE_FOR_WHOLE_FILES)));
}

let lastMade: { readonly make: unknown; readonly file: Promise<Blob> } | undefined;

/** Writing a file takes longer than reading it, so the last one is kept for the case's next run. */
function made(make: () => Blob | Promise<Blob>): Promise<Blob> {
  if (lastMade?.make !== make) lastMade = { make, file: Promise.resolve(make()) };
  return lastMade.file;
}

/**
 * Each engine works out the types for itself. DuckDB-Wasm downloads an extension for JSON, Parquet and xlsx, and the
 * benchmark runs offline, so for those it reads the same rows from `asCsv`.
 */
function importCase(name: string, extension: string, make: () => Blob | Promise<Blob>, asCsv?: () => Blob): Case {
  return {
    name: asCsv ? `${name}-vs-csv` : name,
    isOrdered: false,
    async ours(session, time) {
      const file = await made(make);
      await time(() => session.importFile(`loaded.${extension}`, file, { table: "loaded" }));
      return checkOurs(session);
    },
    async peer(peer, time) {
      const path = `loaded.${asCsv ? "csv" : extension}`;
      const read = (): Promise<unknown> => peer.query(`create table loaded as from read_csv('${path}')`);
      return loadPeer(peer, path, await (asCsv?.() ?? made(make)), () => time(read));
    },
  };
}

const csv = (): Blob => withHeader(",");
const shortCsv = (): Blob => withHeader(",", fewerRows());

const imports = [
  importCase("csv", "csv", csv),
  importCase("csv-gzip", "csv.gz", () => gzipped(csv())),
  importCase("tsv", "tsv", () => withHeader("\t")),
  importCase("jsonl", "jsonl", () => jsonLines(data.columns, data.blocks, "", "\n", ""), csv),
  importCase("json", "json", () => jsonLines(data.columns, fewerRows(), "[", ",", "]"), shortCsv),
  importCase("parquet", "parquet", () => parquet(data.columns, data.blocks), csv),
  importCase("xlsx", "xlsx", () => workbook(data.columns, fewerRows()), shortCsv),
];

export const load: Group = {
  name: "load",
  async prepare({ session, scale }: Bench): Promise<void> {
    const tables = await generateTpch(scale * SHARE_OF_LINEITEM, { maxBytes: Infinity });
    const [{ columns, blocks }] = tables.filter(({ name }) => name === "lineitem");
    Object.assign(data, { columns, blocks });
    data.text = new Blob(blocks.map((block) => delimited(columns, block, "\x01")));
    session.addFile("lineitem.txt", data.text);
  },
  cases: () => [hiveText, ...imports],
};
