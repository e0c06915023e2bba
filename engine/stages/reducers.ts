import { QueryError } from "../errors.ts";
import type { Estimator } from "../optimize/estimate/estimator.ts";
import type { PlanDraft } from "../plan/draft.ts";
import type { ReduceSink } from "../plan/operators.ts";
import { isShuffle } from "../plan/vertices.ts";
import type { Settings } from "../settings/settings.ts";

/** Hive's own ceiling for an estimate. Each map task keeps a buffer for every reducer. */
const MOST_REDUCERS = 1009;

function reducersFor(sinks: readonly ReduceSink[], estimate: Estimator, settings: Settings): number {
  const fixed = sinks.find((sink) => sink.reducers !== null)?.reducers;
  if (typeof fixed === "number") return fixed;
  const asked = Math.floor(settings.number("mapreduce.job.reduces"));
  if (asked > MOST_REDUCERS)
    throw new QueryError(`mapreduce.job.reduces can be ${MOST_REDUCERS} at most, not ${asked}.`);
  if (asked > 0) return asked;
  const bytes = sinks.reduce((sum, sink) => sum + estimate(sink.id).bytes, 0);
  const needed = Math.ceil(bytes / Math.max(1, settings.number("hive.exec.reducers.bytes.per.reducer")));
  return Math.max(1, Math.min(needed, Math.floor(settings.number("hive.exec.reducers.max")), MOST_REDUCERS));
}

/** Gives every shuffle its reducer count, which depends on sizes and settings and never on the machine. */
export function chooseReducerCounts(draft: PlanDraft, estimate: Estimator, settings: Settings): void {
  const chosen = draft.operators().flatMap(({ inputs }) => {
    const sinks = inputs.map((id) => draft.get(id)).filter(isShuffle);
    const reducers = sinks.length === 0 ? null : reducersFor(sinks, estimate, settings);
    return sinks.map((sink) => ({ ...sink, reducers }));
  });
  for (const sink of chosen) draft.put(sink);
}
