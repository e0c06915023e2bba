import { ask } from "../runtime/client.ts";
import { refresh } from "./activity.ts";
import { useWorkspace } from "./store.ts";
import { changeTab, isFunctionTab } from "./tabs.ts";

/** Makes each edited function tab the added file of its name, which reloads its functions. */
export async function saveFunctionTabs(): Promise<void> {
  const edited = useWorkspace.getState().tabs.filter((tab) => isFunctionTab(tab) && tab.isAheadOfFile);
  if (edited.length === 0) return;
  for (const { id } of edited) changeTab(id, { isAheadOfFile: false });
  await Promise.all(edited.map(({ name, text }) => ask((coordinator) => coordinator.addFile(new File([text], name)))));
  await refresh();
}

/** Tabs are saved apart from files, so after a full quota or a crash a tab may be ahead of its file and not know it. */
export async function compareFunctionTabs(): Promise<void> {
  const { tabs, files } = useWorkspace.getState();
  for (const { id, name, text } of tabs.filter((tab) => isFunctionTab(tab) && !tab.isAheadOfFile)) {
    const hasFile = files.some(({ path }) => path === name);
    if (!hasFile || text !== (await ask((coordinator) => coordinator.saved.fileText(name))))
      changeTab(id, { isAheadOfFile: true });
  }
}
