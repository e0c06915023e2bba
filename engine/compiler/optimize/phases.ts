import { type Phase, type Rule, type RuleSwitch, toggleOf } from "./rule.ts";
import { AGGREGATE_PUSH_DOWN } from "./rules/aggregate-push-down.ts";
import { BUCKET_MAP_JOIN, SORT_MERGE_BUCKET_JOIN } from "./rules/bucket-joins.ts";
import { COLUMN_PRUNER } from "./rules/column-pruner.ts";
import { COMBINER } from "./rules/combiner.ts";
import { CONSTANT_PROPAGATE } from "./rules/constant-propagate.ts";
import { CONVERT_JOIN_MAP_JOIN } from "./rules/convert-join-map-join.ts";
import { CORRELATE_GROUP_BY, CORRELATE_JOIN } from "./rules/correlation.ts";
import { COST_BASED_JOIN_ORDER } from "./rules/cost-based-join-order.ts";
import { COUNT_DISTINCT_REWRITE } from "./rules/count-distinct-rewrite.ts";
import { DYNAMIC_PARTITION_PRUNING } from "./rules/dynamic-partition-pruning.ts";
import { FACTOR_DISJUNCTION } from "./rules/factor-disjunction.ts";
import { FILTER_INTO_JOIN } from "./rules/filter-into-join.ts";
import { GROUP_BY_OPTIMIZER } from "./rules/group-by-optimizer.ts";
import { GROUPING_SETS_LATE } from "./rules/grouping-sets-late.ts";
import { IDENTITY_PROJECT_REMOVER } from "./rules/identity-project-remover.ts";
import { IMPLIED_FILTER } from "./rules/implied-filter.ts";
import { JOIN_CONDITION_PUSH_DOWN } from "./rules/join-condition-push-down.ts";
import { JOIN_MERGE } from "./rules/join-merge.ts";
import { JOIN_REORDER } from "./rules/join-reorder.ts";
import { JOIN_SPLIT } from "./rules/join-split.ts";
import { LIMIT_PUSHDOWN } from "./rules/limit-pushdown.ts";
import { MAP_JOIN_PROCESSOR } from "./rules/map-join-processor.ts";
import { MATERIALIZED_VIEW_REWRITE } from "./rules/materialized-view-rewrite.ts";
import { MULTI_GROUP_BY } from "./rules/multi-group-by.ts";
import { NON_BLOCKING_OP_DEDUP } from "./rules/non-blocking-op-dedup.ts";
import { NULL_SCAN } from "./rules/null-scan.ts";
import { NULL_TEST_REMOVER } from "./rules/null-test-remover.ts";
import { OUTER_JOIN_SIMPLIFY } from "./rules/outer-join-simplify.ts";
import { PARTITION_CONDITION_REMOVER, PARTITION_PRUNER } from "./rules/partition-pruner.ts";
import { POINT_LOOKUP } from "./rules/point-lookup.ts";
import { PREDICATE_PUSH_DOWN } from "./rules/predicate-push-down.ts";
import { PREDICATE_TRANSITIVE_PROPAGATE } from "./rules/predicate-transitive-propagate.ts";
import { PROBE_FIRST } from "./rules/probe-first.ts";
import { RANK_LIMIT } from "./rules/rank-limit.ts";
import { REDUCE_SINK_DEDUPLICATION } from "./rules/reduce-sink-deduplication.ts";
import { SAMPLING_OPTIMIZER } from "./rules/sampling-optimizer.ts";
import { SEMI_JOIN_REDUCTION } from "./rules/semi-join-reduction.ts";
import { SET_OPERATION_MERGE } from "./rules/set-operation-merge.ts";
import { SHARED_WORK } from "./rules/shared-work.ts";
import { SIMPLE_FETCH, SIMPLE_FETCH_AGGREGATION } from "./rules/simple-fetch.ts";
import { DECLARED_SKEW_JOIN, SKEW_JOIN } from "./rules/skew-join.ts";
import { SORT_DYNAMIC_PARTITIONS } from "./rules/sort-dynamic-partitions.ts";
import { STATS_OPTIMIZER } from "./rules/stats-optimizer.ts";

const once = (...rules: Rule[]): Phase => ({ rules, repeats: false });
const untilSettled = (...rules: Rule[]): Phase => ({ rules, repeats: true });

const PUSH_PREDICATES = untilSettled(
  CONSTANT_PROPAGATE,
  FACTOR_DISJUNCTION,
  OUTER_JOIN_SIMPLIFY,
  FILTER_INTO_JOIN,
  PREDICATE_PUSH_DOWN,
  JOIN_CONDITION_PUSH_DOWN,
);
const DERIVE_PREDICATES = once(PREDICATE_TRANSITIVE_PROPAGATE, IMPLIED_FILTER);

/** Every rule, in the order in which they run. */
export const PHASES: readonly Phase[] = [
  untilSettled(MATERIALIZED_VIEW_REWRITE),
  once(CONSTANT_PROPAGATE),
  once(POINT_LOOKUP),
  PUSH_PREDICATES,
  // A derived predicate, once pushed into place, can give rise to another at an earlier join.
  DERIVE_PREDICATES,
  PUSH_PREDICATES,
  DERIVE_PREDICATES,
  PUSH_PREDICATES,
  once(PARTITION_PRUNER),
  once(PARTITION_CONDITION_REMOVER),
  once(STATS_OPTIMIZER),
  once(MULTI_GROUP_BY),
  once(SEMI_JOIN_REDUCTION),
  once(SHARED_WORK),
  once(COST_BASED_JOIN_ORDER),
  PUSH_PREDICATES,
  once(COLUMN_PRUNER),
  once(SET_OPERATION_MERGE),
  once(RANK_LIMIT),
  once(GROUP_BY_OPTIMIZER),
  once(COUNT_DISTINCT_REWRITE),
  once(DECLARED_SKEW_JOIN),
  once(MAP_JOIN_PROCESSOR),
  once(JOIN_SPLIT),
  once(CONVERT_JOIN_MAP_JOIN),
  once(JOIN_MERGE),
  once(BUCKET_MAP_JOIN),
  once(SORT_MERGE_BUCKET_JOIN),
  once(JOIN_REORDER),
  once(SKEW_JOIN),
  once(SORT_DYNAMIC_PARTITIONS),
  once(REDUCE_SINK_DEDUPLICATION),
  once(CORRELATE_GROUP_BY),
  once(NON_BLOCKING_OP_DEDUP),
  once(IDENTITY_PROJECT_REMOVER),
  // From here on a JOIN need not read RSs, and the SELs after a DEMUX must stay.
  once(CORRELATE_JOIN),
  once(NULL_TEST_REMOVER),
  once(PROBE_FIRST),
  once(GROUPING_SETS_LATE),
  once(AGGREGATE_PUSH_DOWN),
  once(LIMIT_PUSHDOWN),
  once(SAMPLING_OPTIMIZER),
  once(NULL_SCAN),
  once(DYNAMIC_PARTITION_PRUNING),
  once(SIMPLE_FETCH),
  once(SIMPLE_FETCH_AGGREGATION),
  once(COMBINER),
];

export const RULES: readonly Rule[] = [...new Set(PHASES.flatMap(({ rules }) => rules))];

/** How each rule is switched, by name, in the order in which the rules run. */
export function ruleSwitches(rules = RULES): Record<string, RuleSwitch> {
  const byName: Record<string, RuleSwitch> = {};
  for (const { name, switches, toggle } of rules)
    byName[name] ??= toggle ?? { on: toggleOf(switches).on, off: toggleOf(switches.slice(-1)).off };
  return byName;
}
