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

const SAFE_POWERS = Float64Array.from({ length: 16 }, (_, exponent) => Number(10n ** BigInt(exponent)));
const widePowers: bigint[] = [];

export function powerOfTen(exponent: number): Exact {
  return exponent >= 0 && exponent < 16 ? SAFE_POWERS[exponent] : (widePowers[exponent] ??= 10n ** BigInt(exponent));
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

/** `dividend * 10^digits / divisor`, rounded half up. Long division keeps a small quotient clear of `bigint`. */
export function divideScaled(dividend: Exact, digits: number, divisor: Exact): Exact {
  const power = powerOfTen(digits);
  if (typeof dividend === "number" && typeof divisor === "number" && typeof power === "number") {
    const whole = Math.trunc(dividend / divisor);
    const rest = (dividend - whole * divisor) * power;
    if (Number.isSafeInteger(rest) && Number.isSafeInteger((Math.abs(whole) + 1) * power)) {
      return whole * power + (divideHalfUp(rest, divisor) as number);
    }
  }
  return divideHalfUp(multiplyExact(dividend, power), divisor);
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
