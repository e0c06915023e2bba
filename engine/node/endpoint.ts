import type { MessagePort, Worker } from "node:worker_threads";
import type { Endpoint } from "comlink";
// @ts-expect-error -- comlink ships no types beside this file.
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";

export const endpointOf = nodeEndpoint as (port: MessagePort | Worker) => Endpoint;
