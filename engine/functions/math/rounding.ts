import { QueryError } from "../../base/errors.ts";
import { decimalToDouble, doubleToLong, nearestUnscaled } from "../../values/types/cast-number.ts";
import {
  addExact,
  divideHalfUp,
  divideTruncating,
  type Exact,
  multiplyExact,
  powerOfTen,
  remainderExact,
  rescale,
  toExact,
} from "../../values/types/exact.ts";
import {
  BIGINT,
  decimal,
  type DecimalType,
  DOUBLE,
  type HiveType,
  INT,
  type IntegerKind,
  isInteger,
  MAX_PRECISION,
} from "../../values/types/hive-type.ts";
import { wrapInteger } from "../../values/types/integer-range.ts";
import { decimalFitter } from "../../values/types/overflow.ts";
import { scalar } from "../define.ts";
import type { Call, ScalarBinding, ScalarFunction } from "../definition.ts";
import { say } from "../messages.ts";
import { decimalTemplate } from "../operators/cast.ts";
import { attempt } from "../operators/exact-code.ts";
import { decidedType, wholeDigits } from "../operators/numeric-types.ts";
import { expectType } from "../signature.ts";
import { type Code, type LoopWriter, notNull } from "../template.ts";
import { numberType } from "./elementary.ts";

/** A way to round a quotient to an integer. The divisor is positive. */
type Division = (dividend: Exact, divisor: Exact) => Exact;

function divideHalfEven(dividend: Exact, divisor: Exact): Exact {
  const away = divideHalfUp(dividend, divisor);
  const twiceTheRest = multiplyExact(remainderExact(dividend, divisor), dividend < 0 ? -2 : 2);
  return twiceTheRest === divisor && remainderExact(away, 2) !== 0 ? divideTruncating(dividend, divisor) : away;
}

/** Rounds towards positive (1) or negative (-1) infinity. */
function divideTowards(direction: 1 | -1): Division {
  return (dividend, divisor) => {
    const isShort = Number(remainderExact(dividend, divisor)) * direction > 0;
    return addExact(divideTruncating(dividend, divisor), isShort ? direction : 0);
  };
}

/** More than any exact number has, so that dropping further digits changes nothing. */
const MOST_DROPPED = MAX_PRECISION + 2;

/** Rounds so that the last `digits` digits are zeros. */
function roundOff(value: Exact, digits: number, divide: Division): Exact {
  if (digits <= 0) return value;
  const unit = powerOfTen(Math.min(digits, MOST_DROPPED));
  return multiplyExact(divide(value, unit), unit);
}

/** Hive rounds the digits that a double prints with, so 1.005 goes up although the double is a little less. */
function roundDouble(x: number, places: number, divide: Division): number {
  if (!Number.isFinite(x)) return x;
  const nearest = nearestUnscaled(x, places);
  if (!Number.isNaN(nearest)) return decimalToDouble(nearest, places);
  const [mantissa, exponent] = x.toExponential().split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  const scale = fraction.length - Number(exponent);
  return Number(`${roundOff(toExact(BigInt(whole + fraction)), scale - places, divide)}e${-scale}`);
}

function resolveDecimalRound(
  call: Call,
  type: DecimalType,
  params: readonly HiveType[],
  divide: Division,
): ScalarBinding {
  const constant = params.length === 1 ? 0 : call.constant(1);
  if (constant === undefined) throw new QueryError(say("functions.varyingPlaces", { name: call.name }));
  const places = Number(constant);
  const scale = Math.min(Math.max(places, 0), MAX_PRECISION);
  // Rounding can carry into one more digit.
  const whole = wholeDigits(type) + Number(places < type.scale);
  const returns = decimal(Math.min(whole + scale, MAX_PRECISION), scale);
  if (divide === divideHalfUp && places === scale) {
    const template = decimalTemplate(call, type, returns);
    return { params, returns, inline: ([x], loop) => template(x, loop) };
  }
  const fit = decimalFitter(returns, call.warn);
  const evaluate = (x: Exact): Exact | null =>
    fit(rescale(roundOff(x, type.scale - places, divide), type.scale, scale));
  return { params, returns, evaluate };
}

function resolveRound(call: Call, divide: Division): ScalarBinding {
  const type = numberType(call);
  const hasPlaces = call.types.length === 2;
  if (hasPlaces) expectType(call, 1, say("functions.anInteger"), isInteger);
  const params = hasPlaces ? [type, INT] : [type];
  if (type.kind === "decimal") return resolveDecimalRound(call, type, params, divide);
  if (type.kind === "double") {
    return { params, returns: type, evaluate: (x: number, places = 0) => roundDouble(x, places, divide) };
  }
  const evaluate = isInteger(type)
    ? (x: Exact, places = 0): Exact => wrapInteger(roundOff(x, -places, divide), type.kind as IntegerKind)
    : (x: number, places = 0): number => Math.fround(roundDouble(x, places, divide));
  return { params, returns: type, evaluate };
}

function resolveWhole(call: Call, direction: 1 | -1): ScalarBinding {
  const type = numberType(call);
  if (isInteger(type)) return { params: [BIGINT], returns: BIGINT, inline: ([x]) => x };
  const rounding = direction === 1 ? "ceil" : "floor";
  if (type.kind === "decimal") {
    const returns = decidedType(call) ?? decimal(Math.min(wholeDigits(type) + 1, MAX_PRECISION), 0);
    const [divide, unit] = [divideTowards(direction), powerOfTen(type.scale - returns.scale)];
    const slow = (x: Exact): Exact => divide(x, unit);
    if (typeof unit === "bigint") return { params: [type], returns, evaluate: slow };
    const inline = ([x]: readonly Code[], loop: LoopWriter): Code => {
      const fast = `Math.${rounding}(${x.value} / ${unit}) + 0`;
      const value = attempt(loop, { operands: [x], fast, trusted: Number.MAX_SAFE_INTEGER, slow });
      return notNull(value, Math.ceil(x.limit / unit) + 1);
    };
    return { params: [type], returns, inline };
  }
  const round = Math[rounding];
  return { params: [DOUBLE], returns: BIGINT, evaluate: (x: number) => doubleToLong(round(x)) };
}

export const ROUNDING: readonly ScalarFunction[] = [
  scalar({
    name: "round",
    arity: [1, 2],
    signature: "round(x[, places])",
    summary: "Rounds to a number of decimal places, 0 by default, with halves away from zero. -1 rounds to tens.",
    example: ["SELECT round(2.5), round(1234.567, 2)", "3\t1234.57"],
    resolve: (call) => resolveRound(call, divideHalfUp),
  }),
  scalar({
    name: "bround",
    arity: [1, 2],
    signature: "bround(x[, places])",
    summary: "Rounds as round does, but with halves going to the even neighbour.",
    example: ["SELECT bround(2.5), bround(3.5)", "2\t4"],
    resolve: (call) => resolveRound(call, divideHalfEven),
  }),
  scalar({
    name: "floor",
    arity: 1,
    signature: "floor(x)",
    summary: "The largest integer that is not above x.",
    example: ["SELECT floor(-1.5)", "-2"],
    resolve: (call) => resolveWhole(call, -1),
  }),
  scalar({
    name: "ceil",
    aliases: ["ceiling"],
    arity: 1,
    signature: "ceil(x)",
    summary: "The smallest integer that is not below x.",
    example: ["SELECT ceil(1.2)", "2"],
    resolve: (call) => resolveWhole(call, 1),
  }),
];
