import { BOOLEAN, type HiveType, isComplex, isFloating } from "../../types/hive-type.ts";
import { valueKey } from "../../types/value-key.ts";
import type { Value } from "../../types/value.ts";
import type { Call, ScalarFunction } from "../definition.ts";
import { type Code, type LoopWriter, NEVER } from "../template.ts";
import { matchedType } from "./compared-type.ts";
import { operandAt, relationCode } from "./comparison-code.ts";
import { scalar } from "./define.ts";
import { connectiveCode } from "./logic.ts";

/** Up to here, comparing with each value is quicker than hashing. */
const SHORT_LIST = 10;

function lookup(loop: LoopWriter, type: HiveType, sought: string, values: readonly Value[]): string {
  if (isComplex(type)) {
    return `${loop.bind(new Set(values.map(valueKey)), "keys")}.has(${loop.bind(valueKey, "keyOf")}(${sought}))`;
  }
  if (values.length > SHORT_LIST || isFloating(type)) return `${loop.bind(new Set(values), "list")}.has(${sought})`;
  return `(${values.map((value) => `${sought} === ${loop.bind(value, "item")}`).join(" || ") || "false"})`;
}

/** All the constants take one lookup, and each other item a comparison. */
function inCode(call: Call, type: HiveType, args: readonly (() => Code)[], loop: LoopWriter): Code {
  const sought = operandAt(call, 0, args[0]());
  const constants: Value[] = [];
  const comparisons: (() => Code)[] = [];
  for (let position = 1; position < args.length; position++) {
    const constant = call.constant(position);
    if (constant !== undefined) constants.push(constant);
    else comparisons.push(() => relationCode(loop, type, "=", sought, operandAt(call, position, args[position]())));
  }
  const values = constants.filter((constant) => constant !== null);
  const test = lookup(loop, type, sought.value, values);
  const value = loop.define(sought.isNull === NEVER ? test : `!${sought.isNull} && ${test}`, "found");
  const found: Code = { value, isNull: values.length < constants.length ? `(!${value})` : sought.isNull, limit: 1 };
  return comparisons.length === 0 ? found : connectiveCode(loop, "or", [() => found, ...comparisons]);
}

export const IN: ScalarFunction = scalar({
  name: "in",
  arity: [2, Infinity],
  signature: "x [NOT] IN (a, b, ...)",
  summary: "Whether x equals any item. If none does and x or an item is NULL, the answer is NULL, also for NOT IN.",
  example: ["SELECT 2 IN (1, 2), 3 IN (1, NULL)", "true\tNULL"],
  resolve(call) {
    const type = matchedType(call, [...call.types.keys()]);
    const params = call.types.map(() => type);
    return { params, returns: BOOLEAN, control: (args, loop) => inCode(call, type, args, loop) };
  },
});
