/**
 * An integer of any size: a `number` whenever it is a safe integer, and only otherwise a `bigint`.
 * Nearly all data stays on the fast side, and `<` and `===` are right across the two forms.
 */
export type Exact = number | bigint;

const MAX_SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const MIN_SAFE = -MAX_SAFE;

export function toExact(value: bigint): Exact {
  return value > MAX_SAFE || value < MIN_SAFE ? value : Number(value);
}

export function addExact(a: Exact, b: Exact): Exact {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a + b)) return a + b;
  return toExact(BigInt(a) + BigInt(b));
}

export function subtractExact(a: Exact, b: Exact): Exact {
  return addExact(a, -b);
}

export function multiplyExact(a: Exact, b: Exact): Exact {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a * b)) return a * b + 0;
  return toExact(BigInt(a) * BigInt(b));
}

/** Wraps around as Java's `long` does. */
export function wrapToLong(value: Exact): Exact {
  return typeof value === "number" ? value : toExact(BigInt.asIntN(64, value));
}

/** Those below 10^16 are safe integers, and those beyond 10^22 are not exact. */
const ROUGH_POWERS = Float64Array.from({ length: 128 }, (_, exponent) => Number(`1e${exponent}`));
const widePowers: bigint[] = [];

export function powerOfTen(exponent: number): Exact {
  return exponent >= 0 && exponent < 16 ? ROUGH_POWERS[exponent] : (widePowers[exponent] ??= 10n ** BigInt(exponent));
}

/** The quotient, rounded towards zero. */
export function divideTruncating(dividend: Exact, divisor: Exact): Exact {
  if (typeof dividend === "number" && typeof divisor === "number") return Math.trunc(dividend / divisor) + 0;
  return toExact(BigInt(dividend) / BigInt(divisor));
}

/** What `divideTruncating` leaves over: it has the dividend's sign. */
export function remainderExact(dividend: Exact, divisor: Exact): Exact {
  if (typeof dividend === "number" && typeof divisor === "number") {
    // As exact as `%` for safe integers, and several times quicker beyond 32 bits.
    return dividend - Math.trunc(dividend / divisor) * divisor + 0;
  }
  return toExact(BigInt(dividend) % BigInt(divisor));
}

/** The quotient, with halves rounded away from zero. */
export function divideHalfUp(dividend: Exact, divisor: Exact): Exact {
  if (typeof dividend === "number" && typeof divisor === "number") {
    const quotient = Math.trunc(dividend / divisor) + 0;
    const remainder = dividend - quotient * divisor;
    if (Math.abs(remainder) * 2 < Math.abs(divisor)) return quotient;
    return dividend < 0 === divisor < 0 ? quotient + 1 : quotient - 1;
  }
  const [a, b] = [BigInt(dividend), BigInt(divisor)];
  const half = a < 0n === b < 0n ? b : -b;
  return toExact((2n * a + half) / (2n * b));
}

/** Twice this is still a safe integer, so that a half can be told. */
const MOST_DIVIDED = 2 ** 52 - 1;

/**
 * `dividend * 10^digits / divisor`, rounded half up, by long division in doubles. It is right whenever it gives a safe
 * integer: an inexact power scales only a zero or a result that is too large anyway. It never sees a `bigint`, so V8 can
 * inline it in a loop and box nothing.
 */
export function tryDividing(dividend: number, digits: number, divisor: number): number {
  let quotient = 0;
  let rest = dividend;
  let left = digits;
  while (Math.abs(rest) * ROUGH_POWERS[left] > MOST_DIVIDED) {
    const whole = Math.trunc(rest / divisor);
    rest -= whole * divisor;
    quotient += whole;
    if (!(Math.abs(quotient) * ROUGH_POWERS[left] <= Number.MAX_SAFE_INTEGER)) return NaN;
    let step = left;
    while (step > 0 && Math.abs(rest) * ROUGH_POWERS[step] > MOST_DIVIDED) step--;
    if (step === 0) return NaN;
    quotient *= ROUGH_POWERS[step];
    rest *= ROUGH_POWERS[step];
    left -= step;
  }
  const share = (rest * ROUGH_POWERS[left]) / divisor;
  return quotient * ROUGH_POWERS[left] + (Math.trunc(2 * share) - Math.trunc(share));
}

/** `dividend * 10^digits / divisor`, rounded half up. */
export function divideScaled(dividend: Exact, digits: number, divisor: Exact): Exact {
  const tried = typeof dividend === "number" && typeof divisor === "number" && tryDividing(dividend, digits, divisor);
  return Number.isSafeInteger(tried)
    ? (tried as number)
    : divideHalfUp(multiplyExact(dividend, powerOfTen(digits)), divisor);
}

/** Moves an unscaled decimal to another scale, rounding half up. */
export function rescale(value: Exact, from: number, to: number): Exact {
  if (from === to) return value;
  return to > from ? multiplyExact(value, powerOfTen(to - from)) : divideHalfUp(value, powerOfTen(from - to));
}

/** The value, or null if it has more than `precision` digits. */
export function fitPrecision(value: Exact, precision: number): Exact | null {
  const limit = powerOfTen(precision);
  return value < limit && -value < limit ? value : null;
}
