import { type Span, splitScript } from "../../../engine/index.ts";
import { type Token, isComment, scan } from "./tokens.ts";

const SET_OPERATORS = new Set(["union", "intersect", "except", "minus"]);
const AFTER_SOURCES = new Set("where group having order sort cluster distribute limit window insert select".split(" "));
const JOIN_KINDS = new Set("inner left right full outer cross semi".split(" "));
const DEFINITION = /^(create|alter|drop|use|set)\b/i;

/** What stands around the cursor, in a script that may be half written. */
export interface Place {
  readonly script: string;
  readonly offset: number;
  /** The statement's tokens, without comments. */
  readonly tokens: readonly Token[];
  readonly earlier: readonly Span[];
  readonly isInLiteral: boolean;
}

export function placeAt(script: string, offset: number): Place {
  // A letter at the cursor makes it part of a statement, even just after a semicolon.
  const spans = splitScript(`${script.slice(0, offset)}x${script.slice(offset)}`).filter(
    ({ start }) => start <= offset,
  );
  const current = spans.at(-1);
  if (!current || current.end <= offset) return { script, offset, tokens: [], earlier: spans, isInLiteral: true };
  const tokens = scan(script, { start: current.start, end: current.end - 1 });
  const inside = tokens.find(({ start, end }) => start < offset && offset < end);
  return {
    script,
    offset,
    tokens: tokens.filter((token) => !isComment(token)),
    earlier: spans.slice(0, -1),
    isInLiteral: inside !== undefined && (isComment(inside) || /^['"]/.test(inside.text)),
  };
}

/** The tokens around the cursor that are at least this deep, within one branch of a UNION. */
function blockAt({ tokens, offset }: Place, depth: number): readonly Token[] {
  const isBorder = (token: Token): boolean =>
    token.depth < depth || (token.depth === depth && SET_OPERATORS.has(token.text));
  const first = tokens.findLastIndex((token) => token.end <= offset && isBorder(token)) + 1;
  const last = tokens.findIndex((token) => token.start >= offset && isBorder(token));
  return tokens.slice(first, last < 0 ? undefined : last);
}

function depthAt({ tokens, offset }: Place): number {
  const before = tokens.findLast(({ end }) => end <= offset);
  return before ? before.depth + Number(before.text === "(") : 0;
}

/** The FROM clause of the innermost SELECT, with every join a cross join, since a condition may be what is unfinished. */
function sourcesAt(place: Place): string | undefined {
  for (let depth = depthAt(place); depth >= 0; depth--) {
    const block = blockAt(place, depth);
    const own = block.filter((token) => token.depth === depth);
    if (depth > 0 && !own.some(({ text }) => text === "select")) continue;
    const from = own.find(({ text }, i) => text === "from" && own[i - 2]?.text !== "is" && own[i - 2]?.text !== "not");
    if (!from) return undefined;
    let [sources, isInCondition] = ["", false];
    for (const [i, token] of block.entries()) {
      if (token.start <= from.start) continue;
      const word = token.depth === depth && block[i - 1].text !== "." ? token.text : "";
      if (AFTER_SOURCES.has(word)) break;
      if (["on", "using", "join", "lateral", ","].includes(word)) isInCondition = word === "on" || word === "using";
      if (isInCondition || (JOIN_KINDS.has(word) && block[i - 1].text !== "view")) continue;
      const gap = token.start > block[i - 1].end ? " " : "";
      sources += gap + (word === "join" ? "CROSS JOIN" : place.script.slice(token.start, token.end));
    }
    return sources;
  }
  return undefined;
}

/** The WITH clause, as far as its queries end before the cursor. */
function commonTables({ script, tokens, offset }: Place): string {
  const top = tokens.filter(({ depth }) => depth === 0);
  const first = top.findIndex(({ text }, i) => text === "with" && top[i + 2]?.text === "as");
  let end: number | undefined;
  // Each takes five tokens at this depth: WITH or a comma, its name, AS and two parentheses.
  for (let i = first; first >= 0 && top[i + 4]?.text === ")" && top[i + 4].end <= offset; i += 5) {
    end = top[i + 4].end;
    if (top[i + 5]?.text !== ",") break;
  }
  return end === undefined ? "" : script.slice(top[first].start, end);
}

/** The earlier statements that may define what this one names. */
export function definitionsBefore({ script, earlier }: Place): string {
  const texts = earlier.map(({ start, end }) => script.slice(start, end));
  return texts.flatMap((text) => (DEFINITION.test(text) ? `${text};\n` : [])).join("");
}

/** Queries whose columns are those in scope, or those after `qualifier.`, whether that is a table or a struct. */
export function scopeQueries(place: Place, qualifier?: string): string[] {
  const sources = sourcesAt(place);
  if (!sources) return [];
  const lists = qualifier ? [`${qualifier}.*`, `inline(array(${qualifier}))`] : ["*"];
  return lists.map((list) => `${commonTables(place)} SELECT ${list} FROM${sources}`.trim());
}

/** The names that WITH and earlier CREATE statements give to tables. */
export function scriptTables(place: Place): string[] {
  const common = place.tokens.filter((_, i, all) => all[i + 1]?.text === "as" && all[i + 2]?.text === "(");
  const created = definitionsBefore(place).matchAll(
    /^create\s+(?:\w+\s+)?(?:table|view)\s+(?:if\s+not\s+exists\s+)?([\w.]+)/gim,
  );
  return [...common.map(({ text }) => text), ...Array.from(created, (match) => match[1].toLowerCase())];
}

/** The call whose parentheses hold the cursor, and which of its arguments that is in. */
export function callAt(place: Place): { name: string; argument: number } | undefined {
  const depth = depthAt(place);
  const before = place.tokens.filter(({ end }) => end <= place.offset);
  const open = before.findLastIndex((token) => token.depth < depth);
  if (open < 1) return undefined;
  const commas = before.slice(open).filter((token) => token.depth === depth && token.text === ",");
  return { name: before[open - 1].text, argument: commas.length };
}
