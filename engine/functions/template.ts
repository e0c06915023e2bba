declare const whole: unique symbol;

/**
 * JavaScript that means the same wherever it is spliced in: a name, or an expression in brackets. A bare `0` is not,
 * since `0.length` does not parse. Only `bracketed` and a `LoopWriter` make one.
 */
export type Atom = string & { readonly [whole]: true };

/** For an expression with no side effects, which is worked out wherever it is used. */
export function bracketed(expression: string | number | boolean): Atom {
  return `(${expression})` as Atom;
}

/** A value inside a generated loop. */
export interface Code {
  /** JavaScript for the `Value`. Meaningless when NULL. */
  readonly value: Atom;
  /** JavaScript that is true when the value is NULL; exactly `NEVER` when it cannot be. */
  readonly isNull: Atom;
  /**
   * For integers, decimals and instants: no value's magnitude is greater. At most `Number.MAX_SAFE_INTEGER` means that
   * it is surely a `number`; anything greater, that it may be a `bigint`. `Infinity` is always a true answer.
   */
  readonly limit: number;
  /** For a number read from a column with NULLs: JavaScript that is 1 for a NULL and else 0. A NULL's `value` is zero. */
  readonly nullMark?: Atom;
  /** For an exact constant or a column held in 64 bits: writes it as a `bigint` that V8 can keep in a register. */
  readonly asLong?: () => string;
}

/** The members of a row's array or map, where they lie in its column. A NULL has none. */
export interface Members {
  readonly isNull: Atom;
  readonly start: string;
  readonly end: string;
  /** Writes the code for an item or a key (side 0), or a map's value (side 1), at a position from `start` up to `end`. */
  read(side: number, position: string): Code;
}

export const NEVER = bracketed(false);

/** Writes the body of a loop over rows. Users' text must never reach `line` or `define`: pass it through `bind`. */
export interface LoopWriter {
  /** If known: no statement will run more often than this. */
  readonly rows?: number;
  /** Makes a value (a constant, an array, a function) available to the loop, and returns its name there. */
  bind(value: unknown, hint: string): Atom;
  /** A fresh name. */
  name(hint: string): Atom;
  /** Adds `const name = expression;` and returns the name. */
  define(expression: string, hint?: string): Atom;
  line(statement: string): void;
  /** A variable that stands for an item of a bound array, and is written back after the last row. */
  carry(item: string): Atom;
  /** Adds `header { ... }`. Whatever `body` computes is out of scope afterwards. */
  block(header: string, body: () => void): void;
}

export function notNull(value: Atom, limit = Infinity): Code {
  return { value, isNull: NEVER, limit };
}

export function isSmall(code: Code): boolean {
  return code.limit <= Number.MAX_SAFE_INTEGER;
}

/** JavaScript that is true when any of the values is NULL. */
export function anyNull(codes: readonly Code[]): Atom {
  const tests = [...new Set(codes.map((code) => code.isNull))].filter((test) => test !== NEVER);
  return tests.length === 0 ? NEVER : tests.length === 1 ? tests[0] : bracketed(tests.join(" || "));
}

/** JavaScript for the value, or `null`. */
export function valueOrNull(code: Code): Atom {
  return code.isNull === NEVER ? code.value : bracketed(`${code.isNull} ? null : ${code.value}`);
}

/** JavaScript that is true when a boolean is TRUE, rather than FALSE or NULL. */
export function isTrue(code: Code): Atom {
  return code.isNull === NEVER ? code.value : bracketed(`!${code.isNull} && ${code.value}`);
}

/** Writes `body` so that it runs only for rows in which none of the values is NULL. */
export function unlessNull(loop: LoopWriter, codes: readonly Code[], body: () => void): void {
  const test = anyNull(codes);
  if (test === NEVER) body();
  else loop.block(`if (!${test})`, body);
}
