import { PHASES } from "../optimize/phases.ts";
import { DEFAULTS } from "../settings/defaults.ts";
import type { Insight, RuleSwitch } from "./api.ts";

function valued(key: string, on: string, off: string): RuleSwitch {
  return { on: { [key]: on }, off: { [key]: off } };
}

/** For a rule that has a flag for each engine. */
function flags(...keys: string[]): RuleSwitch {
  const all = (value: string): RuleSwitch["on"] => Object.fromEntries(keys.map((key) => [key, value]));
  return { on: all("true"), off: all("false") };
}

/** The rules whose setting is not a plain flag. */
const VALUED: Readonly<Record<string, RuleSwitch>> = {
  MapJoinProcessor: valued("hive.ignore.mapjoin.hint", "false", "true"),
  BucketMapJoinOptimizer: flags("hive.convert.join.bucket.mapjoin.tez", "hive.optimize.bucketmapjoin"),
  SortedMergeBucketMapJoinOptimizer: flags(
    "hive.auto.convert.sortmerge.join",
    "hive.optimize.bucketmapjoin.sortedmerge",
  ),
  DynamicPartitionPruningOptimization: flags(
    "hive.tez.dynamic.partition.pruning",
    "hive.spark.dynamic.partition.pruning",
  ),
  LimitPushdown: valued("hive.limit.pushdown.memory.usage", "0.1", "0"),
  SimpleFetchOptimizer: valued("hive.fetch.task.conversion", "more", "none"),
};

export function listSwitches(): ReturnType<Insight["switches"]> {
  const rules: Record<string, RuleSwitch> = {};
  for (const { name, switches } of PHASES.flatMap((phase) => phase.rules)) {
    // A rule lists its own switch last, after those that it shares.
    const own = switches.at(-1);
    if (own) rules[name] ??= { on: Object.fromEntries(switches.map((key) => [key, "true"])), off: { [own]: "false" } };
    else if (name in VALUED) rules[name] = VALUED[name];
  }
  return { defaults: Object.fromEntries(DEFAULTS), rules };
}
