import type { Endpoint } from "comlink";

/** A worker that has called `serveTasks` on the other end of `endpoint`. */
export interface TaskWorkerHandle {
  readonly endpoint: Endpoint;
  /** Settles if the worker dies by itself. */
  readonly died?: Promise<unknown>;
  /** Says whether the worker has work, so that an idle one need not keep a process alive. */
  setBusy?(busy: boolean): void;
  terminate(): void;
}

export interface HostFile {
  readonly path: string;
  readonly content: Blob;
  /** For a file on disk: when it last changed. */
  readonly modified?: number;
  /** For a file that was added with no folder: the one path that it stands in for. */
  readonly standsFor?: string;
}

export interface DiskFile {
  readonly path: string;
  /** Changes whenever the file does. */
  readonly version: string;
}

/** What a session needs from the place where it runs: a browser or Node. */
export interface Host {
  spawnWorker(): Promise<TaskWorkerHandle>;
  /** Whether a session may work between calls. In Node that would keep the process alive. */
  readonly idles?: boolean;
  /** The file at a path, or the files in that folder; undefined if there is neither. */
  readFiles?(path: string): Promise<readonly HostFile[] | undefined>;
  /** The folder on the disk at which relative paths begin, with no slash at its end. */
  readonly home?: string;
  /** The file at a path, or those anywhere below it. `accepts` is asked of each name on the way down, from depth 0. */
  listFiles?(path: string, accepts: (name: string, depth: number) => boolean): readonly DiskFile[];
  /**
   * Saves what INSERT OVERWRITE LOCAL DIRECTORY wrote: every file or none. `commit` is called once all are ready, and
   * none is saved if it throws. Without this, the files join the session's own.
   */
  writeFiles?(files: readonly HostFile[], commit: () => void): Promise<void>;
}
