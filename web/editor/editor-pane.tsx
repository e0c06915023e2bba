import { type ReactNode, Suspense, lazy } from "react";
import { strings } from "../strings.ts";
import { Boundary } from "../ui/boundary.tsx";
import { useWorkspace } from "../workspace/store.ts";
import { Toolbar } from "./toolbar.tsx";
import "./editor.css";

const CodeEditor = lazy(() => import("./code-editor.tsx"));

function PlainText(): ReactNode {
  return <pre className="plain-text">{useWorkspace((state) => state.text)}</pre>;
}

/** Monaco is most of the site's weight, so it loads after the first query has run. */
export function EditorPane(): ReactNode {
  const hasStarted = useWorkspace((state) => state.hasStarted);
  return (
    <section className="pane" aria-label={strings.editor.label}>
      <Toolbar />
      <Boundary>
        <Suspense fallback={<PlainText />}>{hasStarted ? <CodeEditor /> : <PlainText />}</Suspense>
      </Boundary>
    </section>
  );
}
