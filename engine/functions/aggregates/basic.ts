import { QueryError } from "../../base/errors.ts";
import type { Arena } from "../../values/columns/arena.ts";
import { columnOf } from "../../values/columns/build.ts";
import { type Column, numberColumn, type NumberVector, structColumn } from "../../values/columns/column.ts";
import { divideScaled, type Exact, multiplyExact, powerOfTen, wrapToLong } from "../../values/types/exact.ts";
import {
  BIGINT,
  decimal,
  type DecimalType,
  DOUBLE,
  type HiveType,
  isInteger,
  isText,
  MAX_PRECISION,
  structOf,
} from "../../values/types/hive-type.ts";
import { decimalFitter } from "../../values/types/overflow.ts";
import { parseDouble } from "../../values/types/parse.ts";
import type { Value } from "../../values/types/value.ts";
import type { Accumulator, AggregateCall, AggregateFunction } from "../definition.ts";
import { decidedType, wholeDigits } from "../operators/numeric-types.ts";
import { expectArguments, expectType } from "../signature.ts";
import type { Code, LoopWriter } from "../template.ts";
import { say } from "./messages.ts";
import { ANY_AS_DOUBLE } from "./statistic.ts";
import { Counts, keepPartial, Sums, UNSHARED } from "./totals.ts";

export const count: AggregateFunction = {
  kind: "aggregate",
  name: "count",
  computes: "count",
  ofNoRows: 0,
  doc: {
    signature: "count(*), count(value), count(DISTINCT value, ...)",
    summary: "The number of rows, of values that are not NULL, or of different values that are not NULL.",
    example: [
      "SELECT count(*), count(x), count(DISTINCT x) FROM (SELECT explode(array(1, 1, NULL)) AS x) t",
      "3\t2\t1",
    ],
  },
  resolve(call) {
    if (call.types.length > 1 && !call.isDistinct) throw new QueryError(say("aggregates.countOfSeveral"));
    if (!call.isAllColumns) expectArguments(call, 1, Infinity);
    const accumulator = (arena: Arena, sharing = UNSHARED): Accumulator => {
      const counts = new Counts(sharing, arena);
      return {
        takesSpans: true,
        reserve: (groups) => counts.reserve(groups),
        iterate: (loop, group, args) => counts.iterate(loop, group, args),
        merge: (loop, group, [partial]) => counts.merge(loop, group, partial),
        terminatePartial: (groups) => counts.column(groups),
        terminate: (groups) => counts.column(groups),
      };
    };
    return { params: call.types, partial: BIGINT, returns: BIGINT, accumulator };
  },
};

function numericArgument(call: AggregateCall): HiveType {
  expectArguments(call, 1);
  expectType(call, 0, ANY_AS_DOUBLE.wanted, ANY_AS_DOUBLE.accepts);
  return call.types[0];
}

/** The value to add for an argument. Hive skips text that is not a number, but still counts its row. */
function summand(call: AggregateCall, loop: LoopWriter, code: Code): Code {
  if (!isText(call.types[0])) return code;
  const warning = say("aggregates.textAsZero", { name: call.name });
  const parse = (text: string): number => {
    const value = parseDouble(text);
    if (value === null) call.warn(warning);
    return value ?? 0;
  };
  const value = loop.define(`${code.isNull} ? 0 : ${loop.bind(parse, "parse")}(${code.value})`);
  return { value, isNull: code.isNull, limit: Infinity };
}

export function sumTypeOf(type: HiveType): HiveType {
  if (type.kind === "decimal") return decimal(Math.min(MAX_PRECISION, type.precision + 10), type.scale);
  return isInteger(type) ? BIGINT : DOUBLE;
}

/** A partial sum is never wrapped or made NULL: it may pass the result's range and come back into it. */
function partialSumTypeOf(type: HiveType): HiveType {
  return type.kind === "decimal" ? decimal(MAX_PRECISION, type.scale) : sumTypeOf(type);
}

const WRAPPED = say("aggregates.wrapped");

export const sum: AggregateFunction = {
  kind: "aggregate",
  name: "sum",
  computes: "sum",
  doc: {
    signature: "sum([DISTINCT] number)",
    summary: "The total of the values that are not NULL, or NULL if there are none.",
    example: ["SELECT sum(x) FROM (SELECT explode(array(1.25, 2.50, NULL)) AS x) t", "3.75"],
  },
  resolve(call) {
    const type = numericArgument(call);
    const [partial, returns] = [partialSumTypeOf(type), sumTypeOf(type)];
    const wrap = (total: Exact): Exact => {
      const wrapped = wrapToLong(total);
      if (wrapped !== total) call.warn(WRAPPED);
      return wrapped;
    };
    const fit = returns.kind === "decimal" ? decimalFitter(returns, call.warn) : wrap;
    const accumulator = (arena: Arena, sharing = UNSHARED): Accumulator => {
      const { state: sums, isOwner } = sharing("sum", "arguments", () => new Sums(returns, arena));
      const add: Accumulator["iterate"] = (loop, group, [value]) => {
        if (isOwner) sums.add(loop, group, value);
      };
      return {
        reserve: (groups) => sums.reserve(groups),
        iterate: (loop, group, [value]) => add(loop, group, [summand(call, loop, value)]),
        merge: add,
        terminatePartial: (groups) => sums.column(partial, groups, keepPartial),
        terminate: (groups) => sums.column(returns, groups, fit),
      };
    };
    return { params: [returns.kind === "double" && !isText(type) ? DOUBLE : type], partial, returns, accumulator };
  },
};

function decimalAverage(type: DecimalType): DecimalType {
  const scale = Math.min(type.scale + 4, MAX_PRECISION - wholeDigits(type));
  return decimal(wholeDigits(type) + scale, scale);
}

/** Both columns are flat. Where there is no sum, the quotient is NULL too. */
function quotients(sums: Column, counts: Column, arena: Arena): Column {
  const [{ values: totals, nulls }, { values: rows }] = [sums.vector, counts.vector] as NumberVector[];
  const means = arena.zeros(Float64Array, totals.length);
  for (let group = 0; group < means.length; group++)
    if (nulls?.[group] !== 1) means[group] = totals[group] / rows[group];
  return numberColumn(means, nulls);
}

export const avg: AggregateFunction = {
  kind: "aggregate",
  name: "avg",
  computes: "mean",
  doc: {
    signature: "avg([DISTINCT] number)",
    summary: "The mean of the values that are not NULL. Its partial result is a count and a sum.",
    example: ["SELECT avg(x) FROM (SELECT explode(array(1, 2, NULL)) AS x) t", "1.5"],
  },
  resolve(call) {
    const given = numericArgument(call);
    const type = given.kind === "decimal" ? given : DOUBLE;
    const sumType = partialSumTypeOf(type);
    let returns = DOUBLE;
    let mean: (total: Exact, rows: number) => Value;
    if (type.kind === "decimal") {
      const meanType = decidedType(call) ?? decimalAverage(type);
      const fitSum = decimalFitter(decimal(MAX_PRECISION, type.scale), call.warn);
      const fitMean = decimalFitter(meanType, call.warn);
      const [raised, lowered] = [meanType.scale - type.scale, type.scale - meanType.scale].map((by) => Math.max(by, 0));
      returns = meanType;
      mean = (total, rows) =>
        fitSum(total) === null ? null : fitMean(divideScaled(total, raised, multiplyExact(rows, powerOfTen(lowered))));
    }
    const accumulator = (arena: Arena, sharing = UNSHARED): Accumulator => {
      const counts = new Counts(sharing, arena);
      const { state: sums, isOwner } = sharing("sum", "arguments", () => new Sums(sumType, arena));
      const meanOf = (group: number): Value => {
        const total = sums.at(group);
        return total === null ? null : mean(total, counts.at(group));
      };
      const means = (groups: number): Value[] => Array.from({ length: groups }, (_, group) => meanOf(group));
      return {
        reserve: (groups) => [counts, sums].forEach((totals) => totals.reserve(groups)),
        iterate(loop, group, args) {
          counts.iterate(loop, group, args);
          if (isOwner) sums.add(loop, group, summand(call, loop, args[0]));
        },
        merge(loop, group, [rows, total]) {
          counts.merge(loop, group, rows);
          sums.add(loop, group, total);
        },
        terminatePartial: (groups): Column =>
          structColumn(groups, [counts.column(groups), sums.column(sumType, groups, keepPartial)]),
        terminate: (groups) =>
          returns === DOUBLE
            ? quotients(sums.column(DOUBLE, groups, keepPartial), counts.column(groups), arena)
            : columnOf(returns, means(groups)),
      };
    };
    // Hive rewrites a group's avg as sum / count. A window's skips the text that is not a number, as the cast does.
    const param = isText(given) && !call.isWindowing ? given : type;
    return { params: [param], partial: structOf({ count: BIGINT, sum: sumType }), returns, accumulator };
  },
};
