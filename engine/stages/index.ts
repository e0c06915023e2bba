import { optimize } from "../optimize/driver.ts";
import { estimatorOf } from "../optimize/estimate/estimator.ts";
import { engineOf, type PlanningEnvironment } from "../optimize/rule.ts";
import { PlanDraft } from "../plan/draft.ts";
import type { Plan } from "../plan/plan.ts";
import type { Engine, StagedPlan } from "../plan/stages.ts";
import type { Trace } from "../plan/trace.ts";
import { assembleStages } from "./assemble.ts";
import type { TaskCompiler } from "./compiler.ts";
import { MAP_REDUCE } from "./map-reduce.ts";
import { chooseReducerCounts } from "./reducers.ts";
import { SPARK } from "./spark.ts";
import { TEZ } from "./tez.ts";

export type { PlanningEnvironment };

const COMPILERS: Readonly<Record<Engine, TaskCompiler>> = { mr: MAP_REDUCE, tez: TEZ, spark: SPARK };

/** Cuts a plan into stages just as it stands, with no rewrite. The plan of any step of a trace will do. */
function stagePlan(logical: Plan, { catalog, settings }: PlanningEnvironment): StagedPlan {
  const engine = engineOf(settings);
  const draft = new PlanDraft(logical);
  const estimate = estimatorOf(draft, catalog);
  chooseReducerCounts(draft, estimate, settings);
  COMPILERS[engine].prepare?.(draft);
  const plan = draft.snapshot();
  const estimates = plan.operators.map(({ id }) => {
    const { rows, bytes } = estimate(id);
    return [id, { rows: Math.round(rows), bytes: Math.round(bytes) }] as const;
  });
  return { engine, plan, stages: assembleStages(plan, COMPILERS[engine]), estimates: Object.fromEntries(estimates) };
}

/** Optimizes an operator tree, then cuts it into the stages that the scheduler runs. */
export function planQuery(plan: Plan, env: PlanningEnvironment): { trace: Trace; staged: StagedPlan } {
  const whole = optimize(plan, env);
  const lastStep = env.settings.number("glasshive.optimize.last.step");
  const trace = lastStep < 0 ? whole : { ...whole, steps: whole.steps.slice(0, lastStep), heldBack: [] };
  return { trace, staged: stagePlan(trace.steps.at(-1)?.plan ?? plan, env) };
}
