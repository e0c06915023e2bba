import { daysFromCivil, SECONDS_PER_DAY } from "./calendar.ts";
import { type Instant, instantOf } from "./instant.ts";
import { fitInteger } from "./integer-range.ts";

/** NaN unless both characters are digits. */
function twoDigits(text: string, at: number): number {
  const tens = text.charCodeAt(at) - 48;
  const ones = text.charCodeAt(at + 1) - 48;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : NaN;
}

/** The `yyyy-MM-dd` that the text starts with, or NaN. */
function leadingDate(text: string): number {
  if (text[4] !== "-" || text[7] !== "-") return NaN;
  return daysFromCivil(twoDigits(text, 0) * 100 + twoDigits(text, 2), twoDigits(text, 5), twoDigits(text, 8));
}

function nanosOfFraction(digits = ""): number {
  return Number(digits.slice(0, 9).padEnd(9, "0"));
}

// A zone may follow a date or a time, and is ignored.
const DATE = /^(-?\d{1,6})-(\d\d?)-(\d\d?)(?:$| |T(?=\d\d:\d\d)|[+-]\d\d:\d\d(?::\d\d)?$)/;
const TIME = /^ *(\d\d?):(\d\d?)(?::(\d\d?)(?:\.(\d+))?)?(?:$| |Z$|[+-]\d\d?:?\d\d$|[+-]\d\d$)/;

/** `y-M-d`, with any time after it ignored. A day or month out of range rolls over, as in Hive 3.1. */
export function parseDate(text: string): number | null {
  const days = text.length === 10 ? leadingDate(text) : NaN;
  if (!Number.isNaN(days)) return days;
  const match = DATE.exec(text.trim());
  return match && daysFromCivil(Number(match[1]), Number(match[2]), Number(match[3]));
}

/** A date, then optionally `H:m:s[.fraction]`. */
export function parseTimestamp(text: string): Instant | null {
  if (text.length === 19 && text[10] === " " && text[13] === ":" && text[16] === ":") {
    const clock = twoDigits(text, 11) * 3600 + twoDigits(text, 14) * 60 + twoDigits(text, 17);
    const seconds = leadingDate(text) * SECONDS_PER_DAY + clock;
    if (!Number.isNaN(seconds)) return instantOf(seconds);
  }
  const trimmed = text.trim();
  const date = DATE.exec(trimmed);
  if (date === null) return null;
  const midnight = daysFromCivil(Number(date[1]), Number(date[2]), Number(date[3])) * SECONDS_PER_DAY;
  if (date[0].length === trimmed.length) return instantOf(midnight);
  const time = TIME.exec(trimmed.slice(date[0].length));
  if (time === null) return null;
  const clock = Number(time[1]) * 3600 + Number(time[2]) * 60 + Number(time[3] ?? 0);
  return instantOf(midnight + clock, nanosOfFraction(time[4]));
}

/** `[sign]years-months`, as a count of months. */
export function parseYearMonth(text: string): number | null {
  const match = /^([+-]?)(\d+)-(\d+)$/.exec(text.trim());
  if (match === null || Number(match[3]) > 11) return null;
  const months = Number(match[2]) * 12 + Number(match[3]);
  return fitInteger(match[1] === "-" ? 0 - months : months, "int") as number | null;
}

/** `[sign]days H:m:s[.fraction]`. */
export function parseDayTime(text: string): Instant | null {
  const match = /^([+-]?)(\d+) (\d+):(\d+):(\d+)(?:\.(\d+))?$/.exec(text.trim());
  if (match === null) return null;
  const [days, hours, minutes, seconds] = match.slice(2, 6).map(Number);
  if (days >= 2 ** 31 || hours > 23 || minutes > 59 || seconds > 59) return null;
  const length = instantOf(days * SECONDS_PER_DAY + hours * 3600 + minutes * 60 + seconds, nanosOfFraction(match[6]));
  return match[1] === "-" && length !== 0 ? -length : length;
}
