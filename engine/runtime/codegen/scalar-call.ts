import { memoize } from "../../base/memo.ts";
import type { ScalarBinding } from "../../functions/definition.ts";
import { anyNull, bracketed, type Code, NEVER, notNull, valueOrNull } from "../../functions/template.ts";
import type { CallExpr, ConstantExpr } from "../../plan/expression.ts";
import { canBeWide, isStoredAsText } from "../../values/columns/build.ts";
import { ByteSpan } from "../../values/columns/byte-span.ts";
import type { Exact } from "../../values/types/exact.ts";
import { type HiveType, isFloating, isInteger } from "../../values/types/hive-type.ts";
import type { Loop } from "./loop.ts";

const spanOf = memoize(({ value }: ConstantExpr) => ByteSpan.of(value as string));

export function writeConstant(loop: Loop, constant: ConstantExpr, asSpan: boolean): Code {
  const { value, type } = constant;
  if (value === null) return { value: bracketed(placeholder(type)), isNull: bracketed(true), limit: 0 };
  if (asSpan) return notNull(loop.bind(spanOf(constant), "constant"));
  const magnitude = typeof value === "number" && !isFloating(type) ? Math.abs(value) : Infinity;
  const isExact = isInteger(type) || type.kind === "decimal";
  const isLong = isExact && (typeof value !== "bigint" || BigInt.asIntN(64, value) === value);
  const asLong = isLong ? (): string => `${loop.bind(BigInt64Array.of(BigInt(value as Exact)), "long")}[0]` : undefined;
  return { value: loop.bind(value, "constant"), isNull: NEVER, limit: magnitude, asLong };
}

/** What a NULL's variable holds: of the same kind as its other values, so that V8 can keep numbers unboxed. */
function placeholder(type: HiveType): string {
  return type.kind === "boolean" ? "false" : "0";
}

function limitOfType(type: HiveType): number {
  if (canBeWide(type) || isFloating(type)) return Infinity;
  return type.kind === "decimal" ? 10 ** type.precision - 1 : 2 ** 31;
}

/** Turns the code for a string into that for a span, or the other way round. */
export function convertText(loop: Loop, code: Code, toSpan: boolean): Code {
  const text = toSpan
    ? `${loop.bind(new ByteSpan(), "out")}.clear().appendString(${code.value})`
    : `${code.value}.toString()`;
  return { ...code, value: loop.define(code.isNull === NEVER ? text : `${code.isNull} ? null : ${text}`, "text") };
}

/** Writes one call. `args` writes each argument's code at the place where it is called. */
export function writeCall(loop: Loop, call: CallExpr, binding: ScalarBinding, args: readonly (() => Code)[]): Code {
  if ("control" in binding) return binding.control(args, loop);
  const codes = args.map((write) => write());

  const invoke = (values: readonly string[]): Code => {
    if ("inline" in binding) {
      const present = codes.map((code) => ({ ...code, isNull: NEVER }));
      return binding.inline(present, loop);
    }
    const out = binding.spans && isStoredAsText(call.type) ? [loop.bind(new ByteSpan(), "out")] : [];
    const value = loop.define(`${loop.bind(binding.evaluate, call.name)}(${[...out, ...values].join(", ")})`);
    return { value, isNull: bracketed(`${value} === null`), limit: limitOfType(call.type) };
  };
  if ("evaluate" in binding && binding.seesNulls) return invoke(codes.map(valueOrNull));

  const values = codes.map((code) => code.value);
  const skip = anyNull(codes);
  if (skip === NEVER) return invoke(values);
  const [value, isNull] = [loop.name("v"), loop.name("isNull")];
  let limit = Infinity;
  loop.line(`let ${value} = ${placeholder(call.type)}, ${isNull} = true;`);
  loop.block(`if (!${skip})`, () => {
    const result = invoke(values);
    loop.line(`${value} = ${result.value}; ${isNull} = ${result.isNull};`);
    limit = result.limit;
  });
  return { value, isNull, limit };
}
