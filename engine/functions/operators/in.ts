import { powerOfTwoFor } from "../../base/powers-of-two.ts";
import { isStoredAsText } from "../../values/columns/build.ts";
import { BOOLEAN, type HiveType, isComplex, isFloating } from "../../values/types/hive-type.ts";
import { valueKey } from "../../values/types/value-key.ts";
import type { Value } from "../../values/types/value.ts";
import { scalar } from "../define.ts";
import type { Call, ScalarFunction } from "../definition.ts";
import { bracketed, type Code, type LoopWriter, NEVER } from "../template.ts";
import { membershipIn } from "../text/matching.ts";
import { matchedType } from "./compared-type.ts";
import { operandAt, relationCode } from "./comparison-code.ts";
import { connectiveCode } from "./logic.ts";

/** Up to here, comparing with each value is quicker than hashing. */
const SHORT_LIST = 10;
const MOST_PLACES = 2 ** 16;

/** Writes a test of whether a value is in a list. */
type Lookup = (loop: LoopWriter, sought: string) => string;

/** Each value's place is its low bits, and holds the value itself. A place that has none holds another's. */
function lookupByLowBits(values: readonly Value[]): Lookup | undefined {
  if (!values.every((value): value is number => typeof value === "number" && (value | 0) === value)) return undefined;
  for (let size = powerOfTwoFor(values.length); size <= MOST_PLACES; size *= 2) {
    const places = new Int32Array(size).fill(values[0]);
    for (const value of values) places[value & (size - 1)] = value;
    if (values.some((value) => places[value & (size - 1)] !== value)) continue;
    return (loop, sought) =>
      `(typeof ${sought} === "number" && ${loop.bind(places, "places")}[${sought} & ${loop.bind(size - 1, "mask")}] === ${sought})`;
  }
  return undefined;
}

function lookupIn(type: HiveType, values: readonly Value[]): Lookup {
  if (isStoredAsText(type)) {
    const isMember = membershipIn(values as readonly string[]);
    return (loop, sought) => `${loop.bind(isMember, "isMember")}(${sought})`;
  }
  if (isComplex(type)) {
    const keys = new Set(values.map(valueKey));
    return (loop, sought) => `${loop.bind(keys, "keys")}.has(${loop.bind(valueKey, "keyOf")}(${sought}))`;
  }
  const byLowBits = values.length > 2 && !isFloating(type) && lookupByLowBits(values);
  if (byLowBits) return byLowBits;
  if (values.length > SHORT_LIST || isFloating(type)) {
    const list = new Set(values);
    return (loop, sought) => `${loop.bind(list, "list")}.has(${sought})`;
  }
  return (loop, sought) =>
    `(${values.map((value) => `${sought} === ${loop.bind(value, "item")}`).join(" || ") || "false"})`;
}

type Template = (args: readonly (() => Code)[], loop: LoopWriter) => Code;

/** All the constants take one lookup, and each other item a comparison. */
function inTemplate(call: Call, type: HiveType): Template {
  const items = call.types.slice(1).map((_, i) => call.constant(i + 1));
  const varying = items.flatMap((item, i) => (item === undefined ? [i + 1] : []));
  const constants = items.filter((item) => item !== undefined && item !== null);
  const lookup = lookupIn(type, constants);
  return (args, loop) => {
    const sought = operandAt(call, 0, args[0]());
    const test = lookup(loop, sought.value);
    const value = loop.define(sought.isNull === NEVER ? test : `!${sought.isNull} && ${test}`, "found");
    const found: Code = { value, isNull: items.includes(null) ? bracketed(`!${value}`) : sought.isNull, limit: 1 };
    const comparisons = varying.map(
      (position) => () => relationCode(loop, type, "=", sought, operandAt(call, position, args[position]())),
    );
    return comparisons.length === 0 ? found : connectiveCode(loop, "or", [() => found, ...comparisons]);
  };
}

export const IN: ScalarFunction = scalar({
  name: "in",
  arity: [2, Infinity],
  searchesList: true,
  signature: "x [NOT] IN (a, b, ...)",
  summary: "Whether x equals any item. If none does and x or an item is NULL, the answer is NULL, also for NOT IN.",
  example: ["SELECT 2 IN (1, 2), 3 IN (1, NULL)", "true\tNULL"],
  resolve(call) {
    const type = matchedType(call, [...call.types.keys()]);
    const params = call.types.map(() => type);
    // Only by the time that code is written have the items been cast to the type.
    let template: Template | undefined;
    const control: Template = (args, loop) => (template ??= inTemplate(call, type))(args, loop);
    return { params, returns: BOOLEAN, spans: "all", isNullWithFirst: true, control };
  },
});
