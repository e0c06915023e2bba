import { STRING } from "../../types/hive-type.ts";
import type { FunctionDoc, TableFunction } from "../definition.ts";
import { matchSignature } from "../signature.ts";
import { readJsonMembers } from "../text/json/path.ts";
import { ONLY_TEXT } from "../text/parameters.ts";
import { parseUrl, queryValue, urlPart } from "../text/url.ts";

type Texts = readonly (string | null)[];

/** Makes one row from a text, with a column for each key. The cells that `read` leaves out are NULL. */
function tuple(name: string, read: (text: string, keys: Texts) => Texts, doc: FunctionDoc): TableFunction {
  return {
    kind: "table",
    name,
    doc,
    resolve: (call) => ({
      params: matchSignature(call, { params: [ONLY_TEXT, ONLY_TEXT], repeats: true }),
      columns: call.types.slice(1).map((_, i) => ({ name: `c${i}`, type: STRING })),
      process: (text: string | null, ...keys: Texts) => [text === null ? [] : read(text, keys)],
    }),
  };
}

export const jsonTuple = tuple("json_tuple", readJsonMembers, {
  signature: "json_tuple(json, key, ...)",
  summary: "One row with the value of each top-level key of a JSON object, which is read only once.",
  example: [`SELECT json_tuple('{"item":"wax","kg":3}', 'kg', 'item', 'price')`, "3\twax\tNULL"],
});

const QUERY_KEY = "QUERY:";

function readUrlParts(text: string, parts: Texts): Texts {
  const url = parseUrl(text);
  if (url === null) return [];
  return parts.map((part) =>
    part?.startsWith(QUERY_KEY) ? queryValue(url, part.slice(QUERY_KEY.length)) : urlPart(url, part ?? ""),
  );
}

export const parseUrlTuple = tuple("parse_url_tuple", readUrlParts, {
  signature: "parse_url_tuple(url, part, ...)",
  summary: "One row with several parts of a URL, named as for parse_url. 'QUERY:key' gives that key's value.",
  example: ["SELECT parse_url_tuple('https://example.com/shop?item=wax', 'PATH', 'QUERY:item')", "/shop\twax"],
});
