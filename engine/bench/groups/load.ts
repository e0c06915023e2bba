import type { Session } from "../../session/api.ts";
import { generateTpch } from "../../session/samples/index.ts";
import { type Block, totalRows } from "../../values/columns/column.ts";
import { sliceBlock } from "../../values/columns/take.ts";
import type { NamedType } from "../../values/types/hive-type.ts";
import type { Answer } from "../answers.ts";
import { columnList, delimited } from "../delimited.ts";
import { gzipped, jsonLines, saved, workbook } from "../files.ts";
import { answerOf, type Bench, type Case, type Group } from "../group.ts";
import { HIVE_TEXT_OPTIONS, type Peer } from "../peer.ts";

/** At scale 1 the files hold 1.5 million line items, in nearly 200 MB. */
const SHARE_OF_LINEITEM = 0.25;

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

async function checkPeer(peer: Peer): Promise<Answer> {
  const answer = (await peer.query(CHECK)).answer();
  await peer.query("drop table loaded");
  return answer;
}

/** DuckDB is handed the file in its own memory, and that is not timed. */
async function withBlob(peer: Peer, name: string, file: Blob, work: () => Promise<unknown>): Promise<void> {
  await peer.withFile(name, new Uint8Array(await file.arrayBuffer()), work);
}

async function loadPeer(peer: Peer, name: string, file: Blob, work: () => Promise<unknown>): Promise<Answer> {
  await withBlob(peer, name, file, work);
  return checkPeer(peer);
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

function withHeader(delimiter: string, blocks: readonly Block[]): Blob {
  const quote = (text: string): string => (text.includes(delimiter) ? `"${text}"` : text);
  const header = `${data.columns.map(({ name }) => name).join(delimiter)}\n`;
  return new Blob([header, ...blocks.map((block) => delimited(data.columns, block, delimiter, quote))]);
}

/** The first rows: one part in `parts` of them all. */
function firstRows(parts: number): Block[] {
  let wanted = Math.ceil(totalRows(data.blocks) / parts);
  return data.blocks.flatMap((block) => {
    const rows = Math.min(wanted, block.rows);
    wanted -= rows;
    return rows > 0 ? [sliceBlock(block, 0, rows)] : [];
  });
}

type Writer = (blocks: readonly Block[]) => Blob | Promise<Blob>;

const csv = (blocks: readonly Block[]): Blob => withHeader(",", blocks);

/** Writing a file takes longer than reading it, so the files of the latest case are kept for its next run. */
let written: { readonly name: string; readonly files: Map<Writer, Promise<Blob>> } | undefined;

function fileOf(name: string, write: Writer, parts: number): Promise<Blob> {
  if (written?.name !== name) written = { name, files: new Map() };
  const file = written.files.get(write) ?? Promise.resolve(write(firstRows(parts)));
  written.files.set(write, file);
  return file;
}

/**
 * Each engine works out the types for itself. DuckDB-Wasm downloads an extension for the other formats, and the
 * benchmark runs offline, so for those it reads the same rows as CSV. A name that ends in `/4` has a quarter of the rows.
 */
function importCase(extension: string, parts: number, write: Writer): Case {
  const isShared = /^[ct]sv/.test(extension);
  const name = `${extension.replace(".gz", "-gzip")}${isShared ? "" : "-vs-csv"}${parts > 1 ? `/${parts}` : ""}`;
  return {
    name,
    isOrdered: false,
    async ours(session, time) {
      const file = await fileOf(name, write, parts);
      await time(() => session.importFile(`loaded.${extension}`, file, { table: "loaded" }));
      return checkOurs(session);
    },
    async peer(peer, time) {
      const path = `loaded.${isShared ? extension : "csv"}`;
      const read = (): Promise<unknown> => peer.query(`create table loaded as from read_csv('${path}')`);
      return loadPeer(peer, path, await fileOf(name, isShared ? write : csv, parts), () => time(read));
    },
  };
}

const imports = [
  importCase("csv", 1, csv),
  importCase("csv.gz", 4, (blocks) => gzipped(csv(blocks))),
  importCase("tsv", 4, (blocks) => withHeader("\t", blocks)),
  importCase("jsonl", 4, (blocks) => jsonLines(data.columns, blocks, "", "\n", "")),
  importCase("json", 8, (blocks) => jsonLines(data.columns, blocks, "[", ",", "]")),
  importCase("orc", 1, (blocks) => saved("orc", data.columns, blocks)),
  importCase("parquet", 1, (blocks) => saved("parquet", data.columns, blocks)),
  importCase("avro", 8, (blocks) => saved("avro", data.columns, blocks)),
  importCase("xlsx", 64, (blocks) => workbook(data.columns, blocks)),
];

/** Times a statement that fills `loaded` from the table `items`, which is loaded for the first case that needs it. */
function writeCase(name: string, sql: string, isCreated: boolean): Case {
  const create = (table: string): string => `create table ${table} (${columnList(data.columns)})`;
  return {
    name,
    isOrdered: false,
    async ours(session, time) {
      if (!session.tables().some((table) => table.name === "items")) {
        await session.execute(`${create("items")}; load data local inpath 'lineitem.txt' into table items`);
      }
      if (isCreated) await session.execute(create("loaded"));
      await time(() => session.execute(sql));
      return checkOurs(session);
    },
    async peer(peer, time) {
      if ((await peer.query("from duckdb_tables() select 1 where table_name = 'items'")).answer().rows.length === 0) {
        await peer.query(create("items"));
        await withBlob(peer, "items.csv", data.text, () =>
          peer.query(`copy items from 'items.csv' ${HIVE_TEXT_OPTIONS}`),
        );
      }
      if (isCreated) await peer.query(create("loaded"));
      await time(() => peer.query(sql));
      return checkPeer(peer);
    },
  };
}

const writes = [
  writeCase("ctas", "create table loaded as select * from items where l_quantity > 5", false),
  writeCase("insert", "insert into loaded select * from items", true),
];

export const load: Group = {
  name: "load",
  async prepare({ session, scale }: Bench): Promise<void> {
    // It would begin between two loads, on the other engine's time.
    await session.set("glasshive.warm.up", "false");
    const tables = await generateTpch(scale * SHARE_OF_LINEITEM, { maxBytes: Infinity });
    const [{ columns, blocks }] = tables.filter(({ name }) => name === "lineitem");
    Object.assign(data, { columns, blocks });
    data.text = new Blob(blocks.map((block) => delimited(columns, block, "\x01")));
    session.addFile("lineitem.txt", data.text);
  },
  cases: () => [hiveText, ...imports, ...writes],
};
