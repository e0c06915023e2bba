import { QueryError } from "../../../base/errors.ts";
import type { Message } from "../../../base/message.ts";
import { listed, quoted } from "../../../base/wording.ts";
import {
  BAD,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  OPEN_ARRAY,
  OPEN_OBJECT,
  skipSpace,
  skipUnchecked,
} from "../../../functions/text/json/scan.ts";
import { find } from "../../../functions/text/matching.ts";
import { ByteSpan } from "../../../values/columns/byte-span.ts";
import { checkedText } from "../import/checked-text.ts";
import { emptyFile, place, type RawTable, type ReadRequest } from "../import/reader.ts";
import { Lines } from "../lines.ts";
import type { Pace } from "../pace.ts";
import { openText, WHOLE_FILE_BYTES, withoutMark } from "../source.ts";
import { read as readLines } from "./lines.ts";
import { say } from "./messages.ts";
import { faultIn, parseJson } from "./parse.ts";
import { BrokenRecord } from "./records.ts";

/** In UTF-8, text can take three times the bytes that it did in another encoding. */
const MAX_BYTES = WHOLE_FILE_BYTES * 3 + 1;
const ITEMS_PER_BREATH = 256;
const [SPACE, LINE_FEED] = [32, 10];

/** Where each of some values starts and ends. */
interface Items {
  readonly starts: number[];
  readonly ends: number[];
}

/** Walks a document's outer brackets, and leaves the values inside them unparsed. */
class Outline {
  readonly #bytes: Uint8Array;
  readonly #span: ByteSpan;
  readonly #pace: Pace;
  #at = 0;

  constructor(bytes: Uint8Array, pace: Pace) {
    this.#bytes = bytes;
    this.#span = ByteSpan.over(bytes);
    this.#pace = pace;
  }

  /** An array's items. Web services wrap that array in an object; any other object is one record. */
  async records(): Promise<{ items: Items; notes: Message[] }> {
    const first = this.#peek();
    if (first === undefined) throw emptyFile();
    const start = this.#at;
    const items = first === OPEN_ARRAY ? await this.#items() : undefined;
    const members = first === OPEN_OBJECT ? await this.#members() : [];
    if (!items && first !== OPEN_OBJECT) this.parse(this.#skipValue(), this.#at);
    const whole = { starts: [start], ends: [this.#at] };
    if (this.#peek() !== undefined) throw this.#error(this.#at, say("jsonFile.wantsEnd"));
    const lists = members.filter((member) => member.records);
    if (lists.length !== 1) return { items: items ?? whole, notes: [] };
    const others = members.filter((member) => !member.records);
    for (const other of others) this.parse(other.start, other.end);
    const names = { key: quoted(lists[0].key), others: listed(others.map(({ key }) => quoted(key))) };
    const note = say(others.length > 0 ? "jsonFile.onlyUnder" : "jsonFile.under", names);
    return { items: lists[0].records!, notes: [note] };
  }

  /** A value, or else an error that names the line. */
  parse(start: number, end: number): unknown {
    const text = this.#text(start, end);
    const { json, problem } = parseJson(text);
    if (!problem) return json;
    const { position, cause } = faultIn(text, problem);
    throw this.#error(start, cause, text.slice(0, position));
  }

  #text(start: number, end: number): string {
    return new TextDecoder().decode(this.#bytes.subarray(start, end));
  }

  #error(start: number, cause: Message, passed = ""): QueryError {
    const line = (this.#text(0, start) + passed).split(/\r\n?|\n/).length;
    return new QueryError(say("jsonFile.invalid", { line: String(line), cause }));
  }

  #peek(): number | undefined {
    this.#at = skipSpace(this.#span, this.#at);
    return this.#bytes.at(this.#at);
  }

  /** Gives the value's start. */
  #skipValue(): number {
    this.#peek();
    const start = this.#at;
    this.#at = skipUnchecked(this.#span, start);
    if (this.#at !== BAD) return start;
    if (this.#bytes[start] === CLOSE_ARRAY || this.#bytes[start] === CLOSE_OBJECT) {
      throw this.#error(start, say("jsonFile.lastComma"));
    }
    this.parse(start, this.#bytes.length);
    throw this.#error(start, say("jsonFile.wantsValue"));
  }

  /** Passes the bracket or comma before a member, and gives false if the closing bracket comes instead. */
  #hasMore(closer: number, last: { start: number; end: number } | undefined): boolean {
    if (!last) this.#at++;
    const next = this.#peek();
    if (next === closer || (last && next === COMMA)) this.#at++;
    else if (last) {
      // A bracket that is missing in the last member is the likelier cause.
      this.parse(last.start, last.end);
      throw this.#error(this.#at, say("jsonFile.wantsComma", { closer: String.fromCharCode(closer) }));
    }
    return next !== closer;
  }

  async #items(): Promise<Items> {
    const items: Items = { starts: [], ends: [] };
    for (let last; this.#hasMore(CLOSE_ARRAY, last);) {
      last = { start: this.#skipValue(), end: this.#at };
      items.starts.push(last.start);
      if (items.ends.push(last.end) % ITEMS_PER_BREATH === 0) await this.#pace.breathe();
    }
    return items;
  }

  async #members(): Promise<{ key: string; start: number; end: number; records?: Items }[]> {
    const members = [];
    while (this.#hasMore(CLOSE_OBJECT, members.at(-1))) {
      const key = this.parse(this.#skipValue(), this.#at);
      if (typeof key !== "string" || this.#peek() !== COLON) throw this.#error(this.#at, say("jsonFile.wantsKey"));
      this.#at++;
      const isList = this.#peek() === OPEN_ARRAY;
      const start = this.#at;
      const items = isList ? await this.#items() : void this.#skipValue();
      const hasRecords = items?.starts.length && items.starts.every((at) => this.#bytes[at] === OPEN_OBJECT);
      members.push({ key, start, end: this.#at, records: hasRecords ? items : undefined });
      await this.#pace.breathe();
    }
    return members;
  }
}

/** A copy with spaces for line breaks. */
function onOneLine(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const copy = bytes.slice();
  const text = ByteSpan.over(bytes);
  for (const sign of ["\n", "\r"].map((each) => ByteSpan.of(each)))
    for (let at = find(text, sign); at >= 0; at = find(text, sign, at + 1)) copy[at] = SPACE;
  return copy;
}

/** Puts each of a document's records on a line, and reads those as JSON Lines. */
async function readDocument(bytes: Uint8Array, request: ReadRequest): Promise<RawTable> {
  const { options, pace } = request;
  const text = onOneLine(bytes);
  const outline = new Outline(bytes, pace);
  const { items, notes } = await outline.records();
  const { starts, ends } = items;
  for (let item = 1; item < starts.length; item++) text[text.indexOf(COMMA, ends[item - 1])] = LINE_FEED;
  const lines = new Blob([text.subarray(starts[0], ends.at(-1) ?? 0)]);
  const asLines = { ...request, content: lines, options: { ...options, encoding: undefined } };
  const table = await readLines(asLines, MAX_BYTES).catch((error: unknown) => {
    if (error instanceof BrokenRecord) outline.parse(starts[error.line - 1], ends[error.line - 1]);
    throw error;
  });
  return { ...table, notes: [...notes, ...table.notes], placeOf: (row) => place("record", row + 1) };
}

export async function read(request: ReadRequest): Promise<RawTable> {
  const { content, options, pace } = request;
  const bytes = withoutMark(await (await openText(content, options.encoding, WHOLE_FILE_BYTES)).take(MAX_BYTES));
  return readDocument(bytes, request).catch(async (error: unknown) => {
    // A fault of the encoding comes first, and only here do the lines still have their numbers.
    for (const lines = new Lines(bytes, 1, { maxLineBytes: MAX_BYTES }); lines.next(); await pace.breathe())
      checkedText(lines);
    throw error;
  });
}
