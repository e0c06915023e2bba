import type { ColumnInfo } from "../../api.ts";
import { QueryError } from "../../errors.ts";
import type { RemoteRows, RemoteConnection, RemoteStatus, ServerInfo } from "../../remote/index.ts";
import { Channel } from "./channel.ts";
import { cellsOf, columnInfoOf } from "./decode.ts";
import { addressOf, serverError, type Destination } from "./destination.ts";
import { INFO, type OperationHandle, PROTOCOL, type Replies, STATES } from "./thrift.ts";

const FAREWELL_LIMIT_MS = 2000;
/** Spark answers these with an empty table of one column. */
const COMMAND = /^(?:alter|analyze|create|drop|insert|load|msck|refresh|truncate|use)\b/i;

interface OpenSession {
  readonly channel: Channel;
  readonly sessionHandle: object;
}

interface Operation {
  readonly number: number;
  readonly operationHandle: OperationHandle;
  readonly isCommand: boolean;
  columns: readonly ColumnInfo[];
}

async function openSession(destination: Destination): Promise<OpenSession> {
  const channel = new Channel(destination);
  const settings = Object.entries(destination.settings).map(([key, value]) => [
    /^hive(?:var|conf):/.test(key) ? `set:${key}` : `set:hiveconf:${key}`,
    value,
  ]);
  try {
    const { sessionHandle, serverProtocolVersion } = await channel.call("OpenSession", {
      client_protocol: PROTOCOL.newest,
      username: destination.user,
      configuration: Object.fromEntries([["use:database", destination.database], ...settings]) as object,
    });
    if (serverProtocolVersion < PROTOCOL.columnar) throw new QueryError("Servers before Hive 0.13 are not supported.");
    return { channel, sessionHandle };
  } catch (error) {
    channel.close();
    throw error;
  }
}

/** A session on HiveServer2 or Spark's Thrift Server. It opens on first use, and again after a loss has been reported. */
export class HiveConnection implements RemoteConnection {
  readonly #destination: Destination;
  #session: Promise<OpenSession> | undefined;
  #operation: Operation | undefined;
  #started = 0;

  constructor(destination: Destination) {
    this.#destination = destination;
  }

  get isOpen(): boolean {
    return this.#session !== undefined;
  }

  async info(): Promise<ServerInfo> {
    const ask = async (infoType: number): Promise<string> =>
      (await this.#call("GetInfo", { infoType })).infoValue.stringValue ?? "";
    const [product, version] = [await ask(INFO.product), await ask(INFO.version)];
    return { address: addressOf(this.#destination), database: this.#destination.database, product, version };
  }

  async start(sql: string): Promise<number> {
    const before = this.#operation;
    this.#operation = undefined;
    // An open statement holds its locks. The server may have closed it already, but a lost session must be told of.
    if (before) {
      await this.#call("CloseOperation", before).catch((error: unknown) => {
        if (!this.#session) throw error;
      });
    }
    const { operationHandle } = await this.#call("ExecuteStatement", { statement: sql, runAsync: true });
    this.#operation = { number: ++this.#started, operationHandle, isCommand: COMMAND.test(sql), columns: [] };
    return this.#started;
  }

  async status(statement: number): Promise<RemoteStatus> {
    const operation = this.#current(statement);
    const { operationHandle } = operation;
    const reply = await this.#call("GetOperationStatus", { operationHandle, getProgressUpdate: true });
    const [state, progress] = [STATES[reply.operationState], reply.progressUpdateResponse];
    if (state === "running") return { fraction: progress?.rows.length ? progress.progressedPercentage : undefined };
    if (state !== "finished")
      throw serverError(this.#destination, reply.errorMessage || `The server reports the statement ${state}.`);
    if (!(reply.hasResultSet ?? operationHandle.hasResultSet)) return { columns: [] };
    const { schema } = await this.#call("GetResultSetMetadata", operation);
    const columns = schema?.columns.map(columnInfoOf) ?? [];
    operation.columns = operation.isCommand && columns[0]?.name === "Result" ? [] : columns;
    return { columns: operation.columns };
  }

  async fetch(statement: number, count: number): Promise<RemoteRows> {
    const { operationHandle, columns } = this.#current(statement);
    const { results } = await this.#call("FetchResults", { operationHandle, orientation: 0, maxRows: count });
    return cellsOf(results, columns);
  }

  async cancel(statement: number): Promise<void> {
    if (this.#operation?.number === statement) await this.#aside("CancelOperation", this.#operation);
  }

  /** Closing the session stops whatever it is running. */
  async close(): Promise<void> {
    const session = await this.#session?.catch(() => undefined);
    this.#session = this.#operation = undefined;
    if (session && !session.channel.isBroken)
      await this.#aside("CloseSession", session, FAREWELL_LIMIT_MS).catch(() => {});
    session?.channel.close();
  }

  #current(statement: number): Operation {
    if (this.#operation?.number === statement) return this.#operation;
    throw new QueryError("The server no longer holds this statement's rows. Run it again.");
  }

  /** A server answers a connection's calls in turn, and holds a poll for seconds, so an urgent call takes its own. */
  async #aside(name: keyof Replies, fields: object, limit?: number): Promise<void> {
    const channel = new Channel(this.#destination);
    const timer = limit === undefined ? undefined : setTimeout(() => channel.close(), limit);
    try {
      await channel.call(name, fields);
    } finally {
      clearTimeout(timer);
      channel.close();
    }
  }

  async #call<Name extends keyof Replies>(name: Name, fields: object): Promise<Replies[Name]> {
    const opening = (this.#session ??= openSession(this.#destination));
    let session: OpenSession | undefined;
    try {
      session = await opening;
      return await session.channel.call(name, { sessionHandle: session.sessionHandle, ...fields });
    } catch (error) {
      // A server that has restarted, or timed the session out, no longer knows it.
      if (/Invalid SessionHandle/.test((error as Error).message)) session?.channel.close("the session has ended");
      if (session?.channel.isBroken !== false && this.#session === opening) this.#session = this.#operation = undefined;
      throw error;
    }
  }
}
