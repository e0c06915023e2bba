import { max } from "d3";
import { type ReactNode, useMemo } from "react";
import type { Plan, RunReport } from "../../../engine/index.ts";
import type { Scene, SceneEdge } from "../../graph/scene.ts";
import { strings } from "../../strings.ts";
import { formatBytes } from "../../ui/format.ts";
import { OperatorGraph } from "../operator-graph.tsx";
import { planScene } from "../plan-scene.ts";
import type { ViewProps } from "../view-props.ts";
import { Timeline } from "./timeline.tsx";

function runScene(plan: Plan, { rows, shuffledBytes }: RunReport): Scene {
  const most = max(Object.values(rows)) || 1;
  const edge = (from: string): Partial<SceneEdge> => {
    if (!(from in rows)) return {};
    const bytes = from in shuffledBytes ? ` · ${formatBytes(shuffledBytes[from])}` : "";
    return { label: strings.units.rows(rows[from]) + bytes, weight: Math.sqrt(rows[from] / most) };
  };
  return planScene(plan, { edge });
}

export function RunView({ inspection, text }: ViewProps): ReactNode {
  const { run, staged } = inspection;
  const scene = useMemo(() => run && runScene(staged.plan, run), [staged, run]);
  if (!run || !scene) return <p className="placeholder">{strings.run.notRun}</p>;
  return (
    <>
      <OperatorGraph inspection={inspection} text={text} plan={staged.plan} scene={scene} />
      <footer className="plan-footer">
        {run.tasks.length > 0 ? <Timeline tasks={run.tasks} staged={staged} /> : <p>{strings.run.noTasks}</p>}
      </footer>
    </>
  );
}
