import type { ColumnInfo, WorkOptions } from "../api.ts";
import type { RemoteRows, RemoteConnection } from "./protocol.ts";

const ROWS_PER_FETCH = 10_000;
const LONGEST_PAUSE_MS = 500;

export interface RemoteWork extends Pick<WorkOptions, "signal"> {
  /** Called often while the statement runs, with how much is done if the server says. */
  readonly onPoll?: (fraction: number | undefined) => void;
}

/** The rows of a finished statement, which stay on the server until they are read. */
export interface Cursor {
  readonly columns: readonly ColumnInfo[];
  readonly hasMore: boolean;
  /** The next `count` rows, or all that are left. */
  read(count: number): Promise<RemoteRows>;
}

function cursorOf(connection: RemoteConnection, statement: number, columns: readonly ColumnInfo[]): Cursor {
  let ahead: RemoteRows = [];
  let isDrained = columns.length === 0;
  return {
    columns,
    get hasMore(): boolean {
      return !isDrained || ahead.length > 0;
    },
    async read(count: number): Promise<RemoteRows> {
      // Servers do not say truly whether more rows follow, so one more is asked for.
      while (!isDrained && ahead.length <= count) {
        const page = await connection.fetch(statement, Math.min(count + 1 - ahead.length, ROWS_PER_FETCH));
        isDrained = page.length === 0;
        ahead = ahead.concat(page);
      }
      return ahead.splice(0, count);
    },
  };
}

/** Does work for a statement. An abort cancels the statement, and rejects once the server has taken that in. */
async function cancellable<T>(cancel: () => Promise<void>, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  let onAbort = (): void => {};
  const cancelled = new Promise<void>((resolve) => (onAbort = resolve)).then(cancel);
  signal?.addEventListener("abort", onAbort);
  try {
    return (await Promise.race([work(), cancelled])) as T;
  } finally {
    signal?.removeEventListener("abort", onAbort);
    if (signal?.aborted) await cancelled.then(() => signal.throwIfAborted());
  }
}

/** Runs one statement to its end. */
export async function openCursor(
  connection: RemoteConnection,
  sql: string,
  { signal, onPoll }: RemoteWork = {},
): Promise<Cursor> {
  signal?.throwIfAborted();
  const started = connection.start(sql);
  let done: number | undefined;
  // A server holds a poll for seconds.
  const ticker = setInterval(() => onPoll?.(done), LONGEST_PAUSE_MS);
  const finish = async (): Promise<Cursor> => {
    const statement = await started;
    for (let pause = 5; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      signal?.throwIfAborted();
      const { columns, fraction } = await connection.status(statement);
      if (columns) return cursorOf(connection, statement, columns);
      done = fraction;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  };
  return cancellable(async () => connection.cancel(await started), finish, signal).finally(() => clearInterval(ticker));
}

/** For a statement whose result is small. */
export async function readAll(
  connection: RemoteConnection,
  sql: string,
  work?: RemoteWork,
): Promise<{ columns: readonly ColumnInfo[]; rows: RemoteRows }> {
  const cursor = await openCursor(connection, sql, work);
  return { columns: cursor.columns, rows: await cursor.read(Infinity) };
}
