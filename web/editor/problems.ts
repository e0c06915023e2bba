import type { Warning } from "../../engine/index.ts";
import { ask } from "../runtime/client.ts";
import type { Problem } from "../runtime/protocol.ts";
import { strings } from "../strings.ts";
import { type Run, useWorkspace } from "../workspace/store.ts";
import { LANGUAGE } from "./hiveql.ts";
import { monaco, rangeOf } from "./monaco.ts";

const TYPING_PAUSE_MS = 500;

function quickFixes(model: monaco.editor.ITextModel, at: monaco.Range, error?: Problem): monaco.languages.CodeAction[] {
  if (!error?.span || error.suggestion === undefined) return [];
  const range = rangeOf(model, error.span);
  if (!monaco.Range.areIntersectingOrTouching(range, at)) return [];
  const edit = { resource: model.uri, versionId: model.getVersionId(), textEdit: { range, text: error.suggestion } };
  const title = strings.editor.replaceWith(error.suggestion);
  return [{ title, kind: "quickfix", isPreferred: true, edit: { edits: [edit] } }];
}

/** Underlines the last run's error and warnings and, once the text changes, the error that the compiler finds. */
export function watchProblems(model: monaco.editor.ITextModel): () => void {
  let shownError: Problem | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const show = (error?: Problem, warnings: readonly Warning[] = []): void => {
    shownError = error;
    const marker = ({ message, span }: Problem, severity: monaco.MarkerSeverity): monaco.editor.IMarkerData[] =>
      span ? [{ ...rangeOf(model, span).toJSON(), message, severity }] : [];
    monaco.editor.setModelMarkers(model, LANGUAGE, [
      ...(error ? marker(error, monaco.MarkerSeverity.Error) : []),
      ...warnings.flatMap((warning) => marker(warning, monaco.MarkerSeverity.Warning)),
    ]);
  };
  const showRun = (run: Run | undefined): void => {
    if (run?.text !== useWorkspace.getState().text) return;
    clearTimeout(timer);
    const warnings = run.statements.flatMap(({ result }) => result?.warnings ?? []);
    show(run.statements.find(({ problem }) => problem)?.problem, warnings);
  };
  const check = async (text: string): Promise<void> => {
    const problem = await ask((coordinator) => coordinator.check(text));
    const now = useWorkspace.getState();
    if (now.text === text && now.run?.text !== text) show(problem);
  };

  showRun(useWorkspace.getState().run);
  const unsubscribe = useWorkspace.subscribe(({ text, run }, before) => {
    if (text !== before.text) {
      show();
      clearTimeout(timer);
      timer = setTimeout(() => void check(text), TYPING_PAUSE_MS);
    }
    if (text !== before.text || run !== before.run) showRun(run);
  });
  const fixes = monaco.languages.registerCodeActionProvider(LANGUAGE, {
    provideCodeActions: (_, range) => ({ actions: quickFixes(model, range, shownError), dispose: (): void => {} }),
  });
  return (): void => {
    clearTimeout(timer);
    unsubscribe();
    fixes.dispose();
  };
}
