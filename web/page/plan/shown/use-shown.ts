// The one record of what the plan pane shows. Its views, its tools and the pickers all read it.
import { create } from "zustand";
import { shallow } from "zustand/shallow";
import type { PlannedStatement } from "../../../../engine/index.ts";
import { ask } from "../../threads/client.ts";
import { send } from "../../ui/use-answer.ts";
import { usePointer } from "../../workspace/pointer.ts";
import { useWorkspace } from "../../workspace/store.ts";
import { type Request, TYPING_PAUSE_MS, askPlans } from "../client.ts";
import { type ViewProps, statementOf } from "../view-props.ts";
import { locate } from "./locate.ts";
import { type Subject, subjectOf } from "./subject.ts";

const MILESTONES_KEPT = 12;

export interface Shown {
  readonly plan?: ViewProps;
  /** Why there is no plan. With a plan, "failed" means that it is the last one that the statement had. */
  readonly lack?: "empty" | "planless" | "failed" | "needsRun";
  /** The statement of the last run that was last pointed at, which outlasts edits. */
  readonly ran?: ViewProps;
  /** Plans as they ran, or as they stood when a setting was changed. The newest is last. */
  readonly milestones: readonly ViewProps[];
}

export const useShown = create<Shown>(() => ({ lack: "empty", milestones: [] }));

export function keepMilestone(plan: ViewProps | undefined): void {
  if (!plan) return;
  const others = useShown.getState().milestones.filter((each) => each !== plan);
  useShown.setState({ milestones: [...others, plan].slice(-MILESTONES_KEPT) });
}

function showRan(ran: ViewProps): void {
  useShown.setState({ plan: ran, lack: undefined, ran });
  keepMilestone(ran);
}

function showPreview(text: string, planned: PlannedStatement | undefined): void {
  if (!planned) return useShown.setState({ plan: undefined, lack: "planless" });
  const { inspection, estimatedTables, span, error } = planned;
  if (inspection) return useShown.setState({ plan: { text, inspection, estimatedTables }, lack: undefined });
  if (error?.needsRun) return useShown.setState({ plan: undefined, lack: "needsRun" });
  const { plan } = useShown.getState();
  const isOwn = plan && locate(plan.text, statementOf(plan), text)?.start === span.start;
  useShown.setState({ plan: isOwn ? plan : undefined, lack: "failed" });
}

function showFailure(): void {
  useShown.setState({ plan: undefined, lack: "failed" });
}

/** What was last asked for, and how to withdraw it while it is on its way. */
const asked: { inputs?: object; text?: string; withdraw?: () => void } = {};

function show(subject: Subject, delay: number): void {
  if (subject.kind === "preview") {
    const { text, offset } = subject;
    const request: Request<PlannedStatement | undefined> = (service, ticket) => service.planNear(ticket, text, offset);
    asked.withdraw = send(
      (signal) => askPlans(request, signal),
      (planned) => showPreview(text, planned),
      showFailure,
      delay,
    );
    return;
  }
  if (subject.kind !== "ran") return useShown.setState({ plan: undefined, lack: subject.kind });
  const { text, result } = subject;
  const known = [useWorkspace.getState().inspected, useShown.getState().ran].find((each) => each?.result === result);
  if (known) return showRan(known);
  // The workspace is already fetching the plan of a result that was picked.
  if (usePointer.getState().at === "results") return;
  asked.withdraw = send(
    () => ask((coordinator) => coordinator.inspection(result)),
    (inspection) => inspection && showRan({ text, result, inspection }),
    showFailure,
  );
}

let isDue = false;

function follow(): void {
  isDue = false;
  const state = useWorkspace.getState();
  const { text, tables, settings, inspected } = state;
  const subject = subjectOf(state, usePointer.getState());
  const inputs = subject && { ...subject, ...(subject.kind === "preview" ? { tables, settings } : { inspected }) };
  if (shallow(inputs, asked.inputs)) return;
  asked.withdraw?.();
  if (subject) show(subject, text === asked.text ? 0 : TYPING_PAUSE_MS);
  Object.assign(asked, { inputs, text });
}

/** One action may change the workspace in several steps. */
function followSoon(): void {
  if (!isDue) queueMicrotask(follow);
  isDue = true;
}

usePointer.subscribe(followSoon);
useWorkspace.subscribe(({ inspected, run }, before) => {
  followSoon();
  if (inspected === before.inspected && run === before.run) return;
  useShown.setState({ ran: inspected });
  keepMilestone(inspected);
});
