import { type InspectOptions, type Span, splitScript } from "../../../engine/index.ts";
import type { WorkEvent } from "../../protocol/work.ts";
import { painted } from "../browser/paint.ts";
import { ask } from "../threads/client.ts";
import { dismissImports, perform, refresh } from "./activity.ts";
import { EXAMPLES } from "./examples.ts";
import { saveFunctionTabs } from "./function-files.ts";
import { remember } from "./history.ts";
import { type RemoteRunner, usePlaceToRun } from "./place-to-run.ts";
import { pointAtResults } from "./pointer.ts";
import { type StatementRun, getState, setState } from "./state.ts";
import { statementAt } from "./statement-at.ts";
import { say } from "./strings.ts";
import { companionOf, frontTab, isFunctionTab, openTab } from "./tabs.ts";

/** A run is redrawn this often, so a quicker one goes straight from the last rows to its own. */
const REDRAW_MS = 250;

export function isExample(text: string): boolean {
  return EXAMPLES.some((example) => example.sql === text);
}

/** Shows the rows of one statement of the last run, and then its plan, which takes longer to fetch and to draw. */
export async function showStatement(index: number): Promise<void> {
  const { run } = getState();
  const result = run?.statements[index]?.result;
  setState({ shown: index, highlight: undefined });
  const inspection = result?.hasPlan
    ? await painted().then(() => ask((coordinator) => coordinator.inspection(result.id)))
    : undefined;
  if (getState().run !== run || getState().shown !== index) return;
  setState({ inspected: run && result && inspection && { result: result.id, text: run.text, inspection } });
}

/** The statement that stopped the run or failed its check, or else the last that has something to look at. */
function mostTelling(statements: readonly StatementRun[]): number {
  const stopped = statements.findLastIndex(({ status }) => status === "failed" || status === "cancelled");
  if (stopped >= 0) return stopped;
  const withRows = statements.findLastIndex(({ result }) => result?.columns.length);
  return withRows >= 0 ? withRows : statements.length - 1;
}

/** An import's notice covers the plan, and has done its job once the table has been queried. */
function dismissImportsIn(script: string): void {
  const names = new Set(script.toLowerCase().split(/[^\p{L}\p{N}_]+/u));
  dismissImports(({ name }) => names.has(name));
}

/** Runs in the browser, unless it is given the cluster. A `rehearsal` is of one statement, and writes nothing. */
export async function runRange(
  text: string,
  range: Span,
  onCluster?: RemoteRunner,
  rehearsal?: InspectOptions,
): Promise<void> {
  // Blanks in place of what comes before keep every span true to the editor's text.
  const script = " ".repeat(range.start) + text.slice(range.start, range.end);
  let statements = splitScript(script).map((span): StatementRun => ({ span, status: "waiting" }));
  if (statements.length === 0) return;
  // Saving the history would hold up a quick run.
  if (!isExample(text)) setTimeout(() => remember(text.slice(range.start, range.end)), REDRAW_MS);
  setState({ needsConsent: false });
  pointAtResults();
  await saveFunctionTabs();
  let current = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const redraw = (): void => {
    clearTimeout(timer);
    timer = undefined;
    setState({ run: { text, range, statements, isRemote: onCluster !== undefined }, shown: current });
  };
  const update = (change: Partial<StatementRun>): void => {
    statements = statements.with(current, { ...statements[current], ...change });
    timer ??= setTimeout(redraw, REDRAW_MS);
  };
  const onEvent = (event: WorkEvent): void => {
    if (event.kind === "result")
      update({ status: event.result.translatable.failure ? "failed" : "done", result: event.result });
    if (event.kind === "functions") update({ functions: event.status });
    if (event.kind !== "statement") return;
    // A statement such as SOURCE may run others, whose spans are not among ours.
    current = Math.max(
      current,
      statements.findIndex(({ span }) => span.start === event.span.start),
    );
    update({ status: "running" });
  };
  const outcome = await perform(
    say.running,
    (coordinator, listener) => {
      update({ status: "running" });
      if (rehearsal) return coordinator.rehearse(script, rehearsal, listener);
      return onCluster ? onCluster(script, listener) : coordinator.run(script, listener);
    },
    onEvent,
  );
  statements = statements.map((each, index) =>
    index !== current && !each.result ? { ...each, status: "skipped" } : each,
  );
  if (outcome.status === "failed") update({ status: "failed", problem: outcome.problem });
  else update(statements[current].status === "running" ? { status: "cancelled" } : {});
  redraw();
  if (outcome.status === "done") dismissImportsIn(script);
  await showStatement(mostTelling(statements));
}

/** For more rows of the last statement of a run. */
export function updateLastResult(event: WorkEvent): void {
  const { run } = getState();
  if (!run || event.kind !== "result") return;
  const statements = run.statements.with(-1, { ...run.statements.at(-1)!, result: event.result });
  setState({ run: { ...run, statements } });
}

function runWhereChosen(text: string, range: Span): Promise<void> {
  return runRange(text, range, usePlaceToRun.getState().onCluster);
}

/** Runs the selection, or else the whole script. On a function's tab, it runs the script that uses it. */
export async function runEditor(): Promise<void> {
  const { text, selection, activity } = getState();
  if (activity) return;
  if (!isFunctionTab(frontTab(getState()))) return runWhereChosen(text, selection ?? { start: 0, end: text.length });
  const companion = companionOf(getState());
  if (companion) await runWhereChosen(companion.text, { start: 0, end: companion.text.length });
}

/** Runs text that need not be in any tab. */
export function runScript(sql: string): Promise<void> {
  return runRange(sql, { start: 0, end: sql.length });
}

/** Runs the statement that the cursor is in, or has just left. */
export async function runStatementAtCursor(): Promise<void> {
  const { text, cursor, activity } = getState();
  const span = statementAt(text, cursor);
  if (span && !activity && !isFunctionTab(frontTab(getState()))) await runWhereChosen(text, span);
}

/** Takes up the last run again at the statement that failed. */
export async function resumeRun(): Promise<void> {
  const { run } = getState();
  const failed = run?.statements.find(({ problem }) => problem);
  if (run && failed) await runRange(run.text, { start: failed.span.start, end: run.range.end });
}

/** Runs a query in a tab of its own, which the next such query takes over unless it has been edited. */
export function tryQuery(sql: string, name?: string): Promise<void> {
  openTab({ text: sql, name, isUntouched: true });
  return runScript(sql);
}

/** Runs the last script again on the new engine, if it only read. */
export async function chooseEngine(engine: string): Promise<void> {
  await ask((coordinator) => coordinator.set("hive.execution.engine", engine));
  await refresh();
  const { run, text } = getState();
  const onlyRead = run?.statements.every(({ result }) => result?.hasPlan && result.columns.length > 0);
  if (onlyRead && run?.text === text) await runRange(text, run.range);
}
