import { createHash } from "node:crypto";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { createSession } from "../../node/index.ts";

const session = await createSession({ workers: 0 });
afterAll(() => session.close());

const textOf = (units, maxLength) => fc.string({ unit: fc.constantFrom(...units), maxLength, size: "max" });
const orNull = (values) => fc.option(values, { freq: 12 });
const literal = (value) => (typeof value === "string" ? `'${value}'` : `${value}`);

/** Makes a table of enough rows for every path through the generator, and gives a check of an expression on it. */
async function checkerOf(name, columns, row) {
  const rows = fc.sample(row, { seed: 1, numRuns: 700, unbiased: true });
  const values = rows.map((cells, id) => `(${[id, ...cells.map(literal)].join()})`);
  await session.execute(`create table ${name} (id int, ${columns}); insert into ${name} values ${values.join()}`);
  const lines = async (sql) => (await session.execute(`${sql} order by id`)).lines();
  return async (sql, reference) => {
    const expected = rows.map((cells, id) => `${id}\t${reference(...cells) ?? "NULL"}`);
    expect(await lines(`select id, ${sql} from ${name}`)).toEqual(expected);
    // As a string for each row, and behind a condition.
    const copy = `if(id < 0, null, regexp_replace(cast(${sql} as string), '#{9}', ''))`;
    const isSame = `id % 3 = 0 and ${copy} <=> cast(${sql} as string)`;
    expect(await lines(`select id from ${name} where ${isSame}`)).toHaveLength(Math.ceil(rows.length / 3));
  };
}

/** NULL if any of the values that the function names is. */
const strict =
  (reference) =>
  (...cells) =>
    cells.slice(0, reference.length).includes(null) ? null : reference(...cells);

const chars = (text) => Array.from(text);
const order = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));
const position = (s, at) => (at < 0 ? 0 : chars(s.slice(0, at)).length + 1);
const filler = (s, p, n) => chars(p.repeat(Math.max(n, 0))).slice(0, Math.max(n - chars(s).length, 0));
const cut = (s, n) => chars(s).slice(0, n);

function substr(s, start, length = Infinity) {
  const from = start < 0 ? chars(s).length + start : Math.max(start - 1, 0);
  return from < 0 || length <= 0 ? "" : cut(chars(s).slice(from), length).join("");
}

test("upper and lower follow JavaScript beyond ASCII, and keep a varchar's length", async () => {
  const check = await checkerOf("cases", "s string", fc.tuple(textOf(chars("aZ éÉÿßİıǅΣσςЖж蜂ａⱥ𐐀𐐨🐝\ufffd"), 6)));
  await check("upper(s)", (s) => s.toUpperCase());
  await check("lower(s)", (s) => s.toLowerCase());
  await check("upper(cast(s as varchar(2)))", (s) => cut(cut(s, 2).join("").toUpperCase(), 2).join(""));
});

describe("agrees with plain JavaScript on", async () => {
  const texts = fc.oneof(textOf("aab ,@AZ[`z{", 14), textOf(chars("aaab ,éÉ€ß🐝\uffee"), 14));
  const row = fc.tuple(orNull(texts), orNull(textOf(chars("ab,é"), 2)), orNull(fc.integer({ min: -9, max: 15 })));
  const check = await checkerOf("texts", "s string, p string, n int", row);

  test.each([
    ["length(s)", strict((s) => chars(s).length)],
    ["octet_length(s)", strict((s) => Buffer.byteLength(s))],
    ["length(binary(s))", strict((s) => Buffer.byteLength(s))],
    ["char_length(binary(s))", strict((s) => chars(s).length)],
    ["substr(s, n)", (s, _, n) => (s === null || n === null ? null : substr(s, n))],
    ["substr(s, 2, n)", (s, _, n) => (s === null || n === null ? null : substr(s, 2, n))],
    ["upper(s)", strict((s) => s.toUpperCase())],
    ["lower(s)", strict((s) => s.toLowerCase())],
    ["initcap(s)", strict((s) => s.toLowerCase().replaceAll(/(?<=^| )[a-zé]/g, (letter) => letter.toUpperCase()))],
    ["regexp_replace(s, 'a', 'é')", strict((s) => s.replaceAll("a", "é"))],
    ["s rlike 'aé'", strict((s) => s.includes("aé"))],
    ["md5(s)", strict((s) => createHash("md5").update(s).digest("hex"))],
    ["sha2(binary(s), 512)", strict((s) => createHash("sha512").update(s).digest("hex"))],
    ["cast(s as varchar(3))", strict((s) => cut(s, 3).join(""))],
    ["length(cast(s as char(3)))", strict((s) => chars(cut(s, 3).join("").trimEnd()).length)],
    ["greatest(s, p)", strict((s, p) => (order(s, p) > 0 ? s : p))],
    ["nullif(substr(s, 1, 1), p)", (s, p) => (s === null || substr(s, 1, 1) === p ? null : substr(s, 1, 1))],
    ["hash(s)", (s) => Int8Array.from(Buffer.from(s ?? "")).reduce((hash, byte) => (hash * 31 + byte) | 0, 0)],
    ["lpad(n % 5, 3, '0')", (_, __, n) => (n === null ? null : `${n % 5}`.padStart(3, "0"))],
    ["trim(s)", strict((s) => s.trim())],
    ["reverse(s)", strict((s) => chars(s).reverse().join(""))],
    ["concat(s, '-', p)", strict((s, p) => `${s}-${p}`)],
    [
      "concat_ws(p, s, null, s, array('x', 'é'))",
      (s, p) => (p === null ? null : [s, s, "x", "é"].filter((x) => x !== null).join(p)),
    ],
    ["instr(s, p)", strict((s, p) => position(s, s.indexOf(p)))],
    ["locate('a', s, 3)", strict((s) => position(s, s.indexOf("a", cut(s, 2).join("").length)))],
    ["find_in_set(p, s)", strict((s, p) => s.split(",").indexOf(p) + 1)],
    ["replace(s, p, '<>')", strict((s, p) => (p ? s.split(p) : ["", ...s, ""]).join("<>"))],
    ["translate(s, 'aé🐝', '€x')", strict((s) => s.replaceAll("a", "€").replaceAll("é", "x").replaceAll("🐝", ""))],
    ["lpad(s, n, p)", strict((s, p, n) => (n < 0 || !p ? null : [...filler(s, p, n), ...cut(s, n)].join("")))],
    ["rpad(s, n, p)", strict((s, p, n) => (n < 0 || !p ? null : [...cut(s, n), ...filler(s, p, n)].join("")))],
    ["substring_index(s, 'a', 2)", strict((s) => s.split("a").slice(0, 2).join("a"))],
    ["substring_index(s, 'é', -1)", strict((s) => s.split("é").at(-1))],
    ["s < p", strict((s, p) => order(s, p) < 0)],
    ["s >= 'a\uffee'", strict((s) => order(s, "a\uffee") >= 0)],
    ["substr(s, 1, 2) = p", strict((s, p) => substr(s, 1, 2) === p)],
    ["substr(s, 1, 2) in ('', 'aa', 'aé')", strict((s) => ["", "aa", "aé"].includes(substr(s, 1, 2)))],
    ["s like '%a_b%a'", strict((s) => /a.b.*a$/u.test(s))],
    ["coalesce(upper(p), s, 'none')", (s, p) => p?.toUpperCase() ?? s ?? "none"],
    [
      "case when n < 0 then 'low' when n < 9 then 'é' end",
      (_, __, n) => (n === null || n >= 9 ? null : n < 0 ? "low" : "é"),
    ],
    [
      "case n when 1 then 'one' when 2 then null else 'many' end",
      (_, __, n) => (n === 1 ? "one" : n === 2 ? null : "many"),
    ],
    ["concat(nvl(n, 99), '/', nvl(n * 2, 0))", (_, __, n) => `${n ?? 99}/${n * 2}`],
    ["split(s, 'a')[n]", (s, _, n) => s?.split("a")[n]],
    ["split(s, '[^ab]+')[n]", (s, _, n) => s?.split(/[^ab]+/u)[n]],
    ["size(split(s, 'aa'))", (s) => s?.split("aa").length ?? -1],
    ["concat_ws('|', split(s, 'é'))", (s) => s?.replaceAll("é", "|") ?? ""],
    ["array_contains(split(s, ','), p)", (s, p) => s?.split(",").includes(p) ?? false],
  ])("%s", check);
});

const URL_SYNTAX =
  /^(?:url:)?(?<PROTOCOL>https?|file):(?:\/\/(?<AUTHORITY>(?:(?<USERINFO>[^/?#]*)@)?(?<HOST>[^:/?#@]*)(?::\d*)?)(?![^/?#])|(?!\/\/))(?<FILE>(?<PATH>[^?#]*)(?:\?(?<QUERY>[^#]*))?)(?:#(?<REF>.*))?$/;

describe("parse_url agrees with a regular expression on", async () => {
  const start = fc.constantFrom("http://", "https://", " url:file:", "bee://");
  const url = fc.tuple(start, textOf(["a", "é", "/", "?", "#", "@", ":", "8", "&", "?k=", "&k="], 7));
  const check = await checkerOf(
    "urls",
    "url string",
    url.map((parts) => [parts.join("")]),
  );
  const partsOf = (text) => URL_SYNTAX.exec(text.trim())?.groups;

  test.each(["PROTOCOL", "AUTHORITY", "USERINFO", "FILE", "PATH", "QUERY", "REF"])("%s", (part) =>
    check(`parse_url(url, '${part}')`, (text) => partsOf(text)?.[part]),
  );
  test("HOST", () => check("parse_url(url, 'HOST')", (text) => partsOf(text) && (partsOf(text).HOST ?? "")));
  test("a key", () =>
    check("parse_url(url, 'QUERY', 'k')", (text) => /(?:^|&)k=([^&]*)/.exec(partsOf(text)?.QUERY ?? "")?.[1]));
});

describe("casts go to text and back:", async () => {
  const iso = (millis) =>
    new Date(millis)
      .toISOString()
      .replace("T", " ")
      .replace(/\.?0*Z$/, "");
  const millis = fc.oneof(
    fc.integer({ min: -6e13, max: 2e14 }),
    fc.integer({ min: -4e9, max: 4e9 }).map((s) => s * 1000),
  );
  const row = fc.tuple(millis.map(iso), fc.oneof(fc.integer(), fc.maxSafeInteger()), fc.integer({ min: 1, max: 9999 }));
  const check = await checkerOf("plain", "t string, n bigint, d int", row);

  test.each([
    ["cast(cast(t as timestamp) as string)", (t) => t],
    ["cast(to_date(t) as string)", (t) => t.slice(0, 10)],
    ["cast(to_date(cast(t as timestamp)) as string)", (t) => t.slice(0, 10)],
    ["trunc(t, 'MM')", (t) => `${t.slice(0, 8)}01`],
    ["cast((n % 1000000) * 0.001 as string)", (_, n) => (n % 1e6) / 1000],
    ["cast(cast(n % 1000000000000 as timestamp) as string)", (_, n) => iso(n % 1e12)],
    ["from_unixtime(unix_timestamp(t))", (t) => t.slice(0, 19)],
    ["cast(concat(' ', n) as bigint)", (_, n) => n],
    ["cast(concat(d, '.', d) as double) = cast(concat(d, '.', d, 'e0') as double)", () => true],
    ["cast(d / 8 as decimal(9, 2)) = cast(cast(d / 8 as string) as decimal(9, 2))", () => true],
    [
      "cast(cast(n % 1000 as decimal(3)) / cast(d as decimal(4)) * 1000000 as bigint)",
      (_, n, d) => Math.sign(n) * Math.floor((Math.abs(n % 1000) * 2e6 + d) / (2 * d)),
    ],
  ])("%s", check);
});
