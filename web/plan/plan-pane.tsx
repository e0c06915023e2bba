import { type ComponentType, type KeyboardEvent, type ReactNode, useState } from "react";
import { strings } from "../strings.ts";
import { Boundary } from "../ui/boundary.tsx";
import { useWorkspace } from "../workspace/store.ts";
import { BlocksView } from "./blocks/blocks-view.tsx";
import { OptimizeView } from "./optimize/optimize-view.tsx";
import { RunView } from "./run/run-view.tsx";
import { StagesView } from "./stages/stages-view.tsx";
import { SyntaxView } from "./syntax/syntax-view.tsx";
import type { ViewProps } from "./view-props.ts";
import "./plan.css";

type ViewName = keyof typeof strings.plan.views;

const VIEWS: Readonly<Record<ViewName, ComponentType<ViewProps>>> = {
  syntax: SyntaxView,
  blocks: BlocksView,
  optimize: OptimizeView,
  stages: StagesView,
  run: RunView,
};
const NAMES = Object.keys(VIEWS) as ViewName[];

function Strip({ current, onChoose }: { current: ViewName; onChoose: (name: ViewName) => void }): ReactNode {
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (move === undefined) return;
    const name = NAMES.at((NAMES.indexOf(current) + move) % NAMES.length)!;
    onChoose(name);
    document.getElementById(`tab-${name}`)?.focus();
  };
  return (
    <div className="strip bar" role="tablist" aria-label={strings.plan.viewsLabel}>
      {NAMES.map((name) => (
        <button
          key={name}
          id={`tab-${name}`}
          type="button"
          role="tab"
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onChoose(name)}
          onKeyDown={onKeyDown}
        >
          {strings.plan.views[name]}
        </button>
      ))}
    </div>
  );
}

export function PlanPane(): ReactNode {
  const [name, setName] = useState<ViewName>("optimize");
  const inspected = useWorkspace((state) => state.inspected);
  const hasRun = useWorkspace((state) => state.run !== undefined);
  const activity = useWorkspace((state) => state.activity?.label);
  const isStale = useWorkspace((state) => state.run?.statements[state.shown]?.status === "running");
  const View = VIEWS[name];
  return (
    <section className="pane plan-pane" aria-label={strings.plan.label}>
      <Strip current={name} onChoose={setName} />
      <div className="plan-view" role="tabpanel" aria-busy={isStale} aria-labelledby={`tab-${name}`}>
        {inspected ? (
          <Boundary key={`${name} ${inspected.result}`}>
            <View inspection={inspected.inspection} text={inspected.text} />
          </Boundary>
        ) : (
          <p className="placeholder">{activity ?? (hasRun ? strings.plan.none : strings.plan.empty)}</p>
        )}
      </div>
    </section>
  );
}
