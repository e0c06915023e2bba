import { type Documents, type Tab, newId } from "../../engine/index.ts";
import { keepOrigins } from "../data/import/origins.ts";
import { download } from "../ui/download.ts";
import { notify, notifyIfFailed, perform } from "../workspace/activity.ts";
import { compareFunctionTabs } from "../workspace/function-files.ts";
import { remember } from "../workspace/history.ts";
import { FIRST_TAB, useWorkspace } from "../workspace/store.ts";
import { strings as workspace } from "../workspace/strings.ts";
import { freeName, showTabs } from "../workspace/tabs.ts";
import { startSaving, useSaving } from "./autosave.ts";
import { listed } from "./describe.ts";
import type { Opened } from "./protocol.ts";
import { strings } from "./strings.ts";

const { getState, setState } = useWorkspace;

export function report({ damaged, taken }: Opened): void {
  if (damaged.length > 0) notify({ kind: "failed", title: strings.damaged, message: listed(damaged) });
  if (listed(taken)) notify({ kind: "told", title: strings.taken, message: listed(taken) });
}

/** Two windows, or two workspaces, may each have made a tab of one name. */
function withDistinctNames(tabs: readonly Tab[], taken: readonly string[] = []): Tab[] {
  const names = new Set(taken);
  return tabs.map((tab) => {
    const name = freeName(tab.name, names);
    names.add(name);
    return name === tab.name ? tab : { ...tab, name, isAheadOfFile: true };
  });
}

export function showDocuments({ tabs, history, front }: Documents): void {
  setState({ history });
  showTabs(tabs.length > 0 ? withDistinctNames(tabs) : [FIRST_TAB], front?.tab);
}

/** Puts other tabs after the user's own. One whose file was not taken in gets another name, and so another file. */
function addTabs({ tabs, front }: Omit<Documents, "history">, { taken }: Opened): void {
  const own = getState().tabs;
  const fresh = tabs.filter((tab) => !own.some(({ name, text }) => name === tab.name && text === tab.text));
  const names = [...own.map(({ name }) => name), ...taken.map((key) => key.replace(/^file\//, ""))];
  const added = withDistinctNames(fresh, names).map((tab, i) => ({ ...tab, id: newId(), position: Date.now() + i }));
  showTabs([...own, ...added], added[fresh.findIndex(({ id }) => id === front?.tab)]?.id);
}

/** Opens the work saved in this browser, adds an open link's to it, and saves every change from then on. */
export async function resume(): Promise<void> {
  const { isVisiting } = useSaving.getState();
  const outcome = await perform(workspace.starting, (coordinator) => coordinator.saved.resume(isVisiting));
  notifyIfFailed(workspace.startFailed, outcome);
  if (outcome.status === "done") {
    const { tabs, activeTab } = getState();
    showDocuments(outcome.value.documents);
    // Those of a link, or any that were opened while the saved ones were still being read.
    addTabs({ tabs: tabs.filter((tab) => tab !== FIRST_TAB), front: { tab: activeTab } }, outcome.value);
    report(outcome.value);
    keepOrigins().catch(() => {});
  }
  startSaving();
  await compareFunctionTabs();
}

export async function exportWorkspace(): Promise<void> {
  const { tabs, history, activeTab } = getState();
  const documents = { tabs, history, front: { tab: activeTab } };
  const outcome = await perform(strings.exporting, (coordinator) => coordinator.saved.pack(documents));
  if (outcome.status === "done") download("workspace.glasshive", outcome.value);
  notifyIfFailed(strings.exportFailed, outcome);
}

export async function importWorkspace(file: File, mode: "add" | "replace"): Promise<void> {
  const outcome = await perform(strings.importing, (coordinator) => coordinator.saved.open(file, mode));
  notifyIfFailed(strings.importFailed, outcome);
  if (outcome.status !== "done") return;
  const { documents } = outcome.value;
  const { tabs, history } = getState();
  const merged = new Map([...history, ...documents.history].map((item) => [item.id, item]));
  const all = [...merged.values()].sort((a, b) => b.at - a.at);
  if (mode === "add") {
    setState({ history: all });
    addTabs(documents, outcome.value);
  } else {
    showDocuments({ ...documents, history: all });
    for (const { text, name, isUntouched } of tabs) if (!isUntouched) remember(text, name);
  }
  report(outcome.value);
}
