import { SECONDS_PER_DAY } from "../../../values/types/calendar.ts";
import { DAYS_BEFORE_1970, FIRST_SERIAL } from "../infer/serial-dates.ts";
import type { NumberFormat } from "./number-format.ts";

const SHOWN_DIGITS = 15;
const DAY_MILLISECONDS = SECONDS_PER_DAY * 1000;
/** How much later day 0 is in a workbook that counts from 1904 (ECMA-376, 18.17.4.1). */
const DAYS_TO_1904 = 1462;
/** Spreadsheets count a 29 February 1900, which never was. */
const LEAP_DAY_1900 = 60;
/** What a spreadsheet shows for a value that it cannot hold. It is read as NULL, with a note. */
const OUT_OF_RANGE = "#NUM!";

/** Written just as it would be printed. */
const PLAIN_FRACTION = /^-?(?:0|[1-9]\d*)\.(?!0{6})\d*[1-9]$/;

/** A number as the spreadsheet shows it: 19.99 is saved as 19.989999999999998. A whole one keeps all its digits. */
export function shownNumber(saved: string): string {
  if (/^-?\d+$/.test(saved) || (saved.length <= SHOWN_DIGITS && PLAIN_FRACTION.test(saved))) return saved;
  const value = Number(saved);
  if (Number.isNaN(value)) return saved;
  const shortest = String(value);
  return shortest.length > SHOWN_DIGITS ? String(Number(value.toPrecision(SHOWN_DIGITS))) : shortest;
}

/** Hours, however many, with minutes and seconds. */
function clockText(milliseconds: number): string {
  if (milliseconds < 0) return `-${clockText(-milliseconds)}`;
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, "0");
  return hours + new Date(milliseconds % 3_600_000).toJSON().slice(13, -1).replace(".000", "");
}

function momentText(since1970: number): string {
  const printed: string | null = new Date(since1970).toJSON();
  return printed?.length === 24 ? printed.replace("T", " ").replace(/( 00:00:00)?\.000Z$|Z$/, "") : OUT_OF_RANGE;
}

/** A number of days whose format shows it as a date, a time of day or a length of time. */
export function serialText(serial: number, kind: NumberFormat["kind"], isFrom1904: boolean): string {
  if (!Number.isFinite(serial)) return OUT_OF_RANGE;
  // A time is saved as a fraction of a day, and so can fall just short.
  const milliseconds = Math.round(serial * DAY_MILLISECONDS);
  const hasRealDate = serial >= FIRST_SERIAL;
  if (kind !== "date" && !hasRealDate)
    return clockText(kind === "time" ? milliseconds % DAY_MILLISECONDS : milliseconds);
  if (serial > 0 && serial < 1) return clockText(milliseconds);
  // Day 0 is what a formula makes of an empty cell.
  if (!isFrom1904 && (serial === 0 || Math.floor(serial) === LEAP_DAY_1900)) return OUT_OF_RANGE;
  const shift = isFrom1904 ? DAYS_TO_1904 : Number(serial > 0 && serial < LEAP_DAY_1900);
  return momentText(milliseconds + (shift - DAYS_BEFORE_1970) * DAY_MILLISECONDS);
}

const ISO_MOMENT = /^(\d{4}-\d\d-\d\d)?T?(?:(\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?)?Z?$/;
const ISO_DURATION = /^(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?$/;

function millisecondsIn(hours = "0", minutes = "0", seconds = "0"): number {
  return Math.round(((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000);
}

/** A date, a time or a length of time that was saved as ISO 8601 text. The computer's time zone plays no part. */
export function isoText(saved: string, kind: NumberFormat["kind"], isFrom1904: boolean): string {
  const duration = ISO_DURATION.exec(saved);
  if (duration) {
    const [, sign, days = "0", ...clock] = duration;
    return sign + clockText(Number(days) * DAY_MILLISECONDS + millisecondsIn(...clock));
  }
  const moment = ISO_MOMENT.exec(saved);
  if (!moment) return saved;
  const [, day, ...clock] = moment;
  if (day === undefined) return clockText(millisecondsIn(...clock));
  const since1970 = Date.parse(day) + millisecondsIn(...clock);
  const serial = since1970 / DAY_MILLISECONDS + DAYS_BEFORE_1970 - (isFrom1904 ? DAYS_TO_1904 : 0);
  const isClock = kind === "time" || kind === "duration";
  return isClock && serial >= 0 ? serialText(serial, kind, isFrom1904) : momentText(since1970);
}
