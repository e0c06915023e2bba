import { SECONDS_PER_DAY } from "../../values/types/calendar.ts";
import { type HiveType, INT, INTERVAL_DAY_TIME, INTERVAL_YEAR_MONTH } from "../../values/types/hive-type.ts";
import { type Instant, nanosOf, secondsOf } from "../../values/types/instant.ts";
import type { FunctionDoc, Implementation, ScalarFunction } from "../definition.ts";
import { matchSignature, type Parameter } from "../signature.ts";
import { type Code, isSmall, type LoopWriter, notNull } from "../template.ts";
import { dayOf, modulo, MONDAY, monthOf, startOfWeek, weekdayOf, weekHolding, yearOf } from "./day-math.ts";
import { AS_DATE, AS_TIMESTAMP } from "./parameters.ts";

interface Field extends FunctionDoc {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly param: Parameter;
  readonly read: Implementation<number>;
  /** The kind of interval that also has this field, and the way to read it there. */
  readonly interval?: readonly [HiveType, Implementation<number>];
  /** For a hand of the clock: how long one of its steps takes, and how many make a round. */
  readonly clock?: { readonly seconds: number; readonly cycle: number };
}

function field({ name, aliases, param, read, interval, clock, ...doc }: Field): ScalarFunction {
  return {
    kind: "scalar",
    name,
    aliases,
    doc,
    resolve(call) {
      const [input, evaluate] = interval && interval[0].kind === call.types.at(0)?.kind ? interval : [param, read];
      const params = matchSignature(call, { params: [input] });
      if (input !== param || clock === undefined) return { params, returns: INT, evaluate };
      const inline = ([instant]: readonly Code[], loop: LoopWriter): Code => {
        if (!isSmall(instant)) return notNull(loop.define(`${loop.bind(read, name)}(${instant.value})`), clock.cycle);
        const units = loop.define(`Math.floor(${instant.value} / ${clock.seconds * 1e6})`, "units");
        return notNull(
          loop.define(`(${units} - Math.floor(${units} / ${clock.cycle}) * ${clock.cycle}) | 0`),
          clock.cycle,
        );
      };
      return { params, returns: INT, inline };
    },
  };
}

/** An interval's whole seconds. Unlike a timestamp's, they are rounded toward zero. */
function intervalSeconds(interval: Instant): number {
  const seconds = secondsOf(interval);
  return seconds < 0 && nanosOf(interval) > 0 ? seconds + 1 : seconds;
}

function onTheClock(seconds: number, cycle: number): Pick<Field, "read" | "clock"> {
  return {
    read: (instant: Instant) => modulo(Math.floor(secondsOf(instant) / seconds), cycle) | 0,
    clock: { seconds, cycle },
  };
}

const FIELDS: readonly Field[] = [
  {
    name: "year",
    signature: "year(date | interval)",
    summary: "The year of a date, or the whole years of an interval.",
    example: ["SELECT year('2024-02-29')", "2024"],
    param: AS_DATE,
    read: yearOf,
    interval: [INTERVAL_YEAR_MONTH, (months: number) => (months / 12) | 0],
  },
  {
    name: "quarter",
    signature: "quarter(date)",
    summary: "The quarter of the year, from 1 to 4.",
    example: ["SELECT quarter('2024-05-20')", "2"],
    param: AS_DATE,
    read: (days: number) => ((monthOf(days) + 2) / 3) | 0,
  },
  {
    name: "month",
    signature: "month(date | interval)",
    summary: "The month, from 1 to 12, or the months of an interval beyond its whole years.",
    example: ["SELECT month('2024-02-29')", "2"],
    param: AS_DATE,
    read: monthOf,
    interval: [INTERVAL_YEAR_MONTH, (months: number) => (months % 12) | 0],
  },
  {
    name: "weekofyear",
    signature: "weekofyear(date)",
    summary: "The ISO week number. Weeks start on Monday, and week 1 holds the year's first Thursday.",
    example: ["SELECT weekofyear('2024-12-30')", "1"],
    param: AS_DATE,
    read: (days: number) => weekHolding(startOfWeek(days, MONDAY) + 3),
  },
  {
    name: "day",
    aliases: ["dayofmonth"],
    signature: "day(date | interval)",
    summary: "The day of the month, or the whole days of an interval.",
    example: ["SELECT day('2024-02-29')", "29"],
    param: AS_DATE,
    read: dayOf,
    interval: [INTERVAL_DAY_TIME, (interval: Instant) => (intervalSeconds(interval) / SECONDS_PER_DAY) | 0],
  },
  {
    name: "dayofweek",
    signature: "dayofweek(date)",
    summary: "The day of the week, from 1 for Sunday to 7 for Saturday.",
    example: ["SELECT dayofweek('2024-02-29')", "5"],
    param: AS_DATE,
    read: (days: number) => weekdayOf(days) + 1,
  },
  {
    name: "hour",
    signature: "hour(timestamp | interval)",
    summary: "The hour, from 0 to 23.",
    example: ["SELECT hour('2024-02-29 13:45:07')", "13"],
    param: AS_TIMESTAMP,
    ...onTheClock(3600, 24),
    interval: [INTERVAL_DAY_TIME, (interval: Instant) => ((intervalSeconds(interval) / 3600) % 24) | 0],
  },
  {
    name: "minute",
    signature: "minute(timestamp | interval)",
    summary: "The minute, from 0 to 59.",
    example: ["SELECT minute('2024-02-29 13:45:07')", "45"],
    param: AS_TIMESTAMP,
    ...onTheClock(60, 60),
    interval: [INTERVAL_DAY_TIME, (interval: Instant) => ((intervalSeconds(interval) / 60) % 60) | 0],
  },
  {
    name: "second",
    signature: "second(timestamp | interval)",
    summary: "The whole second, from 0 to 59.",
    example: ["SELECT second('2024-02-29 13:45:07.9')", "7"],
    param: AS_TIMESTAMP,
    ...onTheClock(1, 60),
    interval: [INTERVAL_DAY_TIME, (interval: Instant) => (intervalSeconds(interval) % 60) | 0],
  },
];

export const DATE_FIELDS: readonly ScalarFunction[] = FIELDS.map(field);
