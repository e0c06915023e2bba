import type { Host } from "../../base/host.ts";

export const browserHost: Host = {
  idles: true,
  spawnWorker() {
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    return Promise.resolve({
      endpoint: worker,
      died: new Promise((resolve) => worker.addEventListener("error", resolve)),
      terminate: () => worker.terminate(),
    });
  },
};
