// oxlint-disable-next-line import/default -- Vite makes this export
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/register.all";
import * as monaco from "monaco-editor/editor";
import type { Span } from "../../engine/index.ts";

self.MonacoEnvironment = { getWorker: (): Worker => new EditorWorker() };

export { monaco };

export function rangeOf(model: monaco.editor.ITextModel, span: Span): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(span.start), model.getPositionAt(span.end));
}
