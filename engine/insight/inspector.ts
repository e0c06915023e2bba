import type { Inspection, WorkOptions } from "../api.ts";
import type { Cluster } from "../cluster/cluster.ts";
import { QueryError, type Span } from "../errors.ts";
import { DEFAULT_SETTINGS, ruleSwitches } from "../optimize/switches.ts";
import type { OperatorId } from "../plan/operators.ts";
import type { Statement } from "../sql/ast.ts";
import { splitScript } from "../sql/index.ts";
import type { State } from "../statements/context.ts";
import { assign } from "../statements/settings.ts";
import { Turns } from "../turns.ts";
import type * as Api from "./api.ts";
import type { Capture } from "./capture.ts";
import { followKey, keyChoices } from "./follow-key.ts";
import { fullName, missingTables } from "./missing-tables.ts";
import { Recorder } from "./recorder.ts";

export interface Trial extends WorkOptions {
  readonly isDryRun: boolean;
  /** Sees the parsed statement, and gives the one to run in its place. */
  readonly adapt?: (statement: Statement) => Statement;
}

/** What the inspector needs of its session. */
export interface Scratch {
  readonly cluster: Cluster;
  /** Hands the session's state to `work`, after all earlier calls. */
  enqueue<T>(signal: AbortSignal | undefined, work: (state: State) => Promise<T>): Promise<T>;
  /** Gives the state that a statement would leave, and commits nothing. */
  attempt(sql: string, span: Span, state: State, trial: Trial): Promise<{ state: State; inspection?: Inspection }>;
}

const CAPTURES_KEPT = 8;

function explained(statement: Statement, runs: boolean): Statement {
  const inner = statement.kind === "explain" ? statement.statement : statement;
  return { kind: "explain", span: statement.span, options: runs ? ["analyze"] : [], statement: inner };
}

function withSettings(state: State, values: Api.SettingValues): State {
  let next = { ...state, settings: DEFAULT_SETTINGS };
  for (const [key, value] of Object.entries(values)) next = { ...next, ...assign(key, value, next) };
  return next;
}

export class Inspector implements Api.Insight {
  readonly #scratch: Scratch;
  readonly #captures = new Map<number, Capture>();
  #runs = 0;
  /** Those of the trial under way. */
  #trial: Api.InspectOptions | undefined;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  inspect(sql: string, options: Api.InspectOptions = {}): Promise<Inspection> {
    const { signal, onProgress, settings, runs = false } = options;
    return this.#scratch.enqueue(signal, async (current) => {
      const spans = splitScript(sql);
      if (spans.length !== 1) throw new QueryError("Give exactly one statement.", spans[1]);
      const state = settings ? withSettings(current, settings) : current;
      const adapt = (statement: Statement): Statement => explained(statement, runs);
      this.#trial = options;
      try {
        const trial = { signal, onProgress, isDryRun: !runs, adapt };
        const { inspection } = await this.#scratch.attempt(sql, spans[0], state, trial);
        if (!inspection) throw new QueryError("This statement holds no query, so it has no plan.", spans[0]);
        return inspection;
      } finally {
        this.#trial = undefined;
      }
    });
  }

  planScript(sql: string, { signal }: WorkOptions = {}): Promise<Api.PlannedStatement[]> {
    return this.#scratch.enqueue(signal, async (state) => {
      const planned: Api.PlannedStatement[] = [];
      const created = new Set<string>();
      const turns = new Turns();
      for (const span of splitScript(sql)) {
        if (turns.isOver) await turns.next();
        signal?.throwIfAborted();
        let syntax: Statement | undefined;
        const trial = { signal, isDryRun: true, adapt: (statement: Statement) => (syntax = statement) };
        try {
          const after = await this.#scratch.attempt(sql, span, state, trial);
          planned.push({
            span,
            inspection: after.inspection,
            missingTables: [],
          });
          state = after.state;
        } catch (error) {
          if (!(error instanceof QueryError)) throw error;
          const missing = syntax ? missingTables(syntax, state.catalog).filter((name) => !created.has(name)) : [];
          const problem = { message: error.message, span: error.span ?? span };
          planned.push({ span, error: problem, missingTables: missing });
          if (syntax?.kind === "create-table" || syntax?.kind === "create-view")
            created.add(fullName(state.catalog, syntax.name));
        }
      }
      return planned;
    });
  }

  watch(listener: (event: Api.RunEvent) => void): void {
    this.#scratch.cluster.observe = (staged, options): Recorder | undefined => {
      const hold = this.#trial?.holdMilliseconds ?? 0;
      if (this.#trial && hold === 0) return undefined;
      const recorder = new Recorder(this.#runs++, staged, options, listener, hold);
      if (recorder.capture) this.#captures.set(recorder.id, recorder.capture);
      for (const id of [...this.#captures.keys()].slice(0, -CAPTURES_KEPT)) this.#captures.delete(id);
      return recorder;
    };
  }

  switches(): ReturnType<Api.Insight["switches"]> {
    return { defaults: Object.fromEntries(DEFAULT_SETTINGS.defaults), rules: ruleSwitches() };
  }

  killWorker(slot: number): void {
    this.#scratch.cluster.killWorker(slot);
  }

  openTask(run: number, vertex: string, task: number): Api.TaskSamples | undefined {
    return this.#captures.get(run)?.openTask(vertex, task);
  }

  keyChoices(run: number): Api.KeyChoices[] | undefined {
    const capture = this.#captures.get(run);
    return capture && keyChoices(capture);
  }

  followKey(run: number, operator: OperatorId, key: Api.Cells): Api.KeyStop[] | undefined {
    const capture = this.#captures.get(run);
    return capture && followKey(capture, operator, key);
  }
}
