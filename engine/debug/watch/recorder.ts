import { getOrMake } from "../../base/memo.ts";
import { scannedPartitions, scannedTable } from "../../compiler/optimize/estimate/scan.ts";
import type { OperatorId, ReduceSink } from "../../plan/operators.ts";
import { operatorById } from "../../plan/plan.ts";
import type { RunDetails, RunReport, ShuffleReport, TaskAttempt } from "../../plan/run-report.ts";
import type { StagedPlan } from "../../plan/stages.ts";
import { isShuffle, sinksInto, partsOf } from "../../plan/vertices.ts";
import type { TaskResult, TaskWatch } from "../../runtime/exec/protocol.ts";
import type { RunObserver } from "../../runtime/scheduler/observer.ts";
import type { RunOptions } from "../../runtime/scheduler/scheduler.ts";
import { sizeOf } from "../../storage/catalog/partitions.ts";
import type { CatalogReader } from "../../storage/catalog/table.ts";
import { Capture } from "./capture.ts";
import type { RunEvent } from "./samples.ts";
import { ShuffleTally } from "./shuffle-tally.ts";

/** Rows are captured only from queries whose scans read no more than this. */
const SMALL_INPUT_ROWS = 50_000;

/** By the rows that are here, whatever size is declared. */
function isSmall({ plan }: StagedPlan, catalog: CatalogReader): boolean {
  const rows = plan.operators.map((scan) => {
    if (scan.kind !== "TS") return 0;
    const table = scannedTable(scan, catalog);
    if (table) return sizeOf(scannedPartitions(scan, table)).rows;
    return scan.source.kind === "values" ? scan.source.rows.length : 0;
  });
  return rows.reduce((sum, each) => sum + each, 0) <= SMALL_INPUT_ROWS;
}

/** Follows one watched run. */
export class Recorder implements RunObserver {
  readonly id: number;
  readonly capture: Capture | undefined;
  readonly #staged: StagedPlan;
  readonly #tell: (event: RunEvent) => void;
  readonly #holdMilliseconds: number;
  readonly #lost: TaskAttempt[] = [];
  readonly #tallies = new Map<OperatorId, ShuffleTally>();
  #isOver = false;

  constructor(id: number, staged: StagedPlan, options: RunOptions, tell: (event: RunEvent) => void, hold: number) {
    this.id = id;
    this.capture = isSmall(staged, options.catalog) ? new Capture(staged, options.context) : undefined;
    this.#staged = staged;
    this.#tell = tell;
    this.#holdMilliseconds = hold;
    tell({ kind: "began" });
  }

  get watch(): TaskWatch {
    return { cells: this.capture?.allowance ?? 0, holdMilliseconds: this.#holdMilliseconds };
  }

  attempted(attempt: TaskAttempt, result?: TaskResult): void {
    if (this.#isOver) return;
    this.#tell({ kind: "task", attempt });
    if (attempt.state === "lost") this.#lost.push(attempt);
    if (!result) return;
    this.capture?.add(attempt, result);
    for (const [id, outputs] of result.outputs) {
      const sink = operatorById(this.#staged.plan, id);
      if (!isShuffle(sink)) continue;
      getOrMake(this.#tallies, id, () => new ShuffleTally(sink)).add(attempt, outputs);
    }
  }

  ended(): void {
    this.#isOver = true;
    this.#tell({ kind: "ended" });
  }

  details(report: RunReport): RunDetails {
    const { plan, stages } = this.#staged;
    const reducersOf = (sink: ReduceSink): number => {
      const reader = stages.flatMap(({ vertices }) => vertices).find((each) => sinksInto(plan, each).includes(sink));
      return sink.isAuto ? report.tasks.filter(({ vertex }) => vertex === reader?.name).length : partsOf(sink);
    };
    const tallies = this.#tallies;
    let shuffles: ShuffleReport[] | undefined;
    return {
      id: this.id,
      hasCapture: this.capture !== undefined,
      holdMilliseconds: this.#holdMilliseconds,
      lost: this.#lost,
      // Counting keys can take as long as the query did, so its rows do not wait for that.
      get shuffles() {
        return (shuffles ??= plan.operators
          .filter(isShuffle)
          .flatMap((sink) => tallies.get(sink.id)?.report(plan, reducersOf(sink)) ?? []));
      },
      // The session adds them, since their fixes need the statement.
      findings: [],
    };
  }
}
