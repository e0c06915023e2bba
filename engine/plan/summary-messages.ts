import { fillMessage } from "./fill-message.ts";
import type { Message } from "./trace.ts";

/** The English for the phrases of operators' summaries. A key with `.one` is used for a count of one. */
export const SUMMARY_MESSAGES = {
  "summary.columns": "{count} columns",
  "summary.columns.one": "{count} column",
  "summary.partitions": "{count} partitions",
  "summary.partitions.one": "{count} partition",
  "summary.rows": "{count} rows",
  "summary.rows.one": "{count} row",
  "summary.values": "{rows} of values",
  "summary.after": "{rows} after {offset}",
  "summary.notRead": "not read",
  "summary.temporary": "temporary file",
  "summary.gathered": "files of {count} tasks",
  "summary.distinct": "distinct {keys}",
  "summary.grouped": "{calls} by {keys}",
  "summary.partial": "partial {summary}",
  "summary.broadcast": "broadcast",
  "summary.ranges": "sort by {keys} in {count} ranges",
  "summary.shuffle": "shuffle by {keys}",
  "summary.oneReducer": "to one reducer",
  "summary.deal": "deal out evenly",
  "summary.sort": "sort by {keys}",
  "summary.top": "top {count} by {keys}",
  "summary.leaders": "top {count} of each",
  "summary.cross": "every pair of rows",
  "summary.perBucket": "{summary} per bucket",
  "summary.per": "{calls} per {keys}",
  "summary.result": "result: {columns}",
  "summary.into": "into {place}",
  "summary.overwrite": "overwrite {place}",
  "summary.hashTable": "hash table by {keys}",
  "summary.allRows": "all rows",
  "summary.demux": "sort out {count} shuffles",
  "summary.mux": "wait for the join's other inputs",
  "summary.fork": "fork each row",
  "summary.rejoin": "rejoin each row",
  "summary.union": "all rows of {count} inputs",
} as const;

export type Wordings = Readonly<Record<string, string>>;

type Phrase<Key = keyof typeof SUMMARY_MESSAGES> = Key extends `summary.${infer Name}` ? Name : never;
export type Say = (phrase: Phrase, values?: Message["values"]) => string;

/** A phrase that `wordings` lacks is said in English. */
export function sayingIn(wordings: Wordings): Say {
  return (phrase, values = {}) => {
    const key = `summary.${phrase}`;
    const own: Wordings = key in wordings ? wordings : SUMMARY_MESSAGES;
    return fillMessage((values.count === 1 && own[`${key}.one`]) || own[key], values);
  };
}
