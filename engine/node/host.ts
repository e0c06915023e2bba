import { openAsBlob } from "node:fs";
import { mkdir, readdir, stat, writeFile } from "node:fs/promises";
import { dirname, posix, resolve, sep } from "node:path";
import { Worker } from "node:worker_threads";
import { isHidden } from "../catalog/file-store.ts";
import { QueryError } from "../errors.ts";
import type { Host, HostFile, TaskWorkerHandle } from "../host.ts";
import { endpointOf } from "./endpoint.ts";

function startWorker(): TaskWorkerHandle {
  // The parent's flags, such as --input-type, are not the worker's business.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
  return {
    endpoint: endpointOf(worker),
    died: new Promise((settle) => worker.on("error", settle).on("exit", settle)),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

const spares: TaskWorkerHandle[] = [];

/** Starts a worker before any session asks for one. If none ever does, it does not keep the process alive. */
export function startSpareWorker(): void {
  const spare = startWorker();
  spare.setBusy?.(false);
  spares.push(spare);
}

function refusal(error: unknown): never {
  throw new QueryError(`${(error as Error).message}.`);
}

function undefinedIfMissing(error: NodeJS.ErrnoException): undefined {
  return error.code === "ENOENT" || error.code === "ENOTDIR" ? undefined : refusal(error);
}

/** Worker threads, and the disk as seen from `cwd`. */
export function nodeHost(cwd: string): Host {
  const statOf = (path: string) => stat(resolve(cwd, path)).catch(undefinedIfMissing);
  const open = async (path: string): Promise<HostFile[]> => {
    const found = await statOf(path);
    if (!found?.isFile()) return [];
    return [{ path, content: await openAsBlob(resolve(cwd, path)), modified: found.mtimeMs }];
  };
  return {
    spawnWorker: () => Promise.resolve(spares.pop() ?? startWorker()),
    async readFiles(path) {
      const found = await statOf(path);
      if (!found?.isDirectory()) return found && open(path);
      const names = (await readdir(resolve(cwd, path)).catch(refusal)).filter((name) => !isHidden(name));
      return (await Promise.all(names.sort().map((name) => open(posix.join(path, name))))).flat();
    },
    async listTree(folder) {
      const paths = await readdir(resolve(cwd, folder), { recursive: true }).catch(undefinedIfMissing);
      return paths?.map((path) => `${folder}/${path.replaceAll(sep, "/")}`) ?? [];
    },
    async writeFile({ path, content }) {
      const file = resolve(cwd, path);
      await mkdir(dirname(file), { recursive: true }).catch(refusal);
      await writeFile(file, new Uint8Array(await content.arrayBuffer())).catch(refusal);
    },
  };
}
