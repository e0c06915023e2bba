import { type ReactNode, useEffect, useRef } from "react";
import { strings } from "../strings.ts";
import { useTheme } from "../ui/theme.ts";
import { runEditor } from "../workspace/running.ts";
import { type Workspace, setText, useWorkspace } from "../workspace/store.ts";
import { LANGUAGE } from "./hiveql.ts";
import { monaco, rangeOf } from "./monaco.ts";
import { watchProblems } from "./problems.ts";
import { applyTheme } from "./themes.ts";

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  ariaLabel: strings.editor.label,
  automaticLayout: true,
  fixedOverflowWidgets: true,
  fontSize: 13,
  lineHeight: 21,
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 12,
  padding: { top: 12, bottom: 12 },
  folding: false,
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  guides: { indentation: false },
  overviewRulerLanes: 0,
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 8, horizontalScrollbarSize: 8, useShadows: false },
  quickSuggestions: false,
  occurrencesHighlight: "off",
  wordWrap: "on",
  wrappingIndent: "indent",
};

/** Keeps the editor and the workspace in step, in both directions. */
function connect(editor: monaco.editor.IStandaloneCodeEditor, model: monaco.editor.ITextModel): () => void {
  const highlighted = editor.createDecorationsCollection();
  let isFollowing = false;

  const follow = ({ text, selection, highlight }: Workspace, before?: Workspace): void => {
    if (text !== before?.text && (!before || text !== model.getValue())) {
      isFollowing = true;
      // As an edit, so that Undo brings back what was there.
      model.pushStackElement();
      if (before) model.pushEditOperations([], [{ range: model.getFullModelRange(), text }], () => null);
      const range = rangeOf(model, selection ?? { start: 0, end: 0 });
      editor.setSelection(range);
      editor.revealRange(range);
      isFollowing = false;
    }
    if (highlight === before?.highlight) return;
    const range = highlight && rangeOf(model, highlight);
    highlighted.set(range ? [{ range, options: { className: "sql-highlight" } }] : []);
    if (range) editor.revealRangeInCenterIfOutsideViewport(range);
  };

  editor.onDidChangeModelContent(() => isFollowing || setText(model.getValue()));
  editor.onDidChangeCursorSelection(({ selection }) => {
    const start = model.getOffsetAt(selection.getStartPosition());
    const end = model.getOffsetAt(selection.getEndPosition());
    if (!isFollowing) useWorkspace.setState({ selection: start === end ? undefined : { start, end } });
  });
  follow(useWorkspace.getState());
  return useWorkspace.subscribe(follow);
}

function mount(container: HTMLElement): () => void {
  const model = monaco.editor.createModel(useWorkspace.getState().text, LANGUAGE);
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  model.updateOptions({ tabSize: 2 });
  const fontFamily = getComputedStyle(container).getPropertyValue("--mono");
  const editor = monaco.editor.create(container, { ...OPTIONS, model, fontFamily });
  const action = editor.addAction({
    id: "glasshive.run",
    label: strings.toolbar.run,
    keybindings: [monaco.KeyMod.CtrlCmd | monaco.KeyCode.Enter],
    run: runEditor,
  });
  const stops = [connect(editor, model), watchProblems(model)];
  return (): void => {
    for (const stop of stops) stop();
    for (const part of [action, editor, model]) part.dispose();
  };
}

export default function CodeEditor(): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const { isDark } = useTheme();
  useEffect(() => applyTheme(isDark), [isDark]);
  useEffect(() => mount(container.current!), []);
  return <div ref={container} className="code-editor" />;
}
