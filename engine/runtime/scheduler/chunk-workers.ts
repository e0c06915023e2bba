import type { ChunkWorkers } from "../../storage/formats/chunks/job.ts";
import type { Pool } from "./pool.ts";
import { WorkerLost } from "./worker-link.ts";

/** No query has this id, so ending it stops only the pool's jobs. */
const NO_QUERY = -2;

/** Lends the task workers to a load, which like a query has them to itself. */
export function chunkWorkers(pool: Pool): ChunkWorkers | undefined {
  if (!pool.hasThreads) return undefined;
  return {
    size: pool.size,
    parse: (job, bytes) =>
      new Promise((resolve, reject) => {
        const fail = (error: unknown): void => (error instanceof WorkerLost ? resolve(undefined) : reject(error));
        pool.submit({ series: pool, run: (worker) => worker.parse(job, bytes).then(resolve, fail) });
      }),
    stop: () => pool.endQuery(NO_QUERY),
  };
}
