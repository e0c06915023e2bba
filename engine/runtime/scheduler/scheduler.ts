import type { Warning } from "../../base/errors.ts";
import { getOrMake } from "../../base/memo.ts";
import type { Settings } from "../../base/settings/settings.ts";
import type { WorkOptions } from "../../base/work.ts";
import type { QueryContext } from "../../functions/definition.ts";
import type { OperatorId } from "../../plan/operators.ts";
import { operatorById, type Plan } from "../../plan/plan.ts";
import type { RunReport } from "../../plan/run-report.ts";
import type { StagedPlan, Vertex } from "../../plan/stages.ts";
import { isFinalSink, isSink, sinksInto } from "../../plan/vertices.ts";
import type { CatalogReader } from "../../storage/catalog/table.ts";
import { runsPython } from "../../udf/coordinator/plan-calls.ts";
import type { Supply } from "../../udf/protocol.ts";
import { BLOCK_ROWS } from "../../values/columns/column.ts";
import { BUDGET_SETTING, overBudget } from "../exec/memory.ts";
import type { QuerySpec, SinkOutput, TaskResult } from "../exec/protocol.ts";
import { Attempts } from "./attempts.ts";
import { IdleVertices } from "./idle-vertices.ts";
import type { RunObserver } from "./observer.ts";
import { cacheCapacity, type Placement } from "./placement.ts";
import { broadcastsFor, type PlannedInput, skipVertex } from "./planned-scans.ts";
import type { Pool } from "./pool.ts";
import { RunLog } from "./run-log.ts";
import { SinkStore } from "./sink-store.ts";
import { taskInputs } from "./task-inputs.ts";
import type { ActivityListener, Assignment } from "./worker-link.ts";

export interface RunOptions extends WorkOptions {
  readonly catalog: CatalogReader;
  readonly settings: Settings;
  readonly context: QueryContext;
  /** What tables already take of the memory budget. */
  readonly storedBytes: number;
  readonly supplies?: readonly Supply[];
  readonly onActivity?: ActivityListener;
}

interface Workers {
  readonly pool: Pool;
  readonly placement: Placement;
  /** So many of them each run every task. */
  readonly copies?: number;
}

/** `task` counts among those that write to its sink. */
export type WrittenFile = SinkOutput & { readonly task: number };

export interface RunOutput {
  /** For each file sink, in task order. */
  readonly written: Map<OperatorId, WrittenFile[]>;
  readonly report: RunReport;
  readonly warnings: Warning[];
  readonly scans: RunLog["scans"];
}

/** Runs one query: each vertex's tasks, as soon as the vertices that feed it are done. */
export class Scheduler {
  readonly #id: number;
  readonly #pool: Pool;
  readonly #placement: Placement;
  readonly #copies: number | undefined;
  readonly #plan: Plan;
  readonly #query: QuerySpec;
  readonly #options: RunOptions;
  readonly #vertices: readonly Vertex[];
  readonly #localVertices: ReadonlySet<Vertex>;
  /** The vertices of the stage that each one must let go first. */
  readonly #ahead = new Map<Vertex, readonly Vertex[]>();
  readonly #store: SinkStore;
  readonly #observer: RunObserver | undefined;
  readonly #log = new RunLog();
  readonly #attempts: Attempts;
  readonly #idle: IdleVertices | undefined;
  readonly #done = new Map<Vertex, Promise<void>>();
  #progress = 0;

  constructor(
    id: number,
    { pool, placement, copies }: Workers,
    staged: StagedPlan,
    options: RunOptions,
    observer?: RunObserver,
  ) {
    const { plan, engine, stages } = staged;
    this.#observer = observer;
    this.#id = id;
    this.#pool = pool;
    this.#placement = placement;
    this.#copies = copies;
    this.#plan = plan;
    this.#query = { plan, engine, context: options.context, settings: options.settings.overrides };
    this.#options = options;
    this.#vertices = stages.flatMap((stage) => stage.vertices);
    this.#localVertices = new Set(stages.flatMap((stage) => (stage.localMode?.isLocal ? stage.vertices : [])));
    for (const { vertices, waitsFor } of stages) {
      const ahead = stages.find(({ name }) => name === waitsFor)?.vertices;
      if (ahead) for (const vertex of vertices) this.#ahead.set(vertex, ahead);
    }
    // Users' code may be run for what it logs, and the other engines' jobs take turns.
    const skips =
      engine === "tez" && !options.supplies?.length && options.settings.read("glasshive.skip.idle.vertices");
    this.#idle = skips && this.#ahead.size === 0 ? IdleVertices.of(plan, this.#vertices, options.catalog) : undefined;
    this.#store = new SinkStore(plan, this.#vertices);
    this.#attempts = new Attempts(pool, this.#log, observer);
  }

  async run(): Promise<RunOutput> {
    const { signal } = this.#options;
    signal?.throwIfAborted();
    const finished = new AbortController();
    try {
      await new Promise((resolve, reject) => {
        signal?.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
        Promise.all(this.#vertices.map((vertex) => this.#whenDone(vertex))).then(resolve, reject);
      });
    } finally {
      this.#attempts.end();
      finished.abort(null);
      this.#observer?.ended();
      this.#pool.endQuery(this.#id);
    }
    const sinks = this.#plan.operators.filter(isFinalSink);
    const filesOf = (sink: OperatorId): WrittenFile[] =>
      this.#store.byTask(sink).flatMap((files, task) => files.map((file) => ({ ...file, task })));
    const written = new Map(sinks.map(({ id }) => [id, filesOf(id)]));
    const { report, warnings, scans } = this.#log;
    return { written, report: { ...report, details: this.#observer?.details(report) }, warnings, scans };
  }

  #whenDone(vertex: Vertex): Promise<void> {
    return getOrMake(this.#done, vertex, () => {
      const feeders = sinksInto(this.#plan, vertex).flatMap((sink) => this.#store.writersOf(sink.id));
      feeders.push(...(this.#ahead.get(vertex) ?? []));
      const scouts = this.#idle?.scouts ?? [];
      if (!scouts.includes(vertex)) feeders.push(...scouts);
      return Promise.all(feeders.map((feeder) => this.#whenDone(feeder))).then(() => this.#runVertex(vertex));
    });
  }

  async #runVertex(vertex: Vertex): Promise<void> {
    const { catalog, settings, context, onProgress } = this.#options;
    const sources = { plan: this.#plan, store: this.#store, catalog, settings, log: this.#log };
    if (this.#idle?.has(vertex, (sink) => this.#store.isEmpty(sink))) {
      skipVertex(vertex, sources);
      this.#progress += 1 / this.#vertices.length;
      return this.#store.finishReading(vertex);
    }
    const inputs = taskInputs(vertex, sources);
    const broadcastsOf = broadcastsFor(this.#plan, vertex, this.#store);
    const ownSlot = this.#localVertices.has(vertex) ? 0 : undefined;
    const slots = this.#copies ? Array.from({ length: this.#copies }, (_, slot) => slot) : [ownSlot];
    // Users' files go to a worker in messages of their own, which the next task must not overtake.
    const series = this.#options.supplies?.length ? undefined : this;
    const needsPython = !series && runsPython(this.#plan, vertex);
    const shared = {
      queryId: this.#id,
      query: this.#query,
      supplies: this.#options.supplies,
      onActivity: this.#options.onActivity,
      cacheCapacity: cacheCapacity(settings, this.#pool),
    };
    const homes = slots[0] !== undefined ? [] : this.#placement.slotsFor(inputs.map(({ block }) => block));
    const vertexSeed = context.seed + Math.imul(this.#vertices.indexOf(vertex), 0x85ebca6b);

    const runTask = async ({ input, rows = 0 }: PlannedInput, index: number): Promise<number> => {
      const seed = (vertexSeed + Math.imul(index, 0xc2b2ae35)) | 0;
      const assign = (): Assignment => {
        const allowance = this.#bytesLeft() / Math.min(this.#pool.size, inputs.length);
        return {
          ...shared,
          broadcasts: broadcastsOf(index),
          task: { vertex, index, seed, allowance, input: input(), watch: this.#observer?.watch },
        };
      };
      const place = {
        home: homes[index],
        isRooted: series !== undefined && homes[index] !== undefined && rows > BLOCK_ROWS && inputs.length > 1,
        series,
        needsPython,
        rank: inputs.length,
      };
      const [result] = await Promise.all(slots.map((slot) => this.#attempts.run(assign, { ...place, slot })));
      this.#keep(vertex, index, result);
      this.#progress += 1 / inputs.length / this.#vertices.length;
      onProgress?.({ label: vertex.name, fraction: Math.min(1, this.#progress) });
      return result.rows.get(vertex.operators[vertex.operators.length - 1]) ?? 0;
    };

    // Otherwise the vertex before would be named until one of these tasks ends.
    if (this.#progress > 0) onProgress?.({ label: vertex.name, fraction: Math.min(1, this.#progress) });

    // Under a LIMIT the tasks go in growing waves, and the rest are skipped once there are rows enough.
    let wanted = this.#rowsWanted(vertex);
    let wave = wanted === Infinity ? inputs.length : 1;
    for (let start = 0; start < inputs.length && (start === 0 || wanted > 0); start += wave, wave *= 4) {
      const tasks = inputs.slice(start, start + wave).map((input, i) => runTask(input, start + i));
      for (const rows of await Promise.all(tasks)) wanted -= rows;
    }
    this.#store.finishReading(vertex);
  }

  #rowsWanted(vertex: Vertex): number {
    const [sink, ...others] = vertex.operators.map((id) => operatorById(this.#plan, id)).filter(isSink);
    const destination = others.length === 0 && "destination" in sink ? sink.destination : undefined;
    return (destination?.kind === "result" ? destination.limit : undefined) ?? Infinity;
  }

  #bytesLeft(): number {
    return this.#options.settings.read(BUDGET_SETTING) - this.#options.storedBytes - this.#store.bytes;
  }

  #keep(vertex: Vertex, index: number, result: TaskResult): void {
    for (const [id, outputs] of result.outputs) {
      const sink = operatorById(this.#plan, id);
      const bytes = this.#store.add(vertex, index, id, outputs);
      if (!("destination" in sink)) this.#log.addShuffled(id, bytes);
      if (this.#bytesLeft() < 0) throw overBudget(this.#plan, this.#options.settings, sink);
    }
  }
}
