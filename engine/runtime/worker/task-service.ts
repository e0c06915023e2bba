import { QueryError } from "../../base/errors.ts";
import { Turns } from "../../base/turns.ts";
import type { Activity, Answer, Delivery, Question } from "../../udf/protocol.ts";
import type { UserRuntime } from "../../udf/worker/runtime.ts";
import { Arena } from "../../values/columns/arena.ts";
import type { Column } from "../../values/columns/column.ts";
import type { HiveType } from "../../values/types/hive-type.ts";
import { loadLibraries } from "../codegen/libraries.ts";
import { say } from "../exec/messages.ts";
import type { CacheUpdate, QuerySpec, TaskInput, TaskReply, TaskRequest } from "../exec/protocol.ts";
import { runTask } from "../exec/run-task.ts";
import type { QueryMemory } from "../exec/task-operator.ts";
import { numberValues } from "./number-values.ts";

interface OpenQuery extends QueryMemory {
  readonly id: number;
  readonly spec: QuerySpec;
  readonly loaded: Promise<unknown>;
}

/** What a task worker does: it runs one task at a time, and keeps table columns and the current query between tasks. */
export class TaskService {
  readonly #cache = new Map<number, Column>();
  readonly #report: (activity: Activity) => void;
  /** Most sessions have no code of their own, and never load this. */
  #userCode: UserRuntime | undefined;
  #query: OpenQuery | undefined;

  constructor(report: (activity: Activity) => void) {
    this.#report = report;
  }

  async supply(delivery: Delivery): Promise<void> {
    await (await this.#loadUserCode()).receive(delivery);
  }

  async answer(question: Question): Promise<Answer> {
    return (await this.#loadUserCode()).answer(question);
  }

  async #loadUserCode(): Promise<UserRuntime> {
    const { UserRuntime } = await import("../../udf/worker/runtime.ts");
    return (this.#userCode ??= new UserRuntime(this.#report));
  }

  updateCache({ add, drop }: CacheUpdate): void {
    for (const id of drop) this.#cache.delete(id);
    for (const [id, column] of add) this.#cache.set(id, column);
  }

  /** `ids` name cached blocks of one column. */
  numberValues(type: HiveType, ids: readonly number[]): void {
    numberValues(
      type,
      ids.map((id) => this.#cache.get(id)!),
    );
  }

  async run({ queryId, query: spec, broadcasts, cache, task }: TaskRequest): Promise<TaskReply> {
    this.updateCache(cache);
    if (spec) this.#openQuery(queryId, spec);
    const query = this.#query;
    if (!query) throw new Error("The query was cancelled before this task's turn");
    for (const [sink, blocks] of broadcasts) query.broadcasts.set(sink, blocks);

    await query.loaded;
    const hold = task.watch?.holdMilliseconds;
    if (hold) await new Promise((resolve) => setTimeout(resolve, hold));

    const turns = new Turns();
    const checkpoint = (): Promise<void> | undefined => {
      if (this.#query !== query) throw new QueryError(say("runtime.cancelled"));
      return turns.isOver ? turns.next().then(checkpoint) : undefined;
    };
    const user = this.#userCode?.beginTask(task.vertex.name, task.index, query.spec.settings);
    try {
      await this.#userCode?.prepare(query.spec.plan, task.vertex, query.spec.settings);
      await checkpoint();
      const input = this.#fromCache(task.input);
      const result = await runTask(query.spec, query, { ...task, input }, checkpoint, user);
      user?.close();
      return { result };
    } catch (error) {
      user?.abandon();
      if (error instanceof QueryError) return { failure: { message: error.translatable, span: error.span } };
      throw error;
    }
  }

  /** Frees what was kept for the query, and stops its task at the next batch. */
  endQuery(queryId: number): void {
    if (this.#query?.id === queryId) this.#closeQuery();
  }

  #openQuery(id: number, spec: QuerySpec): void {
    this.#closeQuery();
    const memory = { broadcasts: new Map(), built: new Map(), arena: new Arena() };
    this.#query = { id, spec, loaded: loadLibraries(spec.plan), ...memory };
    this.#userCode?.beginQuery(spec.engine, spec.settings);
  }

  #closeQuery(): void {
    this.#query?.arena.release();
    this.#query = undefined;
  }

  #fromCache(input: TaskInput<number>): TaskInput {
    if (input.kind !== "scan") return input;
    return mapStored(input, (id) => this.#cache.get(id)!);
  }
}

/** The same scan, with each table column named in another way. */
export function mapStored<From, To>(
  input: TaskInput<From> & { kind: "scan" },
  convert: (stored: From) => To,
): TaskInput<To> {
  const pieces = input.pieces.map((piece) => ({
    ...piece,
    columns: piece.columns.map((column) => ("stored" in column ? { stored: convert(column.stored) } : column)),
  }));
  return { ...input, pieces };
}
