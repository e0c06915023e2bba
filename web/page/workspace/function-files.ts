// A function's tab is a view of the added file of its name. An edit is written to the file at once, and the tab follows
// whatever else changes or removes the file.
import { type FileSummary, type Tab, takingTurns, verbatim } from "../../../engine/index.ts";
import { ask } from "../threads/client.ts";
import { notify } from "./activity.ts";
import { remember } from "./history.ts";
import { getState, setState, useWorkspace } from "./state.ts";
import { say } from "./strings.ts";
import { changeTab, closeTab, isFunctionTab } from "./tabs.ts";

/** Not yet begun, so it serves for every change until then. */
let nextLook: Promise<void> | undefined;
/** By name. They are held here, so that the last keys reach the file even if the tab is closed at once. */
const unwritten = new Map<string, Tab>();
/** The tabs as they were when the last run began. */
let tabsAtRun: readonly Tab[] = [];

/** One step at a time, so that a text that was read is never older than one that was written. */
const inTurn = takingTurns();

function functionTabs(): Tab[] {
  return getState().tabs.filter(isFunctionTab);
}

function isUnchanged({ id, name, text }: Tab, among = getState().tabs): boolean {
  return among.some((tab) => tab.id === id && tab.name === name && tab.text === text);
}

function listFiles(): Promise<readonly FileSummary[]> {
  return ask(async (coordinator) => (await coordinator.snapshot()).files);
}

/** Nothing only if there is no such file: one that cannot be read must not close its tab. */
function textOf(name: string): Promise<string | undefined> {
  return ask((coordinator) => coordinator.saved.fileText(name)).catch(async (error: unknown) => {
    if ((await listFiles()).some(({ path }) => path === name)) throw error;
    return undefined;
  });
}

/** Version 1 marked a tab `false` on handing its text to the file, which may then have failed to be saved. */
function hasTextToWrite(tab: Tab): boolean {
  return tab.isAheadOfFile !== undefined;
}

async function write(): Promise<void> {
  const tabs = [...unwritten.values()];
  if (tabs.length === 0) return;
  unwritten.clear();
  for (const tab of tabs) {
    const earlier = tab.isAheadOfFile === false ? await textOf(tab.name) : undefined;
    if (earlier !== undefined && earlier !== tab.text) {
      remember(earlier, tab.name);
      notify({ kind: "told", title: verbatim(tab.name), message: say.differed });
    }
    await ask((coordinator) => coordinator.addFile(new File([tab.text], tab.name)));
  }
  const files = await listFiles();
  for (const tab of tabs) if (isUnchanged(tab)) changeTab(tab.id, { isAheadOfFile: undefined });
  setState({ files });
}

async function follow(): Promise<void> {
  for (const tab of functionTabs().filter((each) => !hasTextToWrite(each))) {
    const text = await textOf(tab.name);
    if (text === tab.text || !getState().tabs.includes(tab)) continue;
    if (text === undefined) closeTab(tab.id);
    else {
      remember(tab.text, tab.name);
      changeTab(tab.id, { text });
    }
  }
}

/** Settles once the files hold every edit so far. */
export function saveFunctionTabs(): Promise<void> {
  return inTurn(write);
}

export function followFiles(): Promise<void> {
  return (nextLook ??= inTurn(() => {
    nextLook = undefined;
    return write().then(follow);
  }));
}

/** Gives a tab and its file another name, which must be free. */
export function renameFunctionFile(tab: Tab, name: string): Promise<void> {
  changeTab(tab.id, { name, isAheadOfFile: true });
  return inTurn(async () => {
    await write();
    // It may have been given its old name again meanwhile.
    if (functionTabs().some((each) => each.name === tab.name)) return;
    await ask((coordinator) => coordinator.removeFile(tab.name));
    setState({ files: await listFiles() });
  });
}

export function isEditedSinceRun(tab: Tab): boolean {
  return !isUnchanged(tab, tabsAtRun);
}

useWorkspace.subscribe((now, before) => {
  if (now.run?.range !== before.run?.range) tabsAtRun = now.tabs;
  if (now.tabs === before.tabs && now.files === before.files) return;
  const changed = now.tabs.filter((tab) => isFunctionTab(tab) && !before.tabs.includes(tab));
  for (const tab of changed.filter(hasTextToWrite)) unwritten.set(tab.name, tab);
  if (now.files !== before.files || changed.length > 0) void followFiles();
});
