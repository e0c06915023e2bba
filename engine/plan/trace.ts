import type { OperatorId } from "./operators.ts";
import type { Plan } from "./plan.ts";

/** A sentence as a key and its values, so that it can be translated. */
export interface Message {
  readonly key: string;
  readonly values: Readonly<Record<string, string | number>>;
}

/** Why the planner did something, or did not. */
export interface Reason extends Message {
  /** The sentence, with `{name}` for each value. */
  readonly english: string;
}

/** One small rewrite. */
export interface Step {
  /** Hive's name for the rule, such as `PredicatePushDown`. */
  readonly rule: string;
  readonly reason: Reason;
  /** The operators that it added, removed or changed. */
  readonly touched: readonly OperatorId[];
  /** When something travelled, such as a predicate: where from, and where to. */
  readonly moved?: { readonly from: OperatorId; readonly to: OperatorId };
  /** The plan after it. */
  readonly plan: Plan;
}

/** A rule found the shape that it seeks, and still did nothing. */
export interface HoldBack {
  readonly rule: string;
  readonly reason: Reason;
  readonly operators: readonly OperatorId[];
}

export interface Trace {
  /** The operator tree as first generated. */
  readonly initial: Plan;
  readonly steps: readonly Step[];
  readonly heldBack: readonly HoldBack[];
}
