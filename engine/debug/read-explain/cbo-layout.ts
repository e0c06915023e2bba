// EXPLAIN CBO: Calcite's tree, before it is cut into stages. The root comes first, and `$3` is an input's fourth column.
import type { MessageValue } from "../../base/message.ts";
import { series } from "../../base/phrases.ts";
import type { OperatorKind } from "../../plan/operators.ts";
import { saySummary } from "../../plan/summary-messages.ts";
import { attribute, splitList } from "./attributes.ts";
import { checkGaps, lostIndentation } from "./damage.ts";
import { type Draft, type DraftOperator, link } from "./draft.ts";
import { say } from "./messages.ts";
import type { ExplainAttribute } from "./model.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { endsInBrackets } from "./paste.ts";
import { inInfix, termsOf } from "./rex.ts";
import { type Meaning, qualified } from "./scope.ts";

export const CBO_HEADING = "CBO PLAN:";
const NODE = /^((?:Hive|Jdbc|Druid)\w+)(?:\((.*?)\)?(?:: rowcount = ([\d.E]+),.*)?)?$/;
const LONGEST_MEANING = 120;

const KINDS: readonly (readonly [RegExp, OperatorKind])[] = [
  [/Scan$|Values$|^DruidQuery$/, "TS"],
  [/Join$/, "JOIN"],
  [/Filter$/, "FIL"],
  [/Project$/, "SEL"],
  [/Aggregate$/, "GBY"],
  [/Union$/, "UNION"],
  [/Sort(?:Limit|Exchange)?$/, "RS"],
];

/** An operator's columns by position. A table's are not printed, so there is no telling how many they are. */
interface Row {
  readonly columns: readonly (Meaning | undefined)[];
  readonly source?: Pick<Meaning, "table" | "alias">;
}

interface Read {
  readonly operator: DraftOperator;
  readonly row: Row;
}

const plain = (text: string): Meaning => ({ text, isInferred: false });
const columnAt = ({ columns }: Row, reference: string): Meaning | undefined =>
  /^\$\d+$/.test(reference) ? columns[Number(reference.slice(1))] : undefined;
const written = (expression: string, row: Row): string => inInfix(expression, (name) => columnAt(row, name)?.text);

function attributesIn(text: string): ExplainAttribute[] {
  return splitList(text).map((item) => {
    const [, label = item, value = ""] = /^\s*(.*?)=\[(.*?)\]?$/s.exec(item) ?? [];
    return [label, value];
  });
}

/** A project over a table gives away the names of the columns that it keeps. */
function namedByProject({ text }: Outline): (Meaning | undefined)[] {
  const columns: (Meaning | undefined)[] = [];
  for (const [, name, position] of text.matchAll(/\b(\w+)=\[\$(\d{1,4})\]/g)) columns[Number(position)] ??= plain(name);
  return columns;
}

function readScan(operator: DraftOperator, hints: Row["columns"]): Row {
  const table = attribute(operator, "table")?.replaceAll(/[[\]]/g, "").replaceAll(", ", ".");
  const source = { table, alias: attribute(operator, "table:alias") };
  operator.attributes.splice(
    0,
    Infinity,
    ...Object.entries(source).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
  return { columns: Array.from(hints, (hint) => hint && { ...hint, ...source }), source };
}

function readProject(operator: DraftOperator, input: Row): Row {
  const columns = operator.attributes.map(([name, value]) => {
    const passed = columnAt(input, value);
    if (passed?.table) return passed;
    const meaning = plain(/^[a-z]\w*$/.test(name) ? name : written(value, input));
    return meaning.text.length > LONGEST_MEANING || /\$\d/.test(meaning.text) ? plain(name) : meaning;
  });
  operator.summary = columns.map(({ text }) => text).join(", ");
  return { columns };
}

function readAggregate(operator: DraftOperator, input: Row): Row {
  const references = (attribute(operator, "group")?.match(/\d+/g) ?? []).map((position) => `$${position}`);
  const calls = operator.attributes.flatMap(([label, call]) =>
    /^groups?$|^indicator$/.test(label) ? [] : written(call, input),
  );
  const by = references.map((reference) => written(reference, input));
  operator.named = [
    ["keys", by.join(", ")],
    ["aggregations", calls.join(", ")],
  ];
  const meanings = calls.map((call) => (call.length > LONGEST_MEANING ? undefined : plain(call)));
  return { columns: [...references.map((reference) => columnAt(input, reference)), ...meanings] };
}

function readJoin(operator: DraftOperator, [left, right]: readonly Row[]): Row {
  // Past a whole table, positions cannot be counted.
  const both = { columns: left.source ? [] : [...left.columns, ...right.columns] };
  const [condition, type] = [attribute(operator, "condition") ?? "", attribute(operator, "joinType") ?? "inner"];
  const pairs = termsOf(condition, "AND").flatMap((term) => {
    const sides = termsOf(term, "=").map((side) => ({ side, first: Number(/\$(\d+)/.exec(side)?.[1]) }));
    const [low, high] = sides.toSorted((a, b) => a.first - b.first);
    const isKey =
      high &&
      (left.source ? low.first < high.first : low.first < left.columns.length && high.first >= left.columns.length);
    return isKey ? [[low, high].map(({ side }) => columnAt(both, side) ?? plain(written(side, both)))] : [];
  });
  operator.keys = [0, 1].map((side) => pairs.map((pair) => qualified(pair[side])));
  operator.shortKeys = operator.keys;
  operator.attributes.push(["condition map", `${type} Join 0 to 1`]);
  const on = condition === "true" ? saySummary("summary.cross") : written(condition, both);
  operator.summary = type === "inner" ? on : say("explain.typedJoin", { type, condition: on });
  if (type === "semi" || type === "anti") return left;
  return right.source ? { ...both, source: {} } : left.source ? { columns: [], source: {} } : both;
}

function summarizeSort(operator: DraftOperator, input: Row): MessageValue {
  const keys = operator.attributes.flatMap(([label, key]) => {
    const direction = attribute(operator, label.replace("sort", "dir"));
    return /^sort\d/.test(label) ? `${written(key, input)}${direction?.startsWith("DESC") ? " DESC" : ""}` : [];
  });
  const fetch = attribute(operator, "fetch");
  const sort = keys.length > 0 ? [saySummary("summary.sort", { keys: keys.join(", ") })] : [];
  return series([...sort, ...(fetch ? [`LIMIT ${fetch}`] : [])]) ?? "";
}

function readRow(operator: DraftOperator, inputs: readonly Row[], hints: Row["columns"]): Row {
  const [input = { columns: [] }] = inputs;
  switch (operator.kind) {
    case "TS":
      return readScan(operator, hints);
    case "SEL":
      return readProject(operator, input);
    case "GBY":
      return readAggregate(operator, input);
    case "JOIN":
      return inputs.length === 2 ? readJoin(operator, inputs) : { columns: [], source: {} };
    case "FIL":
      operator.named = [["predicate", written(attribute(operator, "condition") ?? "", input)]];
      return input;
    case "RS":
      operator.summary = summarizeSort(operator, input);
      return input;
    default:
      return operator.kind === "UNION"
        ? { ...input, columns: input.columns.map((each) => each && plain(each.text)) }
        : input;
  }
}

export function readCboLayout(draft: Draft, pasted: readonly string[]): void {
  const [heading = -1, next] = pasted.flatMap((line, at) => (line.includes(CBO_HEADING) ? [at] : []));
  if (next !== undefined) draft.warn("explain.severalPlans");
  const lines = pasted.slice(heading + 1, next);
  checkGaps(draft, lines);
  const nodes = lines.filter((line) => NODE.test(line.trim()));
  if (nodes.length > 1 && !nodes.some((line) => line.startsWith(" "))) throw lostIndentation();
  const [root, stray] = outlineOf(nodes);
  if (!root) return;
  if (stray) draft.warn("explain.strayLine", stray.text);
  const stage = draft.stage("CBO");
  stage.title = "Calcite";

  function read(node: Outline, hints: Row["columns"]): Read {
    const [, title, text = "", rows] = NODE.exec(node.text)!;
    const kind = KINDS.find(([pattern]) => pattern.test(title))?.[1];
    const passed = kind === "SEL" ? namedByProject(node) : kind === "FIL" ? hints : [];
    const inputs = node.children.map((child) => read(child, passed));
    const operator = Object.assign(draft.addOperator(title, undefined, stage), { kind });
    for (const each of attributesIn(text)) operator.attributes.push(each);
    if (rows) operator.size = { rows: Math.round(Number(rows)) };
    for (const input of inputs) link(input.operator, operator);
    if (endsInBrackets(node.text)) draft.warn("explain.cutLine", node.text);
    if (inputs.length < (kind === "TS" ? 0 : kind === "JOIN" || kind === "UNION" ? 2 : 1))
      draft.warn("explain.missingInput", title);
    return {
      operator,
      row: readRow(
        operator,
        inputs.map(({ row }) => row),
        hints,
      ),
    };
  }
  read(root, []);
}
