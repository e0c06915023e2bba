import type { FunctionDefinition } from "../definition.ts";
import { histogramNumeric, percentileApprox } from "./approximate.ts";
import { avg, count, sum } from "./basic.ts";
import { collectList, collectSet } from "./collect.ts";
import { max, min } from "./extremes.ts";
import { contextNgrams, ngrams } from "./ngrams.ts";
import { percentile } from "./percentile.ts";
import { REGRESSIONS } from "./regression.ts";
import { VARIANCES } from "./variance.ts";

export const AGGREGATES: readonly FunctionDefinition[] = [
  count,
  sum,
  avg,
  min,
  max,
  collectList,
  collectSet,
  ...VARIANCES,
  ...REGRESSIONS,
  percentile,
  percentileApprox,
  histogramNumeric,
  ngrams,
  contextNgrams,
];
