// A server that speaks HiveServer2's protocol, and answers from a function.
import { createRequire } from "node:module";
import { createServer, type Socket } from "node:net";
import { frame, listen, type Listening, readBytes, readFrame } from "./proxies.ts";

type Fields = Record<string, never>;
type Constructors = Record<string, new (...given: unknown[]) => { process(...protocols: unknown[]): void }>;

const require = createRequire(import.meta.url);
const { TCLIService } = (require("hive-driver") as { thrift: Record<string, Constructors> }).thrift;
const thrift = createRequire(require.resolve("hive-driver"))("thrift") as Constructors;

/** Every column is a string. A statement that is `running` stays so until it is cancelled. */
export type MockAnswer = { columns?: string[]; rows?: (string | null)[][]; error?: string; running?: boolean };

export interface MockServer extends Listening {
  /** Each statement, and the name of each call that ends something. */
  readonly seen: string[];
}

const status = { statusCode: 0 };
const handleOf = (id: number): object => ({ guid: Buffer.from(String(id)), secret: Buffer.alloc(0) });

function rowSetOf(columns: readonly string[], rows: readonly (string | null)[][]): object {
  const vectors = columns.map((_, at) => {
    const nulls = Buffer.alloc(Math.ceil(rows.length / 8));
    for (const [row, cells] of rows.entries()) if (cells[at] === null) nulls[row >> 3] |= 1 << (row & 7);
    return { stringVal: { values: rows.map((cells) => cells[at] ?? ""), nulls } };
  });
  return { startRowOffset: 0, rows: [], columns: vectors };
}

function callsOf(answer: (sql: string) => MockAnswer, seen: string[]): Record<string, (request: Fields) => object> {
  const operations: (MockAnswer & { isCancelled?: boolean })[] = [];
  const find = ({ operationHandle }: Fields): (typeof operations)[number] =>
    operations[Number((operationHandle as { operationId: { guid: Buffer } }).operationId.guid)];
  return {
    OpenSession: () => ({ serverProtocolVersion: 9, sessionHandle: { sessionId: handleOf(0) } }),
    GetInfo: ({ infoType }) => ({ infoValue: { stringValue: infoType === 17 ? "Mock Hive" : "3.1" } }),
    ExecuteStatement({ statement }) {
      seen.push(statement);
      const { columns, rows = [], ...rest } = answer(statement);
      const operationId = handleOf(operations.push({ columns, rows: [...rows], ...rest }) - 1);
      return { operationHandle: { operationId, operationType: 0, hasResultSet: columns !== undefined } };
    },
    GetOperationStatus(request) {
      const { isCancelled, running, error } = find(request);
      const progress = { headerNames: [], rows: [["Map 1"]], status: 0, footerSummary: "", startTime: 0 };
      return {
        operationState: isCancelled ? 3 : running ? 1 : error ? 5 : 2,
        errorMessage: error,
        progressUpdateResponse: { ...progress, progressedPercentage: 0.25 },
      };
    },
    GetResultSetMetadata(request) {
      const typeDesc = { types: [{ primitiveEntry: { type: 7 } }] };
      const columns = find(request).columns!.map((columnName, position) => ({ columnName, typeDesc, position }));
      return { schema: { columns } };
    },
    FetchResults(request) {
      const { columns, rows } = find(request);
      return { hasMoreRows: false, results: rowSetOf(columns!, rows!.splice(0, Math.min(+request.maxRows, 700))) };
    },
    CancelOperation: (request) => (seen.push("CancelOperation"), Object.assign(find(request), { isCancelled: true })),
    CloseOperation: () => ({}),
    CloseSession: () => (seen.push("CloseSession"), {}),
  };
}

/** Without a password it takes any, and with `sasl: false` it expects no login. */
export async function mockServer(
  answer: (sql: string) => MockAnswer,
  { password, sasl = true }: { password?: string; sasl?: boolean } = {},
): Promise<MockServer> {
  const seen: string[] = [];
  const handlers = Object.entries(callsOf(answer, seen)).map(([name, call]) => [
    name,
    (request: Fields, done: (error: null, reply: object) => void) => done(null, { status, ...call(request) }),
  ]);
  const processor = new TCLIService.Processor(Object.fromEntries(handlers));
  const process = (socket: Socket, request: Buffer): void => {
    const output = new thrift.TFramedTransport(undefined, (reply: Buffer) =>
      socket.write(reply.subarray(sasl ? 0 : 4)),
    );
    processor.process(
      ...[new thrift.TFramedTransport(request), output].map((each) => new thrift.TBinaryProtocol(each)),
    );
  };
  const talk = async (socket: Socket): Promise<unknown> => {
    if (!sasl) return socket.on("data", (request) => process(socket, request));
    if ((await readBytes(socket, 1))[0] !== 1) return socket.destroy();
    const [, , login] = [await readFrame(socket), await readBytes(socket, 1), await readFrame(socket)];
    const given = login.toString().split("\0")[2];
    if (password !== undefined && given !== password) return socket.end(frame(`No user has the password ${given}`, 3));
    socket.write(frame("", 5));
    for (;;) process(socket, await readFrame(socket));
  };
  return { ...(await listen(createServer((socket) => void talk(socket).catch(() => socket.destroy())))), seen };
}
