import type { OperatorId } from "../../plan/operators.ts";
import type { Plan } from "../../plan/plan.ts";
import type { Vertex } from "../../plan/stages.ts";
import { sinksInto, verticesByOperator } from "../../plan/vertices.ts";
import { totalRows } from "../../values/columns/column.ts";
import { recycle } from "../../values/columns/crates.ts";
import { totalBytes } from "../../values/columns/storage.ts";
import type { SinkOutput } from "../exec/protocol.ts";
import type { ShuffleBlock } from "../exec/shuffle-blocks.ts";
import { buffersOf, columnsOf } from "../worker/transfer.ts";

export function blocksIn(outputs: readonly SinkOutput[]): ShuffleBlock[] {
  return outputs.flatMap((output) => output.blocks);
}

/** Holds what finished tasks wrote until its last reader is done, so that a lost task can simply be run again. */
export class SinkStore {
  bytes = 0;
  readonly #plan: Plan;
  readonly #writers: ReadonlyMap<OperatorId, readonly Vertex[]>;
  readonly #readersLeft = new Map<OperatorId, number>();
  readonly #filled = new Set<OperatorId>();
  readonly #sinkBytes = new Map<OperatorId, number>();
  /** For each vertex and task, what each sink wrote. */
  readonly #outputs: ReadonlyMap<Vertex, Map<OperatorId, readonly SinkOutput[]>[]>;

  constructor(plan: Plan, vertices: readonly Vertex[]) {
    this.#plan = plan;
    this.#writers = verticesByOperator(vertices);
    this.#outputs = new Map(vertices.map((vertex) => [vertex, []]));
    for (const { id } of vertices.flatMap((vertex) => sinksInto(plan, vertex))) {
      this.#readersLeft.set(id, (this.#readersLeft.get(id) ?? 0) + 1);
    }
  }

  writersOf(sink: OperatorId): readonly Vertex[] {
    return this.#writers.get(sink) ?? [];
  }

  /** Gives the bytes that were added. */
  add(vertex: Vertex, task: number, sink: OperatorId, outputs: readonly SinkOutput[]): number {
    (this.#outputs.get(vertex)![task] ??= new Map()).set(sink, outputs);
    if (totalRows(blocksIn(outputs)) > 0) this.#filled.add(sink);
    const bytes = totalBytes(blocksIn(outputs));
    this.#sinkBytes.set(sink, (this.#sinkBytes.get(sink) ?? 0) + bytes);
    this.bytes += bytes;
    return bytes;
  }

  /** What each task wrote to a sink, in task order. */
  byTask(sink: OperatorId): (readonly SinkOutput[])[] {
    return this.#tasksOf(sink).map((task) => task.get(sink) ?? []);
  }

  isEmpty(sink: OperatorId): boolean {
    return !this.#filled.has(sink);
  }

  /** Lets go of whatever only this vertex still had to read. */
  finishReading(vertex: Vertex): void {
    for (const { id } of sinksInto(this.#plan, vertex)) {
      this.#readersLeft.set(id, this.#readersLeft.get(id)! - 1);
      if (this.#readersLeft.get(id) !== 0) continue;
      this.bytes -= this.#sinkBytes.get(id) ?? 0;
      recycle(buffersOf(columnsOf(blocksIn(this.byTask(id).flat()))));
      for (const task of this.#tasksOf(id)) task.delete(id);
    }
  }

  #tasksOf(sink: OperatorId): Map<OperatorId, readonly SinkOutput[]>[] {
    return this.writersOf(sink).flatMap((vertex) => this.#outputs.get(vertex)!);
  }
}
