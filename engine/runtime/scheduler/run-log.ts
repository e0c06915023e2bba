import { type Warning, Warnings } from "../../base/errors.ts";
import type { OperatorId, ScanColumn } from "../../plan/operators.ts";
import type { RunReport, TaskReport } from "../../plan/run-report.ts";
import type { Partition } from "../../storage/catalog/table.ts";
import { readFailure } from "../../udf/coordinator/replies.ts";
import type { Block } from "../../values/columns/column.ts";
import type { TaskResult } from "../exec/protocol.ts";
import type { Split } from "./splits.ts";

/** What one scan did with a table. */
export interface ScanRecord {
  readonly columns: readonly ScanColumn[];
  /** The partitions that pruning left. Absent if there was none. */
  readonly partitions?: readonly string[];
  /** The blocks whose bounds showed that no row could pass. */
  readonly skipped: ReadonlySet<Block>;
  /** The splits of the tasks that ran. */
  readonly read: ReadonlySet<Split>;
}

/** Adds up what the tasks of one query report. */
export class RunLog {
  readonly #began = performance.now();
  readonly report = {
    tasks: [] as TaskReport[],
    rows: {} as Record<OperatorId, number>,
    skippedRows: {} as Record<OperatorId, number>,
    idleVertices: [] as string[],
    shuffledBytes: {} as Record<OperatorId, number>,
    code: {} as Record<OperatorId, readonly string[]>,
  } satisfies RunReport;
  /** By the partitions that a table had, so that it keeps no rows alive once the table has changed. */
  readonly scans = new WeakMap<readonly Partition[], ScanRecord[]>();
  readonly #warnings = new Warnings();

  get warnings(): Warning[] {
    return this.#warnings.all;
  }

  now(): number {
    return performance.now() - this.#began;
  }

  addTask(task: Omit<TaskReport, "finishedAt" | "rowsIn" | "rowsOut">, result: TaskResult): void {
    const rowsOut = [...result.outputs.keys()].reduce((sum, sink) => sum + (result.rows.get(sink) ?? 0), 0);
    this.report.tasks.push({ finishedAt: this.now(), rowsIn: result.rowsIn, rowsOut, ...task });
    for (const [id, rows] of result.rows) this.report.rows[id] = (this.report.rows[id] ?? 0) + rows;
    for (const [id, code] of result.code) this.report.code[id] ??= code;
    for (const { translatable, span } of result.warnings) this.#warnings.add(readFailure(translatable), span);
  }

  addSkipped(scan: OperatorId, rows: number): void {
    this.report.skippedRows[scan] = (this.report.skippedRows[scan] ?? 0) + rows;
  }

  addShuffled(sink: OperatorId, bytes: number): void {
    this.report.shuffledBytes[sink] = (this.report.shuffledBytes[sink] ?? 0) + bytes;
  }
}
