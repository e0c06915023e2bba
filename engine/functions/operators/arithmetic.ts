import { QueryError } from "../../base/errors.ts";
import { isInterval } from "../../values/types/coercion.ts";
import { divideTruncating, type Exact, wrapToLong } from "../../values/types/exact.ts";
import {
  BIGINT,
  DOUBLE,
  type HiveType,
  type IntegerKind,
  isFloating,
  isInteger,
} from "../../values/types/hive-type.ts";
import { INTEGER_RANGES, wrapInteger } from "../../values/types/integer-range.ts";
import { fixed, scalar } from "../define.ts";
import type { Call, ScalarBinding, ScalarFunction } from "../definition.ts";
import { say } from "../messages.ts";
import { anyNull, bracketed, type Code, type LoopWriter, notNull } from "../template.ts";
import {
  EXACT_OPERATIONS,
  fitCode,
  quotientCode,
  remainderCode,
  rescaleCode,
  ringCode,
  type RingOperator,
} from "./exact-code.ts";
import {
  arithmeticType,
  decidedType,
  decimalOperands,
  decimalQuotient,
  decimalResult,
  wholeDigits,
} from "./numeric-types.ts";
import { involvesTime, resolveTimeDifference, resolveTimeSum } from "./time-arithmetic.ts";

type Template = (args: readonly Code[], loop: LoopWriter) => Code;

function uniform(type: HiveType, inline: Template): ScalarBinding {
  return { params: [type, type], returns: type, inline };
}

function floatingTemplate(operator: RingOperator | "/" | "%", type: HiveType): Template {
  return ([a, b], loop) => {
    const result = `${a.value} ${operator} ${b.value}`;
    const code = notNull(loop.define(type.kind === "float" ? `Math.fround(${result})` : result));
    return operator === "/" || operator === "%" ? { ...code, isNull: bracketed(`${b.value} === 0`) } : code;
  };
}

/** Wraps around as Java does, and says so. */
function integerTemplate(call: Call, operator: RingOperator, kind: IntegerKind): Template {
  const { min, max } = INTEGER_RANGES[kind];
  const remedy = kind === "bigint" ? "decimal(38,0)" : "bigint";
  const warning = say("functions.wrapped", { kind, remedy });
  const slow = (a: Exact, b: Exact): Exact => {
    const exact = EXACT_OPERATIONS[operator](a, b);
    const wrapped = wrapInteger(exact, kind);
    if (wrapped !== exact) call.warn(warning);
    return wrapped;
  };
  return (args, loop) => {
    const { value, limit } = ringCode(loop, operator, args, Math.min(Number(max), Number.MAX_SAFE_INTEGER), slow);
    return notNull(value, Math.min(limit, -Number(min)));
  };
}

/** Each operand keeps its own type, and is brought to the scale that it needs inside the loop. */
function resolveDecimal(call: Call, operator: RingOperator | "%"): ScalarBinding {
  const operands = decimalOperands(call);
  const [a, b] = operands;
  const scale = operator === "*" ? a.scale + b.scale : Math.max(a.scale, b.scale);
  const wholes = operands.map(wholeDigits);
  const sumDigits = operator === "*" ? wholes[0] + wholes[1] : Math.max(...wholes);
  const whole = operator === "%" ? Math.min(...wholes) : sumDigits + 1;
  const returns = decidedType(call) ?? decimalResult(whole, scale);
  const inline: Template = (args, loop) => {
    const aligned = operator === "*" ? args : args.map((arg, i) => rescaleCode(loop, arg, operands[i].scale, scale));
    const exact = operator === "%" ? remainderCode(loop, aligned) : ringCode(loop, operator, aligned);
    const rounded = rescaleCode(loop, exact, scale, returns.scale);
    if (operator !== "%" && whole > wholeDigits(returns)) return fitCode(call, loop, rounded, returns);
    return { value: rounded.value, isNull: exact.isNull, limit: Math.min(rounded.limit, 10 ** returns.precision) };
  };
  return { params: call.types, returns, inline };
}

function resolveNumeric(call: Call, operator: RingOperator | "%"): ScalarBinding {
  const type = arithmeticType(call);
  if (type.kind === "decimal") return resolveDecimal(call, operator);
  if (isFloating(type)) return uniform(type, floatingTemplate(operator, type));
  if (operator === "%") return uniform(type, (args, loop) => remainderCode(loop, args));
  return uniform(type, integerTemplate(call, operator, type.kind as IntegerKind));
}

function resolveDivision(call: Call): ScalarBinding {
  if (arithmeticType(call).kind !== "decimal") return uniform(DOUBLE, floatingTemplate("/", DOUBLE));
  const [a, b] = decimalOperands(call);
  const returns = decidedType(call) ?? decimalQuotient(a, b);
  const digits = returns.scale + b.scale - a.scale;
  const inline: Template = ([dividend, divisor], loop) => {
    const scaled = digits < 0 ? rescaleCode(loop, dividend, 0 - digits, 0) : dividend;
    const byZero = { ...divisor, isNull: loop.define(`${divisor.value} === 0`, "byZero") };
    // A row that will be NULL divides zero by one, so that it neither throws nor warns.
    const above = notNull(loop.define(`${byZero.isNull} ? 0 : ${scaled.value}`), scaled.limit);
    const below = notNull(loop.define(`${byZero.isNull} ? 1 : ${divisor.value}`), divisor.limit);
    const limit = Math.max(scaled.limit, 1) * 10 ** Math.max(digits, 0);
    const fitted = fitCode(call, loop, notNull(quotientCode(loop, above, Math.max(digits, 0), below), limit), returns);
    return { ...fitted, isNull: anyNull([byZero, fitted]) };
  };
  return { params: call.types, returns, inline };
}

function signedType(call: Call): HiveType {
  return isInterval(call.types[0]) ? call.types[0] : arithmeticType(call);
}

function resolveNegative(call: Call): ScalarBinding {
  const type = signedType(call);
  const inline: Template = ([operand], loop) =>
    isInteger(type)
      ? integerTemplate(call, "-", type.kind as IntegerKind)([notNull(bracketed(0), 0), operand], loop)
      : notNull(loop.define(`-(${operand.value})`), operand.limit);
  return { params: [type], returns: type, inline };
}

export const ARITHMETIC: readonly ScalarFunction[] = [
  scalar({
    name: "+",
    arity: 2,
    signature: "a + b",
    summary:
      "Adds two numbers, or an interval to a date, a timestamp or an interval. Integers wrap around on overflow.",
    example: ["SELECT 1.5 + 2", "3.5"],
    resolve: (call) => (involvesTime(call) ? resolveTimeSum(call) : resolveNumeric(call, "+")),
  }),
  scalar({
    name: "-",
    arity: 2,
    signature: "a - b",
    summary: "Subtracts a number or an interval. One date or timestamp less another is an interval.",
    example: ["SELECT DATE '2024-03-01' - DATE '2024-02-01'", "29 00:00:00.000000000"],
    resolve: (call) => (involvesTime(call) ? resolveTimeDifference(call) : resolveNumeric(call, "-")),
  }),
  scalar({
    name: "*",
    arity: 2,
    signature: "a * b",
    summary: "Multiplies two numbers. Integers wrap around on overflow, and a decimal that overflows is NULL.",
    example: ["SELECT 1.25 * 3", "3.75"],
    resolve: (call) => resolveNumeric(call, "*"),
  }),
  scalar({
    name: "/",
    arity: 2,
    signature: "a / b",
    summary: "Divides two numbers. Two integers give a double, and a divisor of zero gives NULL.",
    example: ["SELECT 7 / 2", "3.5"],
    resolve: resolveDivision,
  }),
  scalar({
    name: "%",
    aliases: ["mod"],
    arity: 2,
    signature: "a % b",
    summary: "The remainder of a divided by b, with the sign of a. NULL when b is zero.",
    example: ["SELECT -7 % 3", "-1"],
    resolve: (call) => resolveNumeric(call, "%"),
  }),
  fixed({
    name: "div",
    params: [BIGINT, BIGINT],
    returns: BIGINT,
    signature: "a DIV b",
    summary: "Divides two integers and drops the fraction. A divisor of zero is an error.",
    example: ["SELECT 7 DIV 2", "3"],
    evaluate(dividend: Exact, divisor: Exact): Exact {
      if (divisor === 0) throw new QueryError(say("functions.divByZero"));
      return wrapToLong(divideTruncating(dividend, divisor));
    },
  }),
  scalar({
    name: "negative",
    arity: 1,
    signature: "negative(x)",
    summary: "A number or an interval with its sign reversed. Also written -x.",
    example: ["SELECT negative(4)", "-4"],
    resolve: resolveNegative,
  }),
  scalar({
    name: "positive",
    arity: 1,
    signature: "positive(x)",
    summary: "A number or an interval, unchanged. Also written +x.",
    example: ["SELECT positive(-4)", "-4"],
    resolve: (call) => ({ params: [signedType(call)], returns: signedType(call), inline: ([operand]) => operand }),
  }),
];
