import { type Endpoint, expose, transfer } from "comlink";
import { dropSpareArena } from "../columns/arena.ts";
import type { CacheUpdate, TaskReply, TaskRequest } from "../exec/protocol.ts";
import type { Answer, Delivery, Question } from "../udf/protocol.ts";
import { TaskService } from "./task-service.ts";
import { buffersOf, columnsOf } from "./transfer.ts";

/** The calls that the coordinator makes. A worker makes none. */
export interface TaskCalls {
  run(request: TaskRequest): Promise<TaskReply>;
  supply(delivery: Delivery): void | Promise<void>;
  answer(question: Question): Answer | Promise<Answer>;
  updateCache(update: CacheUpdate): void | Promise<void>;
  endQuery(queryId: number): void | Promise<void>;
}

const IDLE_MILLISECONDS = 30_000;

/** Makes this thread a task worker for the coordinator at the other end. */
export function serveTasks(endpoint: Endpoint): void {
  const service = new TaskService();
  let idleTimer: ReturnType<typeof setTimeout> | undefined;
  const calls: TaskCalls = {
    async run(request) {
      const reply = await service.run(request);
      const outputs = "result" in reply ? [...reply.result.outputs.values()].flat() : [];
      return transfer(reply, buffersOf(outputs.flatMap((output) => columnsOf(output.blocks))));
    },
    supply: (delivery) => service.supply(delivery),
    answer: (question) => service.answer(question),
    updateCache: (update) => service.updateCache(update),
    endQuery(queryId) {
      service.endQuery(queryId);
      clearTimeout(idleTimer);
      idleTimer = setTimeout(dropSpareArena, IDLE_MILLISECONDS);
    },
  };
  expose(calls, endpoint);
}
