import { parentPort } from "node:worker_threads";
import { serveTasks } from "../cluster/task-worker.ts";
import { endpointOf } from "./endpoint.ts";

if (parentPort) serveTasks(endpointOf(parentPort));
