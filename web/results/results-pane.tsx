import type { ReactNode } from "react";
import { strings } from "../strings.ts";
import { Boundary } from "../ui/boundary.tsx";
import { formatDuration } from "../ui/format.ts";
import { type StatementRun, useWorkspace } from "../workspace/store.ts";
import { Grid } from "./grid.tsx";
import { Message } from "./message.tsx";
import { StatementList, statementStatus } from "./statement-list.tsx";
import "./results.css";

function StatementOutput({ statement, text }: { statement: StatementRun; text: string }): ReactNode {
  const { result, problem, status } = statement;
  if (problem) return <Message severity="error" problem={problem} source={text} />;
  if (!result) return <p className="placeholder">{strings.results.status[status]}</p>;
  return (
    <>
      <div className="warnings">
        {result.warnings.map((warning, index) => (
          <Message key={index} severity="warning" problem={warning} source={text} />
        ))}
      </div>
      {result.columns.length > 0 ? (
        <Boundary key={result.id}>
          <Grid result={result} />
        </Boundary>
      ) : (
        <p className="placeholder">{result.message ?? strings.results.done}</p>
      )}
    </>
  );
}

export function ResultsPane(): ReactNode {
  const run = useWorkspace((state) => state.run);
  const shown = useWorkspace((state) => state.shown);
  const statement = run?.statements[shown];
  return (
    <section className="pane" aria-label={strings.results.label}>
      <header className="results-header">
        <h2 className="eyebrow">{strings.results.label}</h2>
        <output className="muted">
          {statement && statementStatus(statement)}
          {statement?.result && ` · ${formatDuration(statement.result.milliseconds)}`}
        </output>
      </header>
      {run && run.statements.length > 1 && <StatementList run={run} shown={shown} />}
      {statement ? (
        <StatementOutput statement={statement} text={run.text} />
      ) : (
        <p className="placeholder">{strings.results.empty}</p>
      )}
    </section>
  );
}
