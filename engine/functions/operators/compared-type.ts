import { QueryError } from "../../errors.ts";
import { casterOf } from "../../types/cast.ts";
import { comparisonType } from "../../types/coercion.ts";
import { type HiveType, isFloating, isInteger, isNumeric, isText, STRING, typeName } from "../../types/hive-type.ts";
import type { Value } from "../../types/value.ts";
import type { Call } from "../definition.ts";

function cast(value: Value, from: HiveType, to: HiveType): Value {
  return value === null ? null : (casterOf(from, to)?.(value) ?? null);
}

function isExact(type: HiveType): boolean {
  return isNumeric(type) && !isFloating(type);
}

/** Whether a constant can be read as the type of the column that it is compared with, which then needs no cast. */
function readsAs(column: HiveType, type: HiveType, value: Value): boolean {
  if (value === null) return type.kind === "void";
  if (isFloating(column)) return (isNumeric(type) || isText(type)) && cast(value, type, column) !== null;
  if (isText(type) && column.kind === "char") return Array.from((value as string).trimEnd()).length <= column.length;
  if (isText(type))
    return isInteger(column) && /^[+-]?\d+$/.test(value as string) && cast(value, type, column) !== null;
  const sameFamily = isExact(column) ? isExact(type) : column.kind === "date" && type.kind === "timestamp";
  return sameFamily && cast(cast(value, type, column), column, type) === value;
}

/** The type of the one argument that is not a constant, if the others can all be read as that. */
function columnType(call: Call, positions: readonly number[]): HiveType | undefined {
  const columns = positions.filter((position) => call.constant(position) === undefined);
  if (columns.length !== 1) return undefined;
  const type = call.types[columns[0]];
  const fits = (at: number): boolean => at === columns[0] || readsAs(type, call.types[at], call.constant(at) ?? null);
  return positions.every(fits) ? type : undefined;
}

/** The one type in which the arguments at these positions are compared with each other. */
export function comparedType(call: Call, positions: readonly number[] = [...call.types.keys()]): HiveType {
  const column = columnType(call, positions);
  if (column !== undefined) return column;
  const types = positions.map((position) => call.types[position]);
  const compared = types.reduce((a, b) => {
    const type = comparisonType(a, b);
    if (type === undefined) throw new QueryError(`Cannot compare ${typeName(a)} with ${typeName(b)}.`);
    return type;
  });
  if (compared.kind === "double" && types.some(isText)) {
    call.warn(
      "Text and a number are compared as doubles: text that is not a number becomes NULL, and long numbers lose digits. Cast one side to say what you mean.",
    );
  }
  return compared;
}

/** The same for a value (the first position) that is looked for in a list. Text in the list keeps its meaning. */
export function matchedType(call: Call, positions: readonly number[]): HiveType {
  const [sought, ...list] = positions.map((position) => call.types[position]);
  const staysText = isText(sought) && list.some(isText) && list.some(isNumeric);
  return staysText ? STRING : comparedType(call, positions);
}
