// The library's public API. Each folder's entry file lists its share.
import type { Host } from "./base/host.ts";
import type { Session } from "./session/api.ts";
import { type CommonOptions, openSession } from "./session/session.ts";

export * from "./base/index.ts";
export * from "./compiler/index.ts";
export * from "./debug/index.ts";
export * from "./functions/index.ts";
export * from "./plan/index.ts";
export * from "./remote/index.ts";
export * from "./runtime/index.ts";
export * from "./session/index.ts";
export type { Statement } from "./sql/ast.ts";
export { KEYWORDS, quoteName, splitScript } from "./sql/index.ts";
export * from "./storage/index.ts";
export { NotPortedError } from "./udf/coordinator/opaque.ts";
export type { FunctionTemplate } from "./udf/porting.ts";
export type { FunctionStatus, RunningFunction, SyntaxFault } from "./udf/protocol.ts";
export * from "./values/index.ts";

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
  return openSession(host ?? (await import("./runtime/worker/browser-host.ts")).browserHost, { workers, settings });
}
