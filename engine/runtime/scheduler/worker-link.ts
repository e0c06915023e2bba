import { releaseProxy, type Remote, transfer, wrap } from "comlink";
import type { Host, TaskWorkerHandle } from "../../base/host.ts";
import type { OperatorId } from "../../plan/operators.ts";
import type { ChunkJob, ParsedChunk } from "../../storage/formats/chunks/job.ts";
import type { Answer, Question, Supply } from "../../udf/protocol.ts";
import { type Arena, HEAP } from "../../values/columns/arena.ts";
import type { Block, Column } from "../../values/columns/column.ts";
import { newCrate, recycle } from "../../values/columns/crates.ts";
import { compact } from "../../values/columns/take.ts";
import type { HiveType } from "../../values/types/hive-type.ts";
import type { CacheUpdate, QuerySpec, TaskInput, TaskReply, TaskRequest, TaskSpec } from "../exec/protocol.ts";
import type { TaskCalls } from "../worker/serve-tasks.ts";
import { mapStored, TaskService } from "../worker/task-service.ts";
import { buffersOf, columnsOf } from "../worker/transfer.ts";
import { CacheLedger } from "./cache-ledger.ts";

export interface Assignment {
  readonly queryId: number;
  readonly query: QuerySpec;
  readonly broadcasts: ReadonlyMap<OperatorId, readonly Block[]>;
  readonly task: TaskSpec;
  /** The bytes of table columns that a worker may keep. */
  readonly cacheCapacity: number;
  /** The users' files that the query needs. */
  readonly supplies?: readonly Supply[];
  readonly onActivity?: ActivityListener;
}

/** Told what users' code does in some work, by untrusted messages, of which the last is `{ kind: "end" }`. */
export type ActivityListener = (work: object, message: unknown) => void;

/** The worker died or was replaced. Whatever it might still say is never read. */
export class WorkerLost extends Error {}

/** The coordinator's end of one worker: it sends each task with only what that worker does not have yet. */
export class WorkerLink {
  isLost = false;
  readonly #ledger = new CacheLedger();
  readonly #numbered = new WeakSet<Column>();
  readonly #handle: Promise<TaskWorkerHandle> | undefined;
  /** In a box, because awaiting a comlink proxy would send a message. */
  readonly #connection: Promise<{ readonly calls: TaskCalls }>;
  /** For each call that awaits its reply, what rejects it. */
  readonly #pending = new Set<(reason: Error) => void>();
  #queryId = -1;
  readonly #broadcastsSent = new Set<OperatorId>();
  readonly #supplied = new Map<string, Supply>();
  /** Work that holds users' code is never sent ahead, so a message is from the latest. */
  #hear: (message: unknown) => void = ignore;

  /** With no host, tasks run in this thread. */
  constructor(host: Host | undefined) {
    this.#handle = host?.spawnWorker();
    this.#connection =
      this.#handle?.then((handle) => {
        void handle.died?.then(() => this.terminate());
        handle.endpoint.addEventListener("message", (event) => {
          const activity = (event as MessageEvent<{ activity?: unknown } | null>).data?.activity;
          if (activity && !this.isLost) this.#hear(activity);
        });
        handle.setBusy?.(false);
        return { calls: wrap(handle.endpoint) as unknown as TaskCalls };
      }) ?? Promise.resolve({ calls: new TaskService((activity) => this.#hear(activity)) });
    this.#connection.catch(() => this.terminate());
  }

  async run(assignment: Assignment): Promise<TaskReply> {
    const request = this.#orTerminate(() => this.#requestFor(assignment));
    const { supplies = [], onActivity } = assignment;
    const reply = await this.#followed(onActivity, () => this.#work(supplies, (calls) => calls.run(request)));
    recycle(reply.spares ?? []);
    return reply;
  }

  #followed<Reply>(onActivity: ActivityListener | undefined, begin: () => Promise<Reply>): Promise<Reply> {
    const work = {};
    this.#hear = (message): void => onActivity?.(work, message);
    return begin().finally(() => onActivity?.(work, { kind: "end" }));
  }

  /** A message that could not be packed has already been counted as sent, so the worker's record is wrong. */
  #orTerminate<Message>(pack: () => Message): Message {
    try {
      return pack();
    } catch (error) {
      this.terminate();
      throw error;
    }
  }

  #requestFor({ queryId, query, broadcasts, task, cacheCapacity }: Assignment): TaskRequest {
    const isNewQuery = queryId !== this.#queryId;
    if (isNewQuery) this.#broadcastsSent.clear();
    this.#queryId = queryId;
    const unsent = [...broadcasts].filter(([sink]) => !this.#broadcastsSent.has(sink));
    for (const [sink] of unsent) this.#broadcastsSent.add(sink);

    const parcel = new Parcel(this.#handle !== undefined);
    const cache = parcel.packUpdate(this.#ledger.require(storedColumns(task.input), cacheCapacity));
    if (task.input.kind === "blocks") parcel.handOver(task.input.blocks.flat());
    const input =
      task.input.kind === "scan" ? mapStored(task.input, (column) => this.#ledger.idOf(column)) : task.input;
    return parcel.seal({
      queryId,
      query: isNewQuery ? query : undefined,
      broadcasts: unsent.map(([sink, blocks]) => [sink, parcel.packBlocks(blocks)] as const),
      cache,
      task: { ...task, input },
    });
  }

  /** Asks about a user's function. */
  ask(question: Question, supplies: readonly Supply[], onActivity: ActivityListener): Promise<Answer> {
    return this.#followed(onActivity, () => this.#work(supplies, (calls) => calls.answer(question)));
  }

  parse(job: ChunkJob, bytes: Uint8Array): Promise<ParsedChunk | undefined> {
    return this.#work([], (calls) => calls.parse?.(job, transfer(bytes, [bytes.buffer])));
  }

  async #work<Reply>(supplies: readonly Supply[], call: (calls: TaskCalls) => Reply | Promise<Reply>): Promise<Reply> {
    const send = async ({ calls }: { readonly calls: TaskCalls }): Promise<Reply> => {
      for (const supply of supplies) {
        if (this.#supplied.get(supply.key) === supply) continue;
        // The worker would miss the message that was to follow, which the ledger has already counted.
        const delivery = await supply.pack().catch((error: unknown) => {
          this.terminate();
          throw error;
        });
        await calls.supply(transfer(delivery, "bytes" in delivery ? [delivery.bytes.buffer] : []));
        this.#supplied.set(supply.key, supply);
      }
      return call(calls);
    };
    return new Promise((resolve, reject) => {
      const settle = (): void => {
        this.#pending.delete(reject);
        this.#showBusy();
      };
      this.#pending.add(reject);
      this.#showBusy();
      this.#connection.then(send).finally(settle).then(resolve, reject);
    });
  }

  #showBusy(): void {
    void this.#handle?.then((handle) => handle.setBusy?.(this.#pending.size > 0), ignore);
  }

  endQuery(queryId: number): void {
    if (queryId === this.#queryId) this.#tell((calls) => calls.endQuery(queryId));
  }

  /** Sends columns before any task needs them, if there is room. */
  preload(columns: ReadonlySet<Column>, cacheCapacity: number): void {
    if (this.#ledger.bytes >= cacheCapacity) return;
    const parcel = new Parcel(this.#handle !== undefined);
    const update = this.#orTerminate(() => parcel.seal(parcel.packUpdate(this.#ledger.require(columns, Infinity))));
    this.#tell((calls) => calls.updateCache(update));
  }

  /** For blocks of one column, of which it takes those that it holds and has not been asked about. */
  async numberValues(type: HiveType, columns: readonly Column[]): Promise<void> {
    const fresh = columns.filter((column) => this.holds(column) && !this.#numbered.has(column));
    // What repeats within one block is in its own dictionary.
    if (fresh.length < 2) return;
    for (const column of fresh) this.#numbered.add(column);
    const ids = fresh.map((column) => this.#ledger.idOf(column));
    await this.#work([], (calls) => calls.numberValues(type, ids)).catch(ignore);
  }

  holds(column: Column): boolean {
    return this.#ledger.has(column);
  }

  keepOnly(isKept: (column: Column) => boolean): void {
    const update = this.#ledger.keepOnly(isKept);
    if (update.drop.length > 0) this.#tell((calls) => calls.updateCache(update));
  }

  terminate(): void {
    if (this.isLost) return;
    this.isLost = true;
    for (const abandon of this.#pending) abandon(new WorkerLost());
    this.#pending.clear();
    this.#showBusy();
    // Until it is released, comlink keeps the endpoint alive, and through that this link and every column that it sent.
    void this.#connection.then(({ calls }) => (calls as Partial<Remote<TaskCalls>>)[releaseProxy]?.(), ignore);
    void this.#handle?.then((handle) => handle.terminate(), ignore);
  }

  #tell(call: (calls: TaskCalls) => void | Promise<void>): void {
    this.#connection.then(({ calls }) => call(calls)).catch(() => this.terminate());
  }
}

/** A worker that could not be started has already been reported through its connection. */
function ignore(): void {}

function storedColumns(input: TaskInput): Set<Column> {
  const columns = input.kind === "scan" ? input.pieces.flatMap((piece) => piece.columns) : [];
  return new Set(columns.flatMap((column) => ("stored" in column ? [column.stored] : [])));
}

/** The columns in one message. The coordinator keeps its own, so a worker is sent copies, which are then transferred. */
class Parcel {
  readonly #leavesThread: boolean;
  readonly #copies: Column[] = [];
  readonly #crate = newCrate();

  constructor(leavesThread: boolean) {
    this.#leavesThread = leavesThread;
  }

  packBlocks(blocks: readonly Block[]): Block[] {
    return blocks.map(({ rows, columns }) => ({
      rows,
      columns: columns.map((column) => this.#pack(column, this.#crate)),
    }));
  }

  /** For blocks that are copies already. */
  handOver(blocks: readonly Block[]): void {
    for (const column of columnsOf(blocks)) this.#copies.push(column);
  }

  packUpdate({ add, drop }: CacheUpdate): CacheUpdate {
    return { add: add.map(([id, column]) => [id, this.#pack(column, HEAP)]), drop };
  }

  seal<Message extends object>(message: Message): Message {
    return this.#leavesThread ? transfer(message, buffersOf(this.#copies)) : message;
  }

  #pack(column: Column, into: Arena): Column {
    if (!this.#leavesThread) return column;
    this.#copies.push(compact(column, into));
    return this.#copies[this.#copies.length - 1];
  }
}
