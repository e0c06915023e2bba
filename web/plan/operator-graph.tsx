import type { ReactNode } from "react";
import type { Plan } from "../../engine/index.ts";
import { GraphView } from "../graph/graph-view.tsx";
import type { Scene } from "../graph/scene.ts";
import { strings } from "../strings.ts";
import { OperatorPanel } from "./operator-panel.tsx";
import { usePicked } from "./use-picked.ts";
import type { ViewProps } from "./view-props.ts";

interface OperatorGraphProps extends ViewProps {
  readonly plan: Plan;
  readonly scene: Scene;
  readonly sizedFor?: readonly Scene[];
  /** Stands beside the graph while no operator is picked. */
  readonly aside?: ReactNode;
}

export function OperatorGraph({ inspection, text, plan, scene, sizedFor, aside }: OperatorGraphProps): ReactNode {
  const [picked, pick] = usePicked(text);
  const operator = plan.operators.find(({ id }) => id === picked);
  return (
    <div className="plan-body" role="presentation" onKeyDown={(event) => event.key === "Escape" && pick()}>
      <GraphView label={strings.plan.graph} scene={scene} sizedFor={sizedFor} selected={picked} onPick={pick} />
      {operator ? (
        <OperatorPanel inspection={inspection} plan={plan} operator={operator} onClose={() => pick()} />
      ) : (
        aside
      )}
    </div>
  );
}
