import type { Session } from "../../api.ts";
import { generateTpch } from "../../samples/index.ts";
import type { Answer } from "../answers.ts";
import { columnList, delimited } from "../delimited.ts";
import { answerOf, type Bench, type Case, type Group } from "../group.ts";
import { HIVE_TEXT_OPTIONS, type Peer } from "../peer.ts";

/** At scale 1 the files hold 1.5 million line items, in nearly 200 MB. */
const SHARE_OF_LINEITEM = 0.25;

const data = { columns: "", text: new Blob(), csv: new Blob() };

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
async function loadPeer(peer: Peer, file: Blob, work: () => Promise<unknown>): Promise<Answer> {
  await peer.withFile("loaded.csv", new Uint8Array(await file.arrayBuffer()), work);
  const answer = (await peer.query(CHECK)).answer();
  await peer.query("drop table loaded");
  return answer;
}

const hiveText: Case = {
  name: "hive-text",
  isOrdered: false,
  async ours(session, time) {
    await session.execute(`create table loaded (${data.columns})`);
    await time(() => session.execute("load data local inpath 'lineitem.txt' into table loaded"));
    return checkOurs(session);
  },
  async peer(peer, time) {
    await peer.query(`create table loaded (${data.columns})`);
    return loadPeer(peer, data.text, () =>
      time(() => peer.query(`copy loaded from 'loaded.csv' ${HIVE_TEXT_OPTIONS}`)),
    );
  },
};

/** Each engine works out the types for itself. */
const csv: Case = {
  name: "csv",
  isOrdered: false,
  async ours(session, time) {
    await time(() => session.importFile("loaded.csv", data.csv, { table: "loaded" }));
    return checkOurs(session);
  },
  peer: (peer, time) =>
    loadPeer(peer, data.csv, () => time(() => peer.query("create table loaded as from read_csv('loaded.csv')"))),
};

export const load: Group = {
  name: "load",
  async prepare({ session, scale }: Bench): Promise<void> {
    const tables = await generateTpch(scale * SHARE_OF_LINEITEM, { maxBytes: Infinity });
    const [{ columns, blocks }] = tables.filter(({ name }) => name === "lineitem");
    const quote = (text: string): string => (text.includes(",") ? `"${text}"` : text);
    const header = `${columns.map(({ name }) => name).join(",")}\n`;
    data.columns = columnList(columns);
    data.text = new Blob(blocks.map((block) => delimited(columns, block, "\x01")));
    data.csv = new Blob([header, ...blocks.map((block) => delimited(columns, block, ",", quote))]);
    session.addFile("lineitem.txt", data.text);
  },
  cases: () => [hiveText, csv],
};
