import type { Finding } from "./finding.ts";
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

/** One try at a task. */
export interface TaskAttempt extends Pick<TaskReport, "vertex" | "index" | "worker" | "attempts" | "startedAt"> {
  readonly state: "running" | "done" | "lost";
  readonly finishedAt?: number;
}

export interface ShuffleReport {
  readonly sink: OperatorId;
  readonly rows: number;
  /** The rows that each task sent to each reducer. */
  readonly senders: readonly { readonly vertex: string; readonly task: number; readonly rows: readonly number[] }[];
  /** The columns that choose a row's reducer. Empty if it is chosen in another way. */
  readonly keyNames: readonly string[];
  /** The most frequent keys, as printed, with null for NULL. */
  readonly hotKeys: readonly { readonly key: readonly (string | null)[]; readonly rows: number }[];
  readonly keysSeen: number;
  /** Whether the keys come from a sample, so that their rows are estimates. */
  readonly isSampled: boolean;
}

export interface RunDetails {
  /** Names the run when asking for its captured rows. */
  readonly id: number;
  readonly hasCapture: boolean;
  /** How long each task was made to wait on its worker. */
  readonly holdMilliseconds: number;
  readonly lost: readonly TaskAttempt[];
  readonly shuffles: readonly ShuffleReport[];
  readonly findings: readonly Finding[];
}

export interface FunctionCounters {
  /** By the function's name: one for each call site in each task. */
  readonly instances: Readonly<Record<string, number>>;
  /** By the file's name: how often a worker had to build a shared resource. */
  readonly resourceLoads: Readonly<Record<string, number>>;
}

/** The files that one sink gave a table. */
export interface WriteReport {
  readonly files: number;
  /** The partitions that they went to. */
  readonly folders: number;
  /** Their size in memory. */
  readonly bytes: number;
  /** How many files the tasks wrote, if a stage then merged some. */
  readonly mergedFrom?: number;
}

/** What was measured while a plan ran. */
export interface RunReport {
  /** Names the run when asking which files it read. */
  readonly id?: number;
  /** For each sink that writes a table. */
  readonly writes?: Readonly<Record<OperatorId, WriteReport>>;
  /** Present when the plan calls users' code. */
  readonly functions?: FunctionCounters;
  readonly tasks: readonly TaskReport[];
  /** The rows that each operator handed on, over all tasks. */
  readonly rows: Readonly<Record<OperatorId, number>>;
  /** For each scan that skipped blocks, in which no row could pass its filter: the rows of those blocks. */
  readonly skippedRows: Readonly<Record<OperatorId, number>>;
  /** The vertices that did not run, because an empty input left them no rows to give or no reader. */
  readonly idleVertices?: readonly string[];
  /** The bytes that each RS and HASHTABLESINK sent. */
  readonly shuffledBytes: Readonly<Record<OperatorId, number>>;
  /** The loops that were generated for each operator, from its first task. */
  readonly code: Readonly<Record<OperatorId, readonly string[]>>;
  /** Present when the session is watched. */
  readonly details?: RunDetails;
}
