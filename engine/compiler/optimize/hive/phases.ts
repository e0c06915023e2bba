import { PHASES } from "../phases.ts";
import type { Phase, Rule } from "../rule.ts";
import { AGGREGATE_PUSH_DOWN } from "../rules/aggregate-push-down.ts";
import { COLUMN_PRUNER } from "../rules/column-pruner.ts";
import { COST_BASED_JOIN_ORDER } from "../rules/cost-based-join-order.ts";
import { COUNT_DISTINCT_REWRITE } from "../rules/count-distinct-rewrite.ts";
import { FACTOR_DISJUNCTION } from "../rules/factor-disjunction.ts";
import { GROUPING_SETS_LATE } from "../rules/grouping-sets-late.ts";
import { JOIN_MERGE } from "../rules/join-merge.ts";
import { JOIN_SPLIT } from "../rules/join-split.ts";
import { NULL_TEST_REMOVER } from "../rules/null-test-remover.ts";
import { POINT_LOOKUP } from "../rules/point-lookup.ts";
import { PREDICATE_PUSH_DOWN } from "../rules/predicate-push-down.ts";
import { PREDICATE_TRANSITIVE_PROPAGATE } from "../rules/predicate-transitive-propagate.ts";
import { PROBE_FIRST } from "../rules/probe-first.ts";
import { SEMI_JOIN_REDUCTION } from "../rules/semi-join-reduction.ts";
import { SET_OPERATION_MERGE } from "../rules/set-operation-merge.ts";
import { SHARED_WORK } from "../rules/shared-work.ts";
import { DECLARED_SKEW_JOIN } from "../rules/skew-join.ts";
import { EXPAND_DISTINCT_AGGREGATES } from "./expand-distinct.ts";
import { JOIN_ADD_NOT_NULL } from "./join-add-not-null.ts";
import { PRE_FILTERING } from "./pre-filtering.ts";
import { PRUNE_UNION } from "./prune-union.ts";
import { SEMI_JOIN_CONVERSION } from "./semi-join-conversion.ts";
import { BLOOM_FILTER_REDUCTION } from "./semijoin-reduction.ts";
import { SHARED_REDUCERS, SHARED_SCANS } from "./shared-work.ts";
import { COMBINE_EQUIVALENT_WORK, SPLIT_SPARK_WORK } from "./spark-works.ts";

const inTurn = (...rules: Rule[]): Phase[] => rules.map((rule) => ({ rules: [rule], repeats: false }));

const PUSH_PREDICATES = PHASES.find(({ rules }) => rules.includes(PREDICATE_PUSH_DOWN))!;

/** What runs in place of the fast planner's phase that begins with each of these rules. */
const IN_PLACE_OF = new Map<Rule, readonly Phase[]>([
  [
    POINT_LOOKUP,
    [
      ...inTurn(FACTOR_DISJUNCTION, PRE_FILTERING, POINT_LOOKUP),
      PUSH_PREDICATES,
      ...inTurn(PRUNE_UNION, JOIN_ADD_NOT_NULL),
    ],
  ],
  [PREDICATE_TRANSITIVE_PROPAGATE, inTurn(PREDICATE_TRANSITIVE_PROPAGATE)],
  [SEMI_JOIN_REDUCTION, []],
  [SHARED_WORK, []],
  [COST_BASED_JOIN_ORDER, inTurn(COLUMN_PRUNER, COST_BASED_JOIN_ORDER)],
  [SET_OPERATION_MERGE, inTurn(SEMI_JOIN_CONVERSION, COLUMN_PRUNER)],
  [COUNT_DISTINCT_REWRITE, inTurn(EXPAND_DISTINCT_AGGREGATES, COUNT_DISTINCT_REWRITE)],
  // Hive merges joins before it thinks of map joins, and never splits them again.
  [DECLARED_SKEW_JOIN, inTurn(JOIN_MERGE, DECLARED_SKEW_JOIN)],
  [JOIN_SPLIT, []],
  [JOIN_MERGE, []],
  [NULL_TEST_REMOVER, []],
  [PROBE_FIRST, []],
  [GROUPING_SETS_LATE, []],
  [AGGREGATE_PUSH_DOWN, []],
]);

/** The `hive` planner's rules, in the order in which they run. Those that fork the plan come last. */
export const HIVE_PHASES: readonly Phase[] = [
  ...PHASES.flatMap((phase) => IN_PLACE_OF.get(phase.rules[0]) ?? phase),
  ...inTurn(BLOOM_FILTER_REDUCTION, SHARED_SCANS, SHARED_REDUCERS, SPLIT_SPARK_WORK, COMBINE_EQUIVALENT_WORK),
];
