// Code for exact numbers. It computes in doubles, and checks only what the operands' limits do not already prove.
import {
  addExact,
  divideHalfUp,
  type Exact,
  multiplyExact,
  powerOfTen,
  remainderExact,
  subtractExact,
  tryDividing,
} from "../../values/types/exact.ts";
import type { DecimalType } from "../../values/types/hive-type.ts";
import { overflowWarning } from "../../values/types/overflow.ts";
import type { Call, Implementation } from "../definition.ts";
import { type Atom, bracketed, type Code, isSmall, type LoopWriter, notNull } from "../template.ts";

export type RingOperator = "+" | "-" | "*";

export const EXACT_OPERATIONS: Readonly<Record<RingOperator, (a: Exact, b: Exact) => Exact>> = {
  "+": addExact,
  "-": subtractExact,
  "*": multiplyExact,
};

export interface Attempt {
  readonly operands: readonly Code[];
  /** JavaScript that is right when the operands are numbers and its magnitude is at most `trusted`. */
  readonly fast: string;
  readonly trusted: number;
  /** Gives the result from the operands in every other case. */
  readonly slow: Implementation;
}

/** Returns the result's name. The fast side is written out so that each loop keeps its own type feedback. */
export function attempt(loop: LoopWriter, { operands, fast, trusted, slow }: Attempt): Atom {
  const checks = operands.filter((code) => !isSmall(code)).map((code) => `typeof ${code.value} === "number"`);
  const result = loop.name("exact");
  const values = operands.map((code) => code.value).join(", ");
  loop.line(`let ${result} = ${checks.length === 0 ? fast : `${checks.join(" && ")} ? ${fast} : NaN`};`);
  loop.line(`if (!(Math.abs(${result}) <= ${trusted})) ${result} = ${loop.bind(slow, "slowly")}(${values});`);
  return result;
}

/** `slow` gives the results whose magnitude is over `trusted`. */
export function ringCode(
  loop: LoopWriter,
  operator: RingOperator,
  [a, b]: readonly Code[],
  trusted = Number.MAX_SAFE_INTEGER,
  slow = EXACT_OPERATIONS[operator],
): Code {
  const limit = operator === "*" ? Math.max(a.limit, 1) * Math.max(b.limit, 1) : a.limit + b.limit;
  const fast = `${a.value} ${operator} ${b.value}`;
  return notNull(
    limit <= trusted ? loop.define(fast) : attempt(loop, { operands: [a, b], fast, trusted, slow }),
    limit,
  );
}

function powerCode(loop: LoopWriter, exponent: number): Code {
  const power = powerOfTen(exponent);
  return notNull(typeof power === "number" ? bracketed(power) : loop.bind(power, "power"), Number(power));
}

/** Moves an unscaled decimal to another scale, rounding half up. */
export function rescaleCode(loop: LoopWriter, code: Code, from: number, to: number): Code {
  if (from === to) return code;
  const power = powerCode(loop, Math.abs(to - from));
  if (to > from) return ringCode(loop, "*", [code, power]);
  return notNull(quotientCode(loop, code, 0, power), Math.ceil(code.limit / power.limit) + 1);
}

/** `dividend * 10^digits / divisor`, rounded half up. The divisor is not zero. */
export function quotientCode(loop: LoopWriter, dividend: Code, digits: number, divisor: Code): Atom {
  const power = powerOfTen(digits);
  if (isSmall(divisor) && Math.max(dividend.limit, 1) * Number(power) * 2 <= Number.MAX_SAFE_INTEGER) {
    const share = loop.define(`${dividend.value} * ${power} / ${divisor.value}`, "share");
    // Twice a share has an odd whole part just when its fraction is a half or more.
    return loop.define(`Math.trunc(2 * ${share}) - Math.trunc(${share})`);
  }
  return attempt(loop, {
    operands: [dividend, divisor],
    fast: `${loop.bind(tryDividing, "divide")}(${dividend.value}, ${digits}, ${divisor.value})`,
    trusted: Number.MAX_SAFE_INTEGER,
    slow: (a: Exact, b: Exact) => divideHalfUp(multiplyExact(a, power), b),
  });
}

/** NULL, with a warning, if the value has too many digits for the type. */
export function fitCode(call: Call, loop: LoopWriter, code: Code, type: DecimalType): Code {
  const { precision } = type;
  const firstTooBig = Number(powerOfTen(precision));
  // A limit beyond the safe integers has been rounded, so it proves less.
  if ((isSmall(code) ? code.limit : code.limit * 2) < firstTooBig) return code;
  const power = powerCode(loop, precision);
  const outside = `${code.value} >= ${power.value} || ${code.value} <= -${power.value}`;
  const isNull = loop.define(
    isSmall(power) ? outside : `typeof ${code.value} === "bigint" && (${outside})`,
    "overflow",
  );
  loop.line(`if (${isNull}) ${loop.bind(call.warn, "warn")}(${loop.bind(overflowWarning(type), "warning")});`);
  return { value: loop.define(`${isNull} ? 0 : ${code.value}`), isNull, limit: firstTooBig - 1 };
}

/** The remainder takes the dividend's sign, and is NULL for a divisor of zero. */
export function remainderCode(loop: LoopWriter, [a, b]: readonly Code[]): Code {
  const isNull = loop.define(`${b.value} === 0`, "byZero");
  const remainder =
    isSmall(a) && isSmall(b)
      ? `${a.value} - Math.trunc(${a.value} / ${b.value}) * ${b.value}`
      : a.asLong && b.asLong && isSmall(b)
        ? `Number(BigInt.asIntN(64, ${a.asLong()} % ${b.asLong()}))`
        : `${loop.bind(remainderExact, "remainder")}(${a.value}, ${b.value})`;
  return { value: loop.define(`${isNull} ? 0 : ${remainder}`), isNull, limit: Math.min(a.limit, b.limit) };
}
