import type { ReactNode } from "react";
import { strings } from "../strings.ts";

/** What users' functions wrote to `console` during a statement. */
export function Logs({ lines }: { lines: readonly string[] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <details className="function-logs" open>
      <summary className="hint">{strings.functions.logs}</summary>
      <pre role="log">{lines.join("\n")}</pre>
    </details>
  );
}
