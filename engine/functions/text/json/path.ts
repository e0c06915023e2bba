import { elementsOf, isJsonNull, type JsonNode, printResult } from "./print.ts";
import {
  BAD,
  codeAt,
  OPEN_ARRAY,
  OPEN_OBJECT,
  skipItems,
  skipKey,
  skipSpace,
  stringEquals,
  type Visitor,
} from "./scan.ts";

/** One step of a path. It checks the whole of the value that it looks into, so the first step checks the document. */
type Step = (text: string, node: JsonNode) => JsonNode | undefined;

/** Finds the last member with this key. */
function memberStep(key: string): Step {
  let found: number = BAD;
  const visit: Visitor = (text, at) => {
    if (stringEquals(text, at, key)) found = skipKey(text, at);
  };
  return (text, node) => {
    if (typeof node !== "number" || codeAt(text, node) !== OPEN_OBJECT) return undefined;
    found = BAD;
    return skipItems(text, node, visit) === BAD || found === BAD ? undefined : found;
  };
}

/** Below the root, a key applied to an array gathers that member of each element, flattening arrays by one level. */
function gatheringStep(key: string): Step {
  const member = memberStep(key);
  return (text, node) => {
    const elements = elementsOf(text, node);
    if (elements === undefined) return member(text, node);
    const gathered = elements.flatMap((element) => {
      const value = member(text, element);
      return value === undefined || isJsonNull(text, value) ? [] : (elementsOf(text, value) ?? [value]);
    });
    return gathered.length === 0 ? undefined : gathered;
  };
}

/** A run such as `[*][0]`. One result stands alone, even after `*`. */
function indexStep(indexes: readonly string[]): Step {
  if (indexes.length === 1 && indexes[0] !== "*") return (text, node) => elementsOf(text, node)?.[Number(indexes[0])];
  return (text, node) => {
    let nodes: readonly JsonNode[] = [node];
    for (const index of indexes) {
      const lists = nodes.map((each) => elementsOf(text, each) ?? []);
      nodes = index === "*" ? lists.flat() : lists.flatMap((list) => list.slice(Number(index), Number(index) + 1));
    }
    return nodes.length > 1 ? nodes : nodes.at(0);
  };
}

function wholeDocument(text: string, node: JsonNode): JsonNode | undefined {
  const code = codeAt(text, node as number);
  return (code === OPEN_OBJECT || code === OPEN_ARRAY) && skipItems(text, node as number, undefined) !== BAD
    ? node
    : undefined;
}

function parsePath(path: string): Step[] | undefined {
  if (!/^\$(?:$|[.[])/.test(path)) return undefined;
  const steps: Step[] = [];
  for (const part of path === "$" ? [] : path.replace(/^\$\.?/, "").split(".")) {
    const key = /^[\w:\s-]+/.exec(part)?.[0];
    if (key !== undefined) steps.push(steps.length === 0 ? memberStep(key) : gatheringStep(key));
    else if (steps.length > 0 || !part.startsWith("[")) return undefined;
    const indexes = Array.from(part.matchAll(/\[(\d+|\*)\]/g), (match) => match[1]);
    if (indexes.length > 0) steps.push(indexStep(indexes));
    else if (key === undefined) return undefined;
  }
  return steps.length === 0 ? [wholeDocument] : steps;
}

/** Reads a path from JSON text as `get_json_object` does. Undefined for a path that Hive cannot follow. */
export function compileJsonPath(path: string): ((json: string) => string | null) | undefined {
  const steps = parsePath(path);
  if (steps === undefined) return undefined;
  return (json) => {
    let node: JsonNode | undefined = skipSpace(json, 0);
    for (let index = 0; index < steps.length && node !== undefined; index++) node = steps[index](json, node);
    return printResult(json, node);
  };
}

/** The top-level members with these keys, in one pass, as `json_tuple` gives them. All NULL for bad JSON. */
export function readJsonMembers(json: string, keys: readonly (string | null)[]): (string | null)[] {
  const found: (number | undefined)[] = keys.map(() => undefined);
  const visit: Visitor = (text, at) => {
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index];
      if (key !== null && stringEquals(text, at, key)) found[index] = skipKey(text, at);
    }
  };
  const root = skipSpace(json, 0);
  const isObject = codeAt(json, root) === OPEN_OBJECT && skipItems(json, root, visit) !== BAD;
  return found.map((node) => (isObject ? printResult(json, node) : null));
}
