import type { Session } from "./api.ts";
import type { Host } from "./host.ts";
import { type CommonOptions, openSession } from "./session.ts";

export * from "./exports.ts";

export interface SessionOptions extends CommonOptions {
  /** Where workers and files come from. By default, plain module workers and only the files given to `addFile`. */
  readonly host?: Host;
  /** For Node only. It is here too because code for Node is often checked with a bundler's module resolution. */
  readonly cwd?: string;
}

export async function createSession({
  workers = navigator.hardwareConcurrency,
  settings,
  host,
}: SessionOptions = {}): Promise<Session> {
  // Loaded apart, because a bundler refuses a worker that can reach the code that spawns it.
  return openSession(host ?? (await import("./browser-host.ts")).browserHost, { workers, settings });
}
