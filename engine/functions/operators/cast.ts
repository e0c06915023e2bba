import { QueryError } from "../../base/errors.ts";
import { dateOfTimestamp, SECONDS_PER_DAY, timestampOfDate } from "../../values/types/calendar.ts";
import { MAX_EXACT_POWER } from "../../values/types/cast-number.ts";
import { type Caster, casterOf } from "../../values/types/cast.ts";
import { asDecimal } from "../../values/types/coercion.ts";
import {
  decimal,
  type DecimalType,
  type HiveType,
  type IntegerKind,
  isInteger,
  isText,
  sameType,
  type SimpleKind,
  typeName,
} from "../../values/types/hive-type.ts";
import { INTEGER_RANGES } from "../../values/types/integer-range.ts";
import { inZone } from "../../values/types/zoned.ts";
import { scalar } from "../define.ts";
import type { Call, ScalarBinding, ScalarFunction } from "../definition.ts";
import { say } from "../messages.ts";
import { bracketed, type Code, isSmall, type LoopWriter, notNull } from "../template.ts";
import { attempt, fitCode, rescaleCode } from "./exact-code.ts";
import { wholeDigits } from "./numeric-types.ts";
import { castOnSpans } from "./text-casts.ts";

type CastTemplate = (code: Code, loop: LoopWriter) => Code;

/** Whether every value of one type is, as it stands, the same value of the other. */
function changesNothing(from: HiveType, to: HiveType): boolean {
  if (isInteger(from) && isInteger(to)) return asDecimal(from).precision <= asDecimal(to).precision;
  return sameType(from, to) || (from.kind === "float" && to.kind === "double");
}

function onlyWidens(from: HiveType, to: HiveType): boolean {
  if (to.kind !== "decimal") return isInteger(to) && changesNothing(from, to);
  if (!isInteger(from) && from.kind !== "decimal") return false;
  return asDecimal(from).scale === to.scale && asDecimal(from).precision <= to.precision;
}

export function decimalTemplate(call: Call, from: DecimalType, to: DecimalType): CastTemplate {
  // Rounding can carry into one more digit.
  const alwaysFits = wholeDigits(from) + Number(to.scale < from.scale) <= wholeDigits(to);
  return (code, loop) => {
    const rescaled = rescaleCode(loop, code, from.scale, to.scale);
    return alwaysFits ? rescaled : fitCode(call, loop, rescaled, to);
  };
}

/** Code for the casts that run in hot loops. */
function templateOf(call: Call, from: HiveType, to: HiveType, cast: Caster): CastTemplate | undefined {
  if (changesNothing(from, to)) return (code) => code;
  if (from.kind === "date" && to.kind === "timestamp") {
    return ({ value }, loop) => {
      const [operands, fast] = [[notNull(value, 2 ** 31)], `${value} * ${SECONDS_PER_DAY * 1e6}`];
      return notNull(attempt(loop, { operands, fast, trusted: Number.MAX_SAFE_INTEGER, slow: timestampOfDate }));
    };
  }
  if (from.kind === "timestamp" && to.kind === "date") {
    return (code, loop) => {
      const fast = `Math.floor(${code.value} / ${SECONDS_PER_DAY * 1e6}) | 0`;
      const days = isSmall(code) ? fast : `${loop.bind(dateOfTimestamp, "dateOf")}(${code.value})`;
      return notNull(loop.define(days), 2 ** 31);
    };
  }
  if (!isInteger(from) && from.kind !== "decimal") return undefined;
  const { scale } = asDecimal(from);
  const slowly = (code: Code, loop: LoopWriter): string => `${loop.bind(cast, "cast")}(${code.value})`;
  if (to.kind === "decimal") return decimalTemplate(call, asDecimal(from), to);
  if (to.kind === "double" && scale <= MAX_EXACT_POWER) {
    return (code, loop) => {
      // Adding zero turns an exact -0 into 0.
      const fast = scale === 0 ? `${code.value} + 0` : `${code.value} / 1e${scale} + 0`;
      return notNull(
        loop.define(isSmall(code) ? fast : `typeof ${code.value} === "number" ? ${fast} : ${slowly(code, loop)}`),
      );
    };
  }
  if (!isInteger(to)) return undefined;
  const max = Number(INTEGER_RANGES[to.kind as IntegerKind].max);
  if (from.kind === "decimal") {
    return (code, loop) => {
      const limit = Math.ceil(code.limit / 10 ** scale);
      if (isSmall(code) && limit <= max)
        return notNull(loop.define(`Math.trunc(${code.value} / 1e${scale}) + 0`), limit);
      const value = loop.define(slowly(code, loop));
      return { value, isNull: bracketed(`${value} === null`), limit: max + 1 };
    };
  }
  return (code, loop) => (code.limit <= max ? code : notNull(loop.define(slowly(code, loop)), max + 1));
}

function resolveCast(call: Call, to: HiveType | undefined): ScalarBinding {
  if (to === undefined) throw new QueryError(say("functions.castSyntax"));
  const [from] = call.types;
  const { timeZone } = call.context;
  const cast = casterOf(inZone(from, timeZone), inZone(to, timeZone), call.warn);
  if (cast === undefined) throw new QueryError(say("functions.noCast", { from: typeName(from), to: typeName(to) }));
  const evaluate = castOnSpans(from, to, cast);
  if (evaluate !== undefined) return { params: [from], returns: to, spans: "all", evaluate };
  if (isText(from) && to.kind === "string") {
    return { params: [from], returns: to, spans: "all", inline: ([text]) => text, overColumns: ([texts]) => texts };
  }
  const template = templateOf(call, from, to, cast);
  if (template === undefined) return { params: [from], returns: to, evaluate: cast };
  const keepsValue = onlyWidens(from, to);
  return { params: [from], returns: to, keepsValue, inline: ([code], loop) => template(code, loop) };
}

/** A cast written as a call of the type's name. */
function namedCast(type: SimpleKind | DecimalType, summary: string, argument: string, output: string): ScalarFunction {
  const to: HiveType = typeof type === "string" ? { kind: type } : type;
  return scalar({
    name: to.kind,
    arity: 1,
    signature: `${to.kind}(x)`,
    summary: `Casts x to ${typeName(to)}. ${summary}`,
    example: [`SELECT \`${to.kind}\`(${argument})`, output],
    resolve: (call) => resolveCast(call, to),
  });
}

function sizedCast(name: "char" | "varchar", summary: string): ScalarFunction {
  return scalar({
    name,
    arity: 1,
    signature: `CAST(x AS ${name}(length))`,
    summary,
    example: [`SELECT CAST('honeycomb' AS ${name}(5))`, "honey"],
    resolve: (call) => resolveCast(call, call.target),
  });
}

export const CASTS: readonly ScalarFunction[] = [
  scalar({
    name: "cast",
    arity: 1,
    signature: "CAST(x AS type)",
    summary: "Converts x to another type. Text that cannot be read as that type gives NULL.",
    example: ["SELECT CAST('12.7' AS int), CAST('twelve' AS int)", "12\tNULL"],
    resolve: (call) => resolveCast(call, call.target),
  }),
  namedCast("boolean", "Zero is false, and so are '', '0', 'no', 'off' and 'false'.", "'off'", "false"),
  namedCast("tinyint", "A larger integer wraps around.", "130", "-126"),
  namedCast("smallint", "A larger integer wraps around.", "32768", "-32768"),
  namedCast("int", "A fraction is dropped.", "-2.9", "-2"),
  namedCast("bigint", "A timestamp gives its seconds since 1970.", "TIMESTAMP '1970-01-02 00:00:00'", "86400"),
  namedCast("float", "About seven digits are kept.", "1 / 3", "0.33333334"),
  namedCast("double", "About sixteen digits are kept.", "'1e7'", "1.0E7"),
  namedCast(decimal(10, 0), "Halves round away from zero.", "2.5", "3"),
  namedCast("string", "Booleans come out in capitals.", "true", "TRUE"),
  namedCast("binary", "Text gives its UTF-8 bytes.", "'wax'", "wax"),
  namedCast("date", "A time of day is dropped.", "'2024-3-9 10:30:00'", "2024-03-09"),
  namedCast("timestamp", "An integer counts milliseconds, and other numbers seconds.", "1500", "1970-01-01 00:00:01.5"),
  namedCast("interval_year_month", "The text is years-months.", "'1-6'", "1-6"),
  namedCast("interval_day_time", "The text is days, then H:m:s.", "'2 3:4:5'", "2 03:04:05.000000000"),
  sizedCast("char", "Cuts text to a length, or pads it with spaces that comparisons ignore."),
  sizedCast("varchar", "Cuts text to at most a length."),
];
