import { group } from "d3";
import type { StagedPlan } from "../../../engine/index.ts";
import type { Scene } from "../../graph/scene.ts";
import { planScene } from "../plan-scene.ts";

export function stagesScene({ plan, stages }: StagedPlan): Scene {
  const hasSeveral = stages.filter(({ vertices }) => vertices.length > 0).length > 1;
  const homes = stages.flatMap((stage) =>
    stage.vertices.flatMap(({ name, operators }) =>
      operators.map((id) => ({ id, caption: hasSeveral ? `${name} · ${stage.name}` : name })),
    ),
  );
  // What follows a UNION runs in several vertices, and gets a box that names them all.
  const homesOf = group(homes, (home) => home.id);
  const boxOf = (id: string): string | undefined =>
    homesOf
      .get(id)
      ?.map((home) => home.caption)
      .join(", ");
  const labels = new Map(stages.flatMap(({ edges }) => edges.map(({ sink, label }) => [sink, label] as const)));
  return planScene(plan, {
    node: ({ id }) => ({ box: boxOf(id) }),
    edge: (from, to) => ({ label: labels.get(from), isDashed: boxOf(from) !== boxOf(to) }),
  });
}
