import { parseDatePattern, type PatternField, type PatternPart } from "./date-pattern.ts";
import {
  cacheByDay,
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

/** Writes one part of a pattern, from a day number or from the milliseconds since midnight. */
type Writer = (value: number) => string;

/** In the United States' calendar a week belongs to the year of its Saturday. */
function saturdayOf(days: number): number {
  return startOfWeek(days, SUNDAY) + 6;
}

function yearOfEra(days: number): number {
  const year = yearOf(days);
  return year > 0 ? year : 1 - year;
}

const DAY_NUMBERS: Readonly<Record<string, (days: number) => number>> = {
  y: yearOfEra,
  Y: (days) => yearOfEra(saturdayOf(days)),
  M: monthOf,
  L: monthOf,
  w: (days) => weekHolding(saturdayOf(days)),
  W: (days) => (saturdayOf(days) - saturdayOf(startOfPeriod(days, 1))) / 7 + 1,
  D: (days) => days - startOfPeriod(days, 12) + 1,
  d: dayOf,
  F: (days) => Math.ceil(dayOf(days) / 7),
  u: (days) => weekdayOf(days) || 7,
};

function hourOf(millis: number): number {
  return (millis / 3_600_000) | 0;
}

const TIME_NUMBERS: Readonly<Record<string, (millis: number) => number>> = {
  H: hourOf,
  k: (millis) => hourOf(millis) || 24,
  K: (millis) => hourOf(millis) % 12,
  h: (millis) => hourOf(millis) % 12 || 12,
  m: (millis) => ((millis / 60_000) | 0) % 60,
  s: (millis) => ((millis / 1000) | 0) % 60,
  S: (millis) => millis % 1000,
};

function needsTime(part: PatternPart): boolean {
  return typeof part !== "string" && (part.letter in TIME_NUMBERS || part.letter === "a");
}

function fieldWriter({ letter, width }: PatternField): Writer {
  const shorten = (name: string): string => (width < 4 ? name.slice(0, 3) : name);
  if (letter === "G") return (days) => (yearOf(days) > 0 ? "AD" : "BC");
  if (letter === "E") return (days) => shorten(WEEKDAYS[weekdayOf(days)]);
  if (letter === "a") return (millis) => (hourOf(millis) < 12 ? "AM" : "PM");
  if (letter === "z") return () => (width < 4 ? "UTC" : "Coordinated Universal Time");
  if (letter === "Z") return () => "+0000";
  if (letter === "X") return () => "Z";
  if ("ML".includes(letter) && width > 2) return (days) => shorten(MONTHS[monthOf(days) - 1]);
  const read = DAY_NUMBERS[letter] ?? TIME_NUMBERS[letter];
  const limit = "yY".includes(letter) && width === 2 ? 100 : Infinity;
  const pad = (value: number): string => String(value % limit).padStart(width, "0");
  if (letter in DAY_NUMBERS) return (days) => pad(read(days));
  const padded: string[] = [];
  return (millis) => (padded[read(millis)] ??= pad(read(millis)));
}

function writerOf(part: PatternPart): Writer {
  return typeof part === "string" ? () => part : fieldWriter(part);
}

/**
 * Formats milliseconds since the epoch as Java's `SimpleDateFormat` does in UTC and the United States' locale.
 * What comes before the first time field is written once for each day.
 */
export function compileDateFormat(pattern: string): (millis: number) => string {
  const parts = parseDatePattern(pattern);
  const split = parts.some(needsTime) ? parts.findIndex(needsTime) : parts.length;
  const leading = parts.slice(0, split).map(writerOf);
  const writeLeading = cacheByDay((days) => leading.map((write) => write(days)).join(""));
  const rest = parts.slice(split).map((part) => ({ write: writerOf(part), fromTime: needsTime(part) }));
  return (millis) => {
    const days = Math.floor(millis / MILLIS_PER_DAY);
    const time = (millis - days * MILLIS_PER_DAY) | 0;
    let text = writeLeading(days);
    for (const { write, fromTime } of rest) text += write(fromTime ? time : days);
    return text;
  };
}
