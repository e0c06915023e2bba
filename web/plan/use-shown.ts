import { useEffect, useMemo } from "react";
import { create } from "zustand";
import { statementAt } from "../workspace/statement-at.ts";
import { type Workspace, useWorkspace } from "../workspace/store.ts";
import { frontTab, isFunctionTab } from "../workspace/tabs.ts";
import { TYPING_PAUSE_MS, send } from "./client.ts";
import type { ViewProps } from "./view-props.ts";

interface Preview {
  /** What had last run when this was planned. A later run takes its place. */
  readonly after?: Workspace["run"];
  readonly plan?: ViewProps;
  /** The text, if it has an error where the cursor is. */
  readonly failed?: string;
}

const usePreview = create<Preview>(() => ({}));

export function preview(plan: ViewProps): void {
  usePreview.setState({ after: useWorkspace.getState().run, plan, failed: undefined });
}

/** Plans the statement at an offset and shows that. Gives a function that withdraws the request. */
export function previewAt(text: string, offset: number, delay?: number): () => void {
  const fail = (): void => usePreview.setState({ failed: text });
  return send(
    (service, ticket) => service.planNear(ticket, text, offset),
    (planned) => (planned?.inspection ? preview({ text, inspection: planned.inspection }) : planned && fail()),
    fail,
    delay,
  );
}

/** A statement that failed or was cancelled as it ran left no plan, though it has one. */
function hasShownStopped({ run, shown }: Workspace): boolean {
  const status = run?.statements[shown].status;
  return status === "failed" || status === "cancelled";
}

/** Plans the statement at the cursor whenever the text differs from what last ran. */
function useFollowing(): void {
  const text = useWorkspace((state) => state.text);
  const tables = useWorkspace((state) => state.tables);
  const settings = useWorkspace((state) => state.settings);
  const cursor = useWorkspace((state) => state.cursor);
  const follows = useWorkspace(
    (state) =>
      state.hasStarted &&
      !state.activity &&
      (state.text !== state.run?.text || hasShownStopped(state)) &&
      !isFunctionTab(frontTab(state)),
  );
  const offset = useMemo(() => (follows ? statementAt(text, cursor)?.start : undefined), [follows, text, cursor]);
  useEffect(
    () => (offset === undefined ? undefined : previewAt(text, offset, TYPING_PAUSE_MS)),
    [text, offset, tables, settings],
  );
}

export interface Shown {
  readonly plan?: ViewProps;
  readonly note?: "notRun" | "behind";
}

/** The plan of the text as it stands, or else that of the last run. */
export function useShown(): Shown {
  useFollowing();
  const { after, plan, failed } = usePreview();
  const inspected = useWorkspace((state) => state.inspected);
  const isCurrent = useWorkspace(({ run, text }) => after === run && (text !== run?.text || text === plan?.text));
  const isBehind = useWorkspace(({ run, text }) => text === failed && text !== run?.text);
  const typed = isCurrent ? plan : undefined;
  return { plan: typed ?? inspected, note: isBehind ? "behind" : typed && "notRun" };
}

// Picking a statement among the results brings its plan back.
useWorkspace.subscribe(
  ({ inspected }, before) => inspected !== before.inspected && usePreview.setState({ plan: undefined }),
);
