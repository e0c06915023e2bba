import type { Span, Warning } from "../../base/errors.ts";
import type { Message } from "../../base/message.ts";
import type { Engine } from "../../base/settings/modes.ts";
import type { QueryContext } from "../../functions/definition.ts";
import type { OperatorId } from "../../plan/operators.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Vertex } from "../../plan/stages.ts";
import type { Block, Column } from "../../values/columns/column.ts";
import type { Value } from "../../values/types/value.ts";
import type { ShuffleBlock } from "./shuffle-blocks.ts";

// Everything that passes between the coordinator and a task worker. All of it is structured-clone-safe.

export interface QuerySpec {
  readonly plan: Plan;
  readonly engine: Engine;
  readonly context: QueryContext;
  readonly settings: ReadonlyMap<string, string>;
}

/** A range of one block's rows. There is a source for each column of the scan. */
export interface ScanPiece<Stored> {
  /** The TS that reads it, where that is not simply the vertex's root. */
  readonly scan?: OperatorId;
  readonly start: number;
  readonly end: number;
  readonly columns: readonly (
    | { readonly stored: Stored }
    | { readonly constant: Value }
    /** Each row's number or, with a write and a bucket, its ROW__ID. */
    | { readonly firstRow: number; readonly writeId?: number; readonly bucketId?: number }
  )[];
}

/** `Stored` is a table's column, or on the way to a worker, its id in that worker's cache. */
export type TaskInput<Stored = Column> =
  | { readonly kind: "scan"; readonly pieces: readonly ScanPiece<Stored>[]; readonly maxRows: number }
  /** For each input of the vertex's root: a shuffle's rows for this reducer, or part of a temporary file. They are copies. */
  | { readonly kind: "blocks"; readonly blocks: readonly (readonly Block[])[] };

/** What is asked of a task that someone watches. */
export interface TaskWatch {
  /** How many cells of its output each operator keeps. */
  readonly cells: number;
  readonly holdMilliseconds: number;
}

export interface KeptRows {
  readonly blocks: readonly Block[];
  /** Whether there were more. */
  readonly isCut: boolean;
}

export interface TaskSpec<Stored = Column> {
  readonly vertex: Vertex;
  readonly index: number;
  readonly seed: number;
  /** The bytes that it may hold. */
  readonly allowance: number;
  readonly input: TaskInput<Stored>;
  readonly watch?: TaskWatch;
}

export interface TaskRequest {
  readonly queryId: number;
  /** Sent with a worker's first task of the query. */
  readonly query?: QuerySpec;
  /** Those that this worker has not been sent yet. */
  readonly broadcasts: readonly (readonly [OperatorId, readonly Block[]])[];
  readonly cache: CacheUpdate;
  readonly task: TaskSpec<number>;
}

/** The name under which a bucket map join's task is sent its share of a small side. */
export function bucketBroadcast(sink: OperatorId, task: number): string {
  return `${sink}/${task}`;
}

export interface CacheUpdate {
  readonly add: readonly (readonly [id: number, Column])[];
  readonly drop: readonly number[];
}

/** A task's part of a shuffle, or one file of a table or a result. */
export interface SinkOutput {
  readonly blocks: ShuffleBlock[];
  /** The values of the dynamic partition columns. */
  readonly partition: Value[];
  readonly bucket?: number;
}

export interface TaskResult {
  readonly outputs: ReadonlyMap<OperatorId, readonly SinkOutput[]>;
  readonly rowsIn: number;
  /** The first rows of each operator that is not a sink, if the task was asked to keep them. */
  readonly kept?: ReadonlyMap<OperatorId, KeptRows>;
  readonly rows: ReadonlyMap<OperatorId, number>;
  readonly code: ReadonlyMap<OperatorId, readonly string[]>;
  readonly warnings: readonly Warning[];
  readonly milliseconds: number;
}

/** A thrown error would lose its span on the way. */
export type TaskReply = ({ readonly result: TaskResult } | { readonly failure: { message: Message; span?: Span } }) & {
  /** Emptied crates for which the worker has no use. */
  readonly spares?: readonly ArrayBuffer[];
};
