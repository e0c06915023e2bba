import { type TableSummary, quoteName } from "../../engine/index.ts";
import { ask } from "../runtime/client.ts";
import { strings } from "../strings.ts";
import { notify, notifyIfFailed, perform, refresh } from "../workspace/activity.ts";
import { tryQuery } from "../workspace/running.ts";
import { useWorkspace } from "../workspace/store.ts";

/** Makes a table from each file. Cancel drops the rest too. */
export async function importFiles(files: readonly File[]): Promise<void> {
  for (const file of files) {
    const label = strings.data.importing(file.name);
    const outcome = await perform(label, (coordinator, listener) => coordinator.importFile(file, listener));
    if (outcome.status === "cancelled") return;
    if (outcome.status === "done") notify({ kind: "imported", imported: outcome.value });
    notifyIfFailed(strings.data.importFailed(file.name), outcome);
  }
}

export async function addFiles(files: readonly File[]): Promise<void> {
  await Promise.all(files.map((file) => ask((coordinator) => coordinator.addFile(file))));
  await refresh();
}

export async function removeFile(path: string): Promise<void> {
  await ask((coordinator) => coordinator.removeFile(path));
  await refresh();
}

export async function generateTpch(scale: number): Promise<void> {
  const label = strings.data.generating;
  const outcome = await perform(label, (coordinator, listener) => coordinator.generateTpch(scale, listener));
  notifyIfFailed(strings.data.generateFailed, outcome);
}

export function previewTable({ database, name }: TableSummary): Promise<void> {
  const prefix = database === useWorkspace.getState().database ? "" : `${quoteName(database)}.`;
  return tryQuery(`SELECT * FROM ${prefix}${quoteName(name)} LIMIT 100;\n`);
}
