import type { SettingValues } from "../../../engine/index.ts";
import { ask } from "../../runtime/client.ts";
import { refresh } from "../../workspace/activity.ts";
import { chooseEngine, runRange } from "../../workspace/running.ts";
import { statementAt } from "../../workspace/statement-at.ts";
import { setText, useWorkspace } from "../../workspace/store.ts";
import { frontTab, isFunctionTab } from "../../workspace/tabs.ts";
import { useSwitches } from "../client.ts";
import { previewAt } from "../use-shown.ts";
import { type ViewProps, statementOf } from "../view-props.ts";
import { withSettings } from "./set-statements.ts";

/** The value of each setting when a plan was made, or else in the session now. */
export function useSettings(shown: ViewProps | undefined): SettingValues {
  const defaults = useSwitches((state) => state.defaults);
  const current = useWorkspace((state) => state.settings);
  return { ...defaults, ...(shown?.inspection.settings ?? current) };
}

/** Writes settings above the shown statement as SETs. It runs again only if it has run, and only reads. */
export async function applySettings(shown: ViewProps | undefined, changes: SettingValues): Promise<void> {
  // A SET outlasts its text, so the session is told of those that are taken out too.
  await ask((coordinator) => Promise.all(Object.entries(changes).map(([key, value]) => coordinator.set(key, value))));
  await refresh();
  const state = useWorkspace.getState();
  if (isFunctionTab(frontTab(state))) return;
  const isShown = shown?.text === state.text;
  const statement = isShown ? statementOf(shown) : statementAt(state.text, state.cursor);
  const { text, range } = withSettings(
    state.text,
    statement ?? { start: 0, end: 0 },
    changes,
    useSwitches.getState().defaults,
  );
  useWorkspace.setState({ cursor: range.start });
  if (text !== state.text) setText(text);
  if (isShown && shown.inspection.run && shown.inspection.syntax.kind === "query") await runRange(text, range);
  else previewAt(text, range.end);
}

/** In a script with SETs of its own, the engine joins them, since one of those could overrule it. */
export function switchEngine(engine: string): Promise<void> {
  const { text, inspected } = useWorkspace.getState();
  return /^\s*set\s/im.test(text)
    ? applySettings(inspected, { "hive.execution.engine": engine })
    : chooseEngine(engine);
}
