import { type Endpoint, expose, transfer } from "comlink";
import { takingTurns } from "../../base/in-turn.ts";
import type { ChunkJob, ParsedChunk } from "../../storage/formats/chunks/job.ts";
import type { Answer, Delivery, Question } from "../../udf/protocol.ts";
import { dropSpareArenas } from "../../values/columns/arena.ts";
import type { Block } from "../../values/columns/column.ts";
import { dropSpareCrates, recycle } from "../../values/columns/crates.ts";
import type { HiveType } from "../../values/types/hive-type.ts";
import type { CacheUpdate, TaskReply, TaskRequest } from "../exec/protocol.ts";
import { TaskService } from "./task-service.ts";
import { buffersOf, columnsOf } from "./transfer.ts";

/** The calls that the coordinator makes. A worker makes none, and only posts `{ activity }` beside its replies. */
export interface TaskCalls {
  run(request: TaskRequest): Promise<TaskReply>;
  /** Parses a chunk of a file. Only a worker in a thread of its own is asked to. */
  parse?(job: ChunkJob, bytes: Uint8Array): Promise<ParsedChunk | undefined>;
  supply(delivery: Delivery): void | Promise<void>;
  answer(question: Question): Answer | Promise<Answer>;
  updateCache(update: CacheUpdate): void | Promise<void>;
  numberValues(type: HiveType, ids: readonly number[]): void | Promise<void>;
  endQuery(queryId: number): void | Promise<void>;
}

const IDLE_MILLISECONDS = 30_000;

/** Makes this thread a task worker for the coordinator at the other end. */
export function serveTasks(endpoint: Endpoint): void {
  const service = new TaskService((activity) => endpoint.postMessage({ activity }));
  // A task may come while the one before it is still at work. It changes the cache, so other changes wait too.
  const inTurn = takingTurns();
  let idleTimer: ReturnType<typeof setTimeout> | undefined;
  /** Those of the last query, whose crates are emptied when the next begins. */
  let broadcasts: Block[] = [];
  const freeMemory = (): void => {
    broadcasts = [];
    dropSpareArenas();
    dropSpareCrates();
  };
  const rest = (): void => {
    clearTimeout(idleTimer);
    idleTimer = setTimeout(freeMemory, IDLE_MILLISECONDS);
  };
  const run = async (request: TaskRequest): Promise<TaskReply> => {
    const emptied = request.query ? broadcasts.splice(0) : [];
    broadcasts = broadcasts.concat(...request.broadcasts.map(([, blocks]) => blocks));
    const reply = await service.run(request);
    const { input } = request.task;
    const spares = recycle(buffersOf(columnsOf(emptied.concat(...(input.kind === "blocks" ? input.blocks : [])))));
    const outputs = "result" in reply ? [...reply.result.outputs.values()].flat() : [];
    return transfer({ ...reply, spares }, [
      ...spares,
      ...buffersOf(outputs.flatMap(({ blocks }) => columnsOf(blocks))),
    ]);
  };
  const calls: TaskCalls = {
    run: (request) => inTurn(() => run(request)),
    async parse(job, bytes) {
      const { parseChunk } = await import("../../storage/formats/chunks/in-worker.ts");
      const parsed = await parseChunk(job, bytes);
      rest();
      return parsed && transfer(parsed, buffersOf(columnsOf(parsed.blocks)));
    },
    supply: (delivery) => service.supply(delivery),
    answer: (question) => service.answer(question),
    updateCache: (update) => inTurn(() => service.updateCache(update)),
    numberValues: (type, ids) => inTurn(() => service.numberValues(type, ids)).then(rest),
    endQuery(queryId) {
      service.endQuery(queryId);
      rest();
    },
  };
  expose(calls, endpoint);
}
