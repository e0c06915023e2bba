import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import type { Session } from "../api.ts";
import { type CommonOptions, openSession } from "../session.ts";
import { nodeHost } from "./host.ts";

export * from "../exports.ts";

export interface SessionOptions extends CommonOptions {
  /** The folder that relative paths in statements start from: the process's by default. */
  readonly cwd?: string;
}

export function createSession({
  workers = availableParallelism(),
  settings,
  cwd = ".",
}: SessionOptions = {}): Promise<Session> {
  return openSession(nodeHost(resolve(cwd)), { workers, settings });
}
