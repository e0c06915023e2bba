import { max } from "d3";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { RunReport, TaskReport } from "../../../../engine/index.ts";
import { useWorded } from "../../i18n/language.ts";
import { Button } from "../../ui/button.tsx";
import { oncePerDoubleClick } from "../../ui/clicks.ts";
import { formatDuration } from "../../ui/format.ts";
import { cancel } from "../../workspace/activity.ts";
import { isEditedSinceRun } from "../../workspace/function-files.ts";
import { runRange } from "../../workspace/running.ts";
import { type Workspace, currentProblem, useWorkspace } from "../../workspace/store.ts";
import { companionOf, frontTab, isFunctionTab } from "../../workspace/tabs.ts";
import { Choice } from "../choice.tsx";
import { killWorker, useLiveRun } from "../client.ts";
import { detailsIn } from "../details.ts";
import { Findings } from "../findings.tsx";
import { type GraphHandle, OperatorGraph } from "../operator-graph.tsx";
import { useShown } from "../shown/use-shown.ts";
import { strings } from "../strings.ts";
import { type ViewProps, statementOf } from "../view-props.ts";
import { FunctionCounts } from "./function-counts.tsx";
import { KeyView } from "./key-view.tsx";
import { runScene } from "./run-scene.ts";
import { ShuffleView } from "./shuffle-view.tsx";
import { TaskView } from "./task-view.tsx";
import { finishOf } from "./time-scale.ts";
import { Timeline } from "./timeline.tsx";
import { useReplay } from "./use-replay.ts";
import "./run.css";

const HOLD_MS = 1500;
const words = strings.run;

type Part = keyof typeof words.parts;

function LiveTimeline({ otherwise }: { otherwise?: ReactNode }): ReactNode {
  const run = useLiveRun((state) => state.run);
  if (!run) return otherwise;
  return (
    <Timeline
      caption={words.running}
      attempts={run.attempts}
      now={run.now}
      end={Math.max(run.now, 2 * HOLD_MS)}
      onKill={killWorker}
    />
  );
}

/** Runs the statement again as it ran before, but with a pause in each task, and writing nothing. */
function runSlowly(shown: ViewProps): Promise<void> {
  const { settings, database } = shown.inspection;
  return runRange(shown.text, statementOf(shown), undefined, { settings, database, holdMilliseconds: HOLD_MS });
}

function captionOf({ details, idleVertices = [] }: RunReport): string {
  if (details?.lost.length) return words.killed({ count: details.lost.length });
  if (idleVertices.length > 0) return words.idle({ count: idleVertices.length });
  return details?.holdMilliseconds
    ? words.held({ seconds: formatDuration(details.holdMilliseconds) })
    : words.timelineHint;
}

/** Why the run of `text` is not what Run would give now, if it is not. */
function noteOn(text: string, state: Workspace): "earlier" | "otherTab" | undefined {
  const front = frontTab(state);
  const isFunction = isFunctionTab(front);
  const script = isFunction ? companionOf(state) : front;
  if (script?.text === text) return isFunction && isEditedSinceRun(front) ? "earlier" : undefined;
  return state.tabs.some((tab) => tab.text === text) ? "otherTab" : "earlier";
}

function FinishedRun({
  shown,
  part,
  setPart,
}: {
  shown: ViewProps;
  part: Part;
  setPart: (part: Part) => void;
}): ReactNode {
  const { inspection } = shown;
  const isBusy = useWorkspace((state) => state.activity !== undefined);
  const run = inspection.run!;
  const scene = useWorded(() => runScene(inspection, run), [inspection, run]);
  const graph = useRef<GraphHandle>(null);
  const [opened, setOpened] = useState<TaskReport>();
  const task = run.tasks.find((each) => each === opened);
  const attempts = useMemo(
    () => [...(run.details?.lost ?? []), ...run.tasks.map((each) => ({ ...each, state: "done" as const }))],
    [run],
  );
  const end = max(run.tasks, finishOf) ?? 1;
  const replay = useReplay(end);
  const isOfAnother = useShown(({ plan }) => plan?.text === shown.text && plan.result === undefined);
  const note = useWorkspace((state) => noteOn(shown.text, state)) ?? (isOfAnother ? "notThis" : undefined);
  const choose = (name: Part): void => {
    setOpened(undefined);
    setPart(name);
  };
  const showOperator = (id: string): void => {
    flushSync(() => choose("operators"));
    graph.current?.pick(id);
  };
  const parts: Record<Part, ReactNode> = {
    operators: (
      <OperatorGraph
        ref={graph}
        text={shown.text}
        scene={scene}
        detailsOf={detailsIn(inspection, inspection.staged.plan)}
      />
    ),
    shuffle: <ShuffleView plan={inspection.staged.plan} shuffles={run.details?.shuffles ?? []} />,
    key: <KeyView plan={inspection.staged.plan} details={run.details} />,
  };
  const finished = (
    <Timeline
      caption={run.tasks.length > 0 ? captionOf(run) : words.noTasks}
      attempts={attempts}
      now={replay.now}
      end={end}
      opened={task}
      onOpen={({ vertex, index }) =>
        setOpened(run.tasks.find((each) => each.vertex === vertex && each.index === index))
      }
    />
  );
  return (
    <>
      {note && part === "operators" && !task && <p className="plan-note">{words[note]}</p>}
      {task ? <TaskView task={task} details={run.details} onClose={() => setOpened(undefined)} /> : parts[part]}
      <footer className="plan-footer run-footer">
        <div className="run-controls">
          <Choice labels={words.parts} current={task ? undefined : part} onChoose={choose} />
          <Button disabled={isBusy} onClick={replay.toggle}>
            {replay.isPlaying ? words.stopReplay : words.replay}
          </Button>
          <Button
            title={words.slowlyHint}
            onClick={oncePerDoubleClick(isBusy ? cancel : (): Promise<void> => runSlowly(shown))}
          >
            {isBusy ? words.stop : words.slowly}
          </Button>
        </div>
        <Findings findings={run.details?.findings ?? []} onShow={showOperator} plan={shown} />
        <FunctionCounts run={run} />
        <LiveTimeline otherwise={finished} />
      </footer>
    </>
  );
}

/** Of the last run, whatever has been typed since, for as long as the editor holds any statement. */
export default function RunView(): ReactNode {
  const ran = useShown((state) => (state.lack === "empty" ? undefined : state.ran));
  const hasFailed = useWorkspace((state) => currentProblem(state) !== undefined);
  const isLive = useLiveRun((state) => state.run !== undefined);
  const [part, setPart] = useState<Part>("operators");
  if (ran?.inspection.run) return <FinishedRun key={ran.result} shown={ran} part={part} setPart={setPart} />;
  if (!isLive) return <p className="placeholder">{hasFailed ? words.failed : words.notRun}</p>;
  return (
    <footer className="plan-footer run-footer">
      <LiveTimeline />
    </footer>
  );
}
