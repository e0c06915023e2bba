import type { StagedPlan } from "../../engine/index.ts";

/** The stages that a cluster would run, which leaves out fetches, moves and local work. */
export function countJobs({ stages }: StagedPlan): number {
  return stages.filter(({ title }) => title === "Map Reduce" || title === "Tez" || title === "Spark").length;
}
