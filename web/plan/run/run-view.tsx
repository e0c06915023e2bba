import { max } from "d3";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Inspection, RunReport, TaskReport } from "../../../engine/index.ts";
import { useWorded } from "../../i18n/language.ts";
import { formatDuration } from "../../ui/format.ts";
import { type Workspace, useWorkspace } from "../../workspace/store.ts";
import { companionOf, frontTab, isFunctionTab } from "../../workspace/tabs.ts";
import { Choice } from "../choice.tsx";
import { type Request, killWorker, useAnswer, useLiveRun } from "../client.ts";
import { detailsIn } from "../details.ts";
import { Findings } from "../findings.tsx";
import { type GraphHandle, OperatorGraph } from "../operator-graph.tsx";
import { applySettings } from "../settings/apply.ts";
import { strings } from "../strings.ts";
import { type ViewProps, sqlOf } from "../view-props.ts";
import { FunctionCounts } from "./function-counts.tsx";
import { KeyView } from "./key-view.tsx";
import { runScene } from "./run-scene.ts";
import { ShuffleView } from "./shuffle-view.tsx";
import { TaskView } from "./task-view.tsx";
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

/** The same statement run again with a pause in each task, which then stands in for the run that it repeats. */
function useSlowRun(shown: ViewProps): {
  inspection: Inspection;
  error?: string;
  isWaiting: boolean;
  toggle: () => void;
} {
  const [request, setRequest] = useState<Request<Inspection>>();
  const { value, error, isWaiting } = useAnswer(request);
  const options = { settings: shown.inspection.settings, runs: true, holdMilliseconds: HOLD_MS };
  const start: Request<Inspection> = (service, ticket) => service.inspect(ticket, sqlOf(shown), options);
  return {
    inspection: value ?? shown.inspection,
    error,
    isWaiting,
    toggle: () => setRequest(() => (isWaiting ? undefined : start)),
  };
}

function captionOf({ details }: RunReport): string {
  if (details?.lost.length) return words.killed({ count: details.lost.length });
  return details?.holdMilliseconds
    ? words.held({ seconds: formatDuration(details.holdMilliseconds) })
    : words.timelineHint;
}

/** Why the run of `text` is not what Run would give now, if it is not. */
function noteOn(text: string, state: Workspace): "earlier" | "otherTab" | undefined {
  const front = frontTab(state);
  const isFunction = isFunctionTab(front);
  const script = isFunction ? companionOf(state) : front;
  if (script?.text === text) return isFunction && front.isAheadOfFile ? "earlier" : undefined;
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
  const { inspection, ...slow } = useSlowRun(shown);
  const run = inspection.run!;
  const scene = useWorded(() => runScene(inspection, run), [inspection, run]);
  const graph = useRef<GraphHandle>(null);
  const [opened, setOpened] = useState<TaskReport>();
  const task = run.tasks.find((each) => each === opened);
  const end = max(run.tasks, ({ finishedAt }) => finishedAt) || 1;
  const replay = useReplay(end);
  const note = useWorkspace((state) => noteOn(shown.text, state));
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
      caption={slow.error ?? (run.tasks.length > 0 ? captionOf(run) : words.noTasks)}
      attempts={[...(run.details?.lost ?? []), ...run.tasks.map((each) => ({ ...each, state: "done" as const }))]}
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
          <button type="button" className="button" disabled={slow.isWaiting} onClick={replay.toggle}>
            {replay.isPlaying ? words.stopReplay : words.replay}
          </button>
          <button type="button" className="button" title={words.slowlyHint} onClick={slow.toggle}>
            {slow.isWaiting ? words.stop : words.slowly}
          </button>
        </div>
        <Findings
          findings={run.details?.findings ?? []}
          onShow={showOperator}
          onFix={(fix) => void applySettings(shown, fix)}
        />
        <FunctionCounts run={run} />
        <LiveTimeline otherwise={finished} />
      </footer>
    </>
  );
}

/** Always of the last run, whatever has been typed since. */
export default function RunView(): ReactNode {
  const inspected = useWorkspace((state) => state.inspected);
  const isLive = useLiveRun((state) => state.run !== undefined);
  const [part, setPart] = useState<Part>("operators");
  if (inspected?.inspection.run)
    return <FinishedRun key={inspected.result} shown={inspected} part={part} setPart={setPart} />;
  if (!isLive) return <p className="placeholder">{words.notRun}</p>;
  return (
    <footer className="plan-footer run-footer">
      <LiveTimeline />
    </footer>
  );
}
