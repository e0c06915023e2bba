import type { AggregateFunction } from "../definition.ts";
import { type Moments, statistic } from "./statistic.ts";

const [SUM, SQUARES] = [1, 2];

/** Chan, Golub and LeVeque's update, as in Hive: it sums squared deviations, so a large mean costs no digits. */
const SPREAD: Moments = {
  arity: 1,
  fields: ["sum", "variance"],
  add: (state, at, value) => {
    const count = ++state[at];
    const deviation = count * value - (state[at + SUM] += value);
    if (count > 1) state[at + SQUARES] += (deviation * deviation) / (count * (count - 1));
  },
  merge: (state, at, count, sum, squares) => {
    const own = state[at];
    const deviation = (count / own) * state[at + SUM] - sum;
    state[at] += count;
    state[at + SUM] += sum;
    state[at + SQUARES] += squares + (own / count / (own + count)) * deviation * deviation;
  },
};

const example = (name: string): string => `SELECT ${name}(x) FROM (SELECT explode(array(1, 5, NULL)) AS x) t`;

export const VARIANCES: readonly AggregateFunction[] = [
  statistic(SPREAD, {
    name: "variance",
    aliases: ["var_pop"],
    signature: "variance(number)",
    summary: "The variance of a whole population: the mean squared distance from the mean.",
    example: [example("variance"), "4.0"],
    formula: (state, at) => state[at + SQUARES] / state[at],
  }),
  statistic(SPREAD, {
    name: "var_samp",
    signature: "var_samp(number)",
    summary: "The variance of a sample, which divides by one less than the count. NULL for a single value.",
    example: [example("var_samp"), "8.0"],
    formula: (state, at) => (state[at] > 1 ? state[at + SQUARES] / (state[at] - 1) : null),
  }),
  statistic(SPREAD, {
    name: "std",
    aliases: ["stddev", "stddev_pop"],
    signature: "std(number)",
    summary: "The standard deviation of a whole population.",
    example: [example("std"), "2.0"],
    formula: (state, at) => Math.sqrt(state[at + SQUARES] / state[at]),
  }),
  statistic(SPREAD, {
    name: "stddev_samp",
    signature: "stddev_samp(number)",
    summary: "The standard deviation of a sample. NULL for a single value.",
    example: [example("stddev_samp"), "2.8284271247461903"],
    formula: (state, at) => (state[at] > 1 ? Math.sqrt(state[at + SQUARES] / (state[at] - 1)) : null),
  }),
];
