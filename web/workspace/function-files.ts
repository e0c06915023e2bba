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
