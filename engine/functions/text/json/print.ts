import { formatDouble } from "../../../types/format.ts";
import { BAD, codeAt, OPEN_ARRAY, OPEN_OBJECT, QUOTE, readString, skipItems, skipKey, skipValue } from "./scan.ts";

/** The offset of a value in text that has been checked, or a list that a path gathered. */
export type JsonNode = number | readonly JsonNode[];

export function isJsonNull(text: string, node: JsonNode): boolean {
  return typeof node === "number" && codeAt(text, node) === 110;
}

/** Undefined unless the node is a well-formed array. */
export function elementsOf(text: string, node: JsonNode): readonly JsonNode[] | undefined {
  if (typeof node !== "number") return node;
  if (codeAt(text, node) !== OPEN_ARRAY) return undefined;
  const elements: number[] = [];
  return skipItems(text, node, (_, at) => elements.push(at)) === BAD ? undefined : elements;
}

function quote(content: string): string {
  return JSON.stringify(content).replaceAll(/\\(?:u(....)|.)/g, (escape, hex: string | undefined) =>
    hex === undefined ? escape : `\\u${hex.toUpperCase()}`,
  );
}

/** Hive reads a number with a fraction or an exponent as a double, and prints it as one. */
function printScalar(raw: string): string {
  if (raw > ":") return raw;
  return /[.eE]/.test(raw) ? formatDouble(Number(raw)) : raw === "-0" ? "0" : raw;
}

function printJson(text: string, node: JsonNode): string {
  if (typeof node !== "number" || codeAt(text, node) === OPEN_ARRAY) {
    const elements = elementsOf(text, node) ?? [];
    return `[${elements.map((element) => printJson(text, element)).join(",")}]`;
  }
  if (codeAt(text, node) === OPEN_OBJECT) {
    const members = new Map<string, number>();
    skipItems(text, node, (_, at) => members.set(readString(text, at), skipKey(text, at)));
    return `{${Array.from(members, ([key, value]) => `${quote(key)}:${printJson(text, value)}`).join(",")}}`;
  }
  if (codeAt(text, node) === QUOTE) return quote(readString(text, node));
  return printScalar(text.slice(node, skipValue(text, node)));
}

/** A value as Hive returns it: a string without its quotes, null as NULL, and anything else as compact JSON. */
export function printResult(text: string, node: JsonNode | undefined): string | null {
  if (node === undefined || isJsonNull(text, node)) return null;
  const isString = typeof node === "number" && codeAt(text, node) === QUOTE;
  return isString ? readString(text, node) : printJson(text, node);
}
