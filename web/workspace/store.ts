import { create } from "zustand";
import type { ImportResult, Inspection, Progress, Span } from "../../engine/index.ts";
import { EXAMPLES } from "./examples.ts";
import type { Problem, ResultSummary, Snapshot } from "../runtime/protocol.ts";

export interface StatementRun {
  readonly span: Span;
  readonly status: "waiting" | "running" | "done" | "failed" | "cancelled" | "skipped";
  readonly result?: ResultSummary;
  readonly problem?: Problem;
}

export interface Run {
  /** The editor's whole text when the run began. Every span points into it. */
  readonly text: string;
  readonly range: Span;
  readonly statements: readonly StatementRun[];
}

export type Notice = { readonly id: number } & (
  | { readonly kind: "imported"; readonly imported: ImportResult }
  | { readonly kind: "failed"; readonly title: string; readonly message: string }
);

export interface Workspace extends Snapshot {
  readonly text: string;
  /** Absent when nothing is selected in the editor. */
  readonly selection?: Span;
  /** The text of whatever was picked in a plan or a message. */
  readonly highlight?: Span;
  /** Whether the first visit's work is over, so that the editor may load. */
  readonly hasStarted: boolean;
  /** The one piece of work under way. */
  readonly activity?: Progress;
  readonly run?: Run;
  /** The statement of `run` whose rows and plan are shown. */
  readonly shown: number;
  readonly inspected?: { readonly result: number; readonly text: string; readonly inspection: Inspection };
  readonly notices: readonly Notice[];
}

const TEXT_KEY = "glasshive.text";

/** Storage may be full, or forbidden in an embedded page. The playground works without it. */
function withStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

export const useWorkspace = create<Workspace>(() => ({
  text: withStorage((storage) => storage.getItem(TEXT_KEY)) || EXAMPLES[0].sql,
  tables: [],
  files: [],
  database: "default",
  engine: "tez",
  hasStarted: false,
  shown: 0,
  notices: [],
}));

export function setText(text: string, selection?: Span): void {
  useWorkspace.setState({ text, selection, highlight: undefined });
  withStorage((storage) => storage.setItem(TEXT_KEY, text));
}

/** Marks a span of `source` in the editor, unless edits have since moved or changed it. */
export function highlight(source: string, span: Span | undefined): void {
  const { text } = useWorkspace.getState();
  const isIntact = span && text.slice(span.start, span.end) === source.slice(span.start, span.end);
  useWorkspace.setState({ highlight: isIntact ? { ...span } : undefined });
}
