import { type Remote, transfer } from "comlink";
import type { Host, TaskWorkerHandle } from "../../engine/index.ts";
import type { TaskWorkers } from "../protocol/work.ts";

/** The coordinator's view of the workers that the page starts for it. */
export function browserHost(workers: Remote<TaskWorkers>): Host {
  let nextId = 0;
  const spawn = async (): Promise<TaskWorkerHandle> => {
    const id = nextId++;
    const { port1, port2 } = new MessageChannel();
    await workers.spawn(id, transfer(port2, [port2]));
    return {
      endpoint: port1,
      died: workers.died(id),
      terminate(): void {
        port1.close();
        void workers.terminate(id);
      },
    };
  };
  // One worker starts while the sample tables load, so that the first query does not wait for it.
  const started = [spawn()];
  return { idles: true, spawnWorker: (): Promise<TaskWorkerHandle> => started.pop() ?? spawn() };
}
