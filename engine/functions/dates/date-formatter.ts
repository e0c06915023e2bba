import { ByteSpan, DIGIT_PAIRS } from "../../values/columns/byte-span.ts";
import { SECONDS_PER_DAY } from "../../values/types/calendar.ts";
import { formatDate, formatTimestamp } from "../../values/types/format.ts";
import { type Instant, secondsOf } from "../../values/types/instant.ts";
import { parseDatePattern, type PatternField } from "./date-pattern.ts";
import {
  dayOf,
  MILLIS_PER_DAY,
  monthOf,
  MONTHS,
  startOfPeriod,
  startOfWeek,
  SUNDAY,
  weekdayOf,
  WEEKDAYS,
  weekHolding,
  yearOf,
} from "./day-math.ts";

/** Writes milliseconds since the epoch. */
export type DateFormat = (out: ByteSpan, millis: number) => ByteSpan;

/** In the United States' calendar a week belongs to the year of its Saturday. */
function saturdayOf(days: number): number {
  return startOfWeek(days, SUNDAY) + 6;
}

function yearOfEra(days: number): number {
  const year = yearOf(days);
  return year > 0 ? year : 1 - year;
}

/** One function for all the letters, so that V8 can inline each of them. */
function numberFor(letter: string, days: number, millis: number): number {
  switch (letter) {
    case "y":
      return yearOfEra(days);
    case "M":
    case "L":
      return monthOf(days);
    case "d":
      return dayOf(days);
    case "H":
      return (millis / 3_600_000) | 0;
    case "m":
      return ((millis / 60_000) | 0) % 60;
    case "s":
      return ((millis / 1000) | 0) % 60;
    case "S":
      return millis % 1000;
    default:
      return RARE_NUMBERS[letter](days, (millis / 3_600_000) | 0);
  }
}

/** The letters that stand for names give a name's position. */
const RARE_NUMBERS: Readonly<Record<string, (days: number, hour: number) => number>> = {
  Y: (days) => yearOfEra(saturdayOf(days)),
  w: (days) => weekHolding(saturdayOf(days)),
  W: (days) => (saturdayOf(days) - saturdayOf(startOfPeriod(days, 1))) / 7 + 1,
  D: (days) => days - startOfPeriod(days, 12) + 1,
  F: (days) => Math.ceil(dayOf(days) / 7),
  u: (days) => weekdayOf(days) || 7,
  k: (_, hour) => hour || 24,
  K: (_, hour) => hour % 12,
  h: (_, hour) => hour % 12 || 12,
  G: (days) => Number(yearOf(days) > 0),
  E: weekdayOf,
  a: (_, hour) => Number(hour >= 12),
};

function namesFor({ letter, width }: PatternField): string[] | undefined {
  const shorten = (name: string): string => (width < 4 ? name.slice(0, 3) : name);
  if (letter === "G") return ["BC", "AD"];
  if (letter === "E") return WEEKDAYS.map(shorten);
  if (letter === "a") return ["AM", "PM"];
  return "ML".includes(letter) && width > 2 ? ["", ...MONTHS.map(shorten)] : undefined;
}

function zoneFor({ letter, width }: PatternField): string | undefined {
  if (letter === "z") return width < 4 ? "UTC" : "Coordinated Universal Time";
  return letter === "Z" ? "+0000" : letter === "X" ? "Z" : undefined;
}

/** How long each letter's value lasts, where that is less than a day. */
const MILLIS_OF_LETTER: Readonly<Record<string, number>> = {
  ...Object.fromEntries(Array.from("HkKha", (letter) => [letter, 3_600_000])),
  m: 60_000,
  s: 1000,
  S: 1,
};

/** A field, and the fixed text before it. */
interface Step extends PatternField {
  readonly before: ByteSpan;
  readonly names: readonly ByteSpan[] | undefined;
  readonly dropsCentury: boolean;
}

/** Formats as Java's `SimpleDateFormat` does in UTC and the United States' locale. */
export function compileDateFormat(pattern: string): DateFormat {
  const steps: Step[] = [];
  let fixed = "";
  for (const part of parseDatePattern(pattern)) {
    if (typeof part === "string" || zoneFor(part)) {
      fixed += typeof part === "string" ? part : zoneFor(part);
      continue;
    }
    const { letter, width } = part;
    const names = namesFor(part)?.map((name) => ByteSpan.of(name));
    const dropsCentury = "yY".includes(letter) && width === 2;
    steps.push({ letter, width, before: ByteSpan.of(fixed), names, dropsCentury });
    fixed = "";
  }
  const ending = ByteSpan.of(fixed);
  const write: DateFormat = (out, millis) => {
    const days = Math.floor(millis / MILLIS_PER_DAY);
    const time = (millis - days * MILLIS_PER_DAY) | 0;
    out.clear();
    for (let i = 0; i < steps.length; i++) {
      const { letter, width, before, names, dropsCentury } = steps[i];
      const value = numberFor(letter, days, time) | 0;
      if (before.length === 1) out.appendByte(before.charCodeAt(0));
      else if (before.length > 0) out.append(before);
      if (names) out.append(names[value]);
      else out.appendDigits(dropsCentury ? value % 100 : value, width);
    }
    return ending.length === 0 ? out : out.append(ending);
  };
  const unit = Math.min(MILLIS_PER_DAY, ...steps.map(({ letter }) => MILLIS_OF_LETTER[letter] ?? MILLIS_PER_DAY));
  return unit > MILLIS_OF_LETTER.s ? repeatingLast(write, unit) : write;
}

/** Rows often come in order of time, so that many in a row fall in the same day, hour or minute. */
function repeatingLast(write: DateFormat, unit: number): DateFormat {
  const [text, last] = [new ByteSpan(), Float64Array.of(NaN)];
  return (out, millis) => {
    const period = Math.floor(millis / unit);
    if (period !== last[0]) write(text, millis);
    last[0] = period;
    return out.clear().append(text);
  };
}

const [HYPHEN, SPACE, COLON] = Array.from("- :", (character) => character.charCodeAt(0));

/** As a cast to string does. */
export function writeDate(out: ByteSpan, days: number): ByteSpan {
  const year = yearOf(days);
  if (year < 1 || year > 9999) return out.clear().appendString(formatDate(days));
  const century = (year / 100) | 0;
  const at = out.clear().extend(10);
  const { view } = out;
  view.setInt32(at, (DIGIT_PAIRS[century] << 16) | DIGIT_PAIRS[year - century * 100]);
  view.setInt32(at + 4, (HYPHEN << 24) | (DIGIT_PAIRS[monthOf(days)] << 8) | HYPHEN);
  view.setUint16(at + 8, DIGIT_PAIRS[dayOf(days)]);
  return out;
}

export function writeTimestamp(out: ByteSpan, timestamp: Instant): ByteSpan {
  if (typeof timestamp === "bigint") return out.clear().appendString(formatTimestamp(timestamp));
  const seconds = secondsOf(timestamp);
  const days = Math.floor(seconds / SECONDS_PER_DAY) | 0;
  const second = (seconds - days * SECONDS_PER_DAY) | 0;
  const minute = (second / 60) | 0;
  const hour = (minute / 60) | 0;
  const at = writeDate(out, days).extend(9);
  const { view } = out;
  view.setInt32(at, (SPACE << 24) | (DIGIT_PAIRS[hour] << 8) | COLON);
  view.setInt32(at + 4, (DIGIT_PAIRS[minute - hour * 60] << 16) | (COLON << 8));
  view.setUint16(at + 7, DIGIT_PAIRS[second - minute * 60]);
  return out.appendFraction((timestamp - seconds * 1e6) | 0, 6);
}
