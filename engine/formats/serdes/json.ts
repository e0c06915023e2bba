import { type HiveType, isText, type NamedType } from "../../types/hive-type.ts";
import type { Value } from "../../types/value.ts";
import { entriesOf, isNumber, parseJson, textOf } from "../json/parse.ts";
import { unreadable } from "./lazy-primitives.ts";
import type { RowDecoder, SerDe, SerDeInput } from "./serde.ts";
import { fieldReader, valueRows } from "./value-rows.ts";

type Convert<Result> = (json: unknown, position: number) => Result;

/** Keys match fields in any case. The other keys are ignored, as in Hive. */
function recordConverter(
  fields: readonly NamedType[],
  input: SerDeInput,
  column?: string,
): Convert<Value[] | undefined> {
  const converters = fields.map(({ name, type }) => converterOf(column ?? name, type, input));
  const places = new Map(fields.map(({ name }, at) => [name.toLowerCase(), at]));
  return (json, position) => {
    const entries = entriesOf(json);
    const values = fields.map((): Value => null);
    for (const [key, member] of entries ?? []) {
      const at = places.get(key.toLowerCase());
      if (at !== undefined) values[at] = converters[at](member, position);
    }
    return entries && values;
  };
}

/** Gives undefined for JSON of the wrong shape. */
function shapeConverter(column: string, type: HiveType, input: SerDeInput): Convert<Value | undefined> {
  switch (type.kind) {
    case "struct":
      return recordConverter(type.fields, input, column);
    case "array": {
      const element = converterOf(column, type.element, input);
      return (json, position) => (Array.isArray(json) ? json.map((item) => element(item, position)) : undefined);
    }
    case "map": {
      const [key, value] = [converterOf(column, type.key, input), converterOf(column, type.value, input)];
      return (json, position) => {
        const entries = entriesOf(json)?.map(([name, item]) => [key(name, position), value(item, position)] as const);
        return entries && new Map(entries.filter(([name]) => name !== null));
      };
    }
    default: {
      const read = fieldReader({ name: column, type }, input);
      return (json, position) => {
        const isScalar = typeof json !== "object" || isNumber(json);
        if (!isScalar && !isText(type)) return undefined;
        return read(textOf(json), position);
      };
    }
  }
}

function converterOf(column: string, type: HiveType, input: SerDeInput): Convert<Value> {
  const convert = shapeConverter(column, type, input);
  return (json, position) => {
    const value = json === null ? null : convert(json, position);
    if (value === undefined) input.complain(unreadable(column, type), position, textOf(json));
    return value ?? null;
  };
}

/** One JSON object on each line. Long numbers keep all their digits. */
export const json: SerDe = {
  className: "JsonSerDe",
  open(input: SerDeInput): RowDecoder {
    const convert = recordConverter(input.columns, input);
    const isLenient = input.properties["ignore.malformed.json"]?.toLowerCase() === "true";
    return valueRows(input, (line, position) => {
      const row = convert(parseJson(line).json, position);
      if (row) return row;
      if (!isLenient && line.trim() !== "") input.refuse("Each line must hold one whole JSON object", position, line);
      input.complain("Lines that hold no JSON object became rows of NULL", position, line);
      return [];
    });
  },
};
