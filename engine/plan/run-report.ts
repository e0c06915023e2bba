import type { OperatorId } from "./operators.ts";

export interface TaskReport {
  readonly vertex: string;
  readonly index: number;
  /** The slot in the pool that ran it. */
  readonly worker: number;
  /** 1, unless a worker was lost. */
  readonly attempts: number;
  /** Milliseconds since the query began to run. */
  readonly startedAt: number;
  readonly finishedAt: number;
  readonly rowsIn: number;
  readonly rowsOut: number;
}

/** What was measured while a plan ran. */
export interface RunReport {
  readonly tasks: readonly TaskReport[];
  /** The rows that each operator handed on, over all tasks. */
  readonly rows: Readonly<Record<OperatorId, number>>;
  /** The bytes that each RS and HASHTABLESINK sent. */
  readonly shuffledBytes: Readonly<Record<OperatorId, number>>;
  /** The loops that were generated for each operator, from its first task. */
  readonly code: Readonly<Record<OperatorId, readonly string[]>>;
}
