// Only this folder may import this file. The features read through store.ts, and write through named actions.
import { create } from "zustand";
import type {
  Front,
  FunctionStatus,
  HistoryItem,
  ImportResult,
  Inspection,
  Message,
  Span,
  Tab,
} from "../../../engine/index.ts";
import type { Problem, ResultSummary, Snapshot } from "../../protocol/work.ts";
import { EXAMPLES } from "./examples.ts";
import { readOnly } from "./read-only.ts";

export interface StatementRun {
  readonly span: Span;
  readonly status: "waiting" | "running" | "done" | "failed" | "cancelled" | "skipped";
  readonly result?: ResultSummary;
  readonly problem?: Problem;
  /** What users' functions were last doing, for a statement that has no result. */
  readonly functions?: FunctionStatus;
}

export interface Run {
  /** The editor's whole text when the run began. Every span points into it. */
  readonly text: string;
  readonly range: Span;
  readonly statements: readonly StatementRun[];
  readonly isRemote?: boolean;
}

export type Notice = { readonly id: number } & (
  | { readonly kind: "imported"; readonly imported: ImportResult }
  | { readonly kind: "unread"; readonly file: File; readonly message: Message }
  | {
      readonly kind: "failed" | "told";
      readonly title: Message;
      readonly message: Message;
      readonly action?: { readonly label: Message; run(): void };
    }
);

export interface Activity {
  readonly label: Message;
  readonly fraction: number;
}

export interface Workspace extends Snapshot {
  readonly tabs: readonly Tab[];
  readonly activeTab: string;
  /** The text of the tab in front. */
  readonly text: string;
  readonly cursor: number;
  /** Newest first. */
  readonly history: readonly HistoryItem[];
  /** Absent when nothing is selected in the editor. */
  readonly selection?: Span;
  /** The text of whatever was picked in a plan or a message. */
  readonly highlight?: Span;
  /** Whether the first visit's work is over, so that the editor may load. */
  readonly hasStarted: boolean;
  /** The view of the plan and the step that are shown, and those that a link asks for once it has run. */
  readonly place?: Omit<Front, "tab">;
  readonly wantedPlace?: Omit<Front, "tab">;
  /** A link is open, and its visitor has not yet run any of it. */
  readonly needsConsent?: boolean;
  /** The one piece of work under way. */
  readonly activity?: Activity;
  readonly run?: Run;
  /** The statement of `run` whose rows and plan are shown. */
  readonly shown: number;
  readonly inspected?: { readonly result: number; readonly text: string; readonly inspection: Inspection };
  readonly notices: readonly Notice[];
}

export const FIRST_TAB: Tab = { id: "first", name: "query.sql", position: 0, text: EXAMPLES[0].sql, isUntouched: true };

const store = create<Workspace>(() => ({
  tabs: [FIRST_TAB],
  activeTab: FIRST_TAB.id,
  text: FIRST_TAB.text,
  cursor: 0,
  history: [],
  settings: {},
  tables: [],
  files: [],
  database: "default",
  hasStarted: false,
  shown: 0,
  notices: [],
}));

export const { getState, setState } = store;
export const useWorkspace = readOnly(store);
