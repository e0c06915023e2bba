import { type ReactNode, useMemo, useRef, useState } from "react";
import { strings } from "../../strings.ts";
import { Icon } from "../../ui/icon.tsx";
import { useSize } from "../../ui/use-size.ts";
import { OperatorGraph } from "../operator-graph.tsx";
import { planScene } from "../plan-scene.ts";
import type { ViewProps } from "../view-props.ts";
import { Controls } from "./controls.tsx";
import { Reason } from "./reason.tsx";
import { StepList } from "./step-list.tsx";
import { planAt, sceneAt } from "./step-scene.ts";
import { usePlayback } from "./use-playback.ts";
import "./optimize.css";

/** In a narrower pane the list would squeeze the graph, so it starts closed. */
const WIDTH_FOR_LIST = 820;

export function OptimizeView({ inspection, text }: ViewProps): ReactNode {
  const { trace } = inspection;
  const playback = usePlayback(trace.steps.length);
  const { position, isForward, heldBack } = playback;
  const scene = useMemo(
    () => sceneAt(trace, position, isForward, heldBack?.operators),
    [trace, position, isForward, heldBack],
  );
  const sizedFor = useMemo(() => [0, trace.steps.length].map((at) => planScene(planAt(trace, at))), [trace]);
  const footer = useRef<HTMLElement>(null);
  const { width } = useSize(footer);
  const [wantsList, setWantsList] = useState<boolean>();
  const showsList = wantsList ?? width >= WIDTH_FOR_LIST;
  return (
    <>
      <OperatorGraph
        inspection={inspection}
        text={text}
        plan={planAt(trace, position)}
        scene={scene}
        sizedFor={sizedFor}
        aside={showsList && <StepList trace={trace} playback={playback} />}
      />
      <footer ref={footer} className="plan-footer player">
        <Reason trace={trace} playback={playback} />
        <Controls trace={trace} playback={playback}>
          <button type="button" className="button" aria-pressed={showsList} onClick={() => setWantsList(!showsList)}>
            <Icon name="list" />
            {strings.optimize.steps}
          </button>
        </Controls>
      </footer>
    </>
  );
}
