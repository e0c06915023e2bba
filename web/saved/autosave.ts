import { create } from "zustand";
import { ask } from "../runtime/client.ts";
import { notify } from "../workspace/activity.ts";
import { type Workspace, useWorkspace } from "../workspace/store.ts";
import type { Unsaved } from "./protocol.ts";
import { strings } from "./strings.ts";

interface Saving {
  /** A link or an embedded page is open, in a session apart from the visitor's own. */
  readonly isVisiting: boolean;
  readonly isBusy: boolean;
  readonly session?: Unsaved;
  readonly documents?: Unsaved;
}

/** "Saving" stays this long after the last write, so that it does not flicker with every key. */
const SETTLE_MS = 350;

export const useSaving = create<Saving>(() => ({ isVisiting: false, isBusy: true }));

const running = new Set<"session" | "documents">();
const waiting = new Map<"session" | "documents", () => Promise<Unsaved | undefined>>();
let settling: ReturnType<typeof setTimeout> | undefined;
let sentHistory: Workspace["history"] | undefined;

/** Writes at once. Changes that come during a write are saved together after it. */
async function save(shelf: "session" | "documents", write: () => Promise<Unsaved | undefined>): Promise<void> {
  waiting.set(shelf, write);
  if (running.has(shelf)) return;
  running.add(shelf);
  clearTimeout(settling);
  useSaving.setState({ isBusy: true });
  for (let next = waiting.get(shelf); next; next = waiting.get(shelf)) {
    waiting.delete(shelf);
    const unsaved = await next().catch((): Unsaved => ({ cause: "unavailable", keys: [] }));
    const { session, documents } = useSaving.getState();
    if (unsaved && !session && !documents)
      notify({ kind: "failed", title: strings.status.unsaved, message: strings.causes[unsaved.cause] });
    useSaving.setState({ [shelf]: unsaved });
  }
  running.delete(shelf);
  if (running.size === 0) settling = setTimeout(() => useSaving.setState({ isBusy: false }), SETTLE_MS);
}

export function saveSession(options: { retry?: boolean; overwrite?: boolean } = {}): void {
  void save("session", () => ask((coordinator) => coordinator.saved.saveSession(options)));
}

export function saveDocuments(): void {
  void save("documents", () => {
    const { tabs, activeTab, history } = useWorkspace.getState();
    const documents = { tabs, front: { tab: activeTab }, history: history === sentHistory ? undefined : history };
    sentHistory = history;
    return ask((coordinator) => coordinator.saved.saveDocuments(documents));
  });
}

function warnIfUnsaved(event: BeforeUnloadEvent): void {
  const { session, documents } = useSaving.getState();
  if (running.size > 0 || session || documents) event.preventDefault();
}

/** Drops whatever is not saved, without asking again. */
export function reloadPage(): void {
  removeEventListener("beforeunload", warnIfUnsaved);
  location.reload();
}

export function startSaving(): void {
  useSaving.setState({ isVisiting: false });
  addEventListener("beforeunload", warnIfUnsaved);
  useWorkspace.subscribe((now, before) => {
    if (now.tabs !== before.tabs || now.activeTab !== before.activeTab || now.history !== before.history)
      saveDocuments();
    // Each refresh brings a new list of tables, and each statement of a script may have changed one.
    if (now.tables !== before.tables || now.run !== before.run) saveSession();
  });
  saveDocuments();
  saveSession();
}
