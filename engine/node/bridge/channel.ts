import type { EventEmitter } from "node:events";
import { Agent } from "node:http";
import { Agent as TlsAgent } from "node:https";
import { isIP, type Socket } from "node:net";
import { addressOf, serverError, type Destination } from "./destination.ts";
import { type Replies, type Status, STILL_EXECUTING } from "./thrift.ts";

const GREETING_LIMIT_MS = 15_000;
const KEEP_ALIVE_MS = 30_000;

type Driver = typeof import("hive-driver");
type Login = NonNullable<Parameters<InstanceType<Driver["HiveClient"]>["connect"]>[2]>;
type Client = Record<keyof Replies, (request: unknown, done: (error: Error | null, reply: unknown) => void) => void>;
type HttpLink = { readonly nodeOptions?: { readonly headers: { cookie?: string } } };

/** hive-driver sends back every cookie that it was ever given, attributes and all. */
function latestCookies(header: string): string {
  const pairs = header.split(/; */).filter((pair) => !/^(?:path|domain|expires|max-age|samesite)=|^[^=]*$/i.test(pair));
  return [...new Map(pairs.map((pair) => [pair.split("=", 1)[0], pair])).values()].join("; ");
}

/** One connection to a server. Unlike hive-driver's own, it checks certificates, and its calls fail when it breaks. */
export class Channel {
  readonly #destination: Destination;
  readonly #opened: Promise<{ driver: Driver; client: Client; link: HttpLink }>;
  readonly #waiting = new Set<(error: Error) => void>();
  #wire: Socket | Agent | undefined;
  #failure: Error | undefined;
  #hasAnswered = false;

  constructor(destination: Destination) {
    this.#destination = destination;
    this.#opened = this.#open();
  }

  get isBroken(): boolean {
    return this.#failure !== undefined;
  }

  async call<Name extends keyof Replies>(name: Name, fields: object): Promise<Replies[Name]> {
    // A server that expects another transport often just waits.
    const timer = this.#hasAnswered ? undefined : setTimeout(() => this.close("it did not answer"), GREETING_LIMIT_MS);
    const reply = await new Promise<Replies[Name] & Status>((resolve, reject) => {
      if (this.#failure) reject(this.#failure);
      this.#waiting.add(reject);
      const settle = (error: Error | null, answer: unknown): void => {
        this.#waiting.delete(reject);
        if (error) reject(serverError(this.#destination, error.message));
        else resolve(answer as Replies[Name] & Status);
      };
      this.#opened
        .then(({ driver, client, link: { nodeOptions } }) => {
          if (this.#failure) return;
          if (nodeOptions?.headers.cookie) nodeOptions.headers.cookie = latestCookies(nodeOptions.headers.cookie);
          const requests = driver.thrift.TCLIService_types as Record<string, new (fields: object) => object>;
          client[name](new requests[`T${name}Req`](fields), settle);
        })
        .catch((error: Error) => this.close(error.message));
    }).finally(() => clearTimeout(timer));
    this.#hasAnswered = true;
    const { statusCode, errorMessage } = reply.status;
    if (statusCode > STILL_EXECUTING)
      throw serverError(this.#destination, errorMessage ?? `The server refused ${name}.`);
    return reply;
  }

  close(cause: string = "it was closed"): void {
    const [address, why] = [addressOf(this.#destination), cause.replace(/\.?\s*$/, "")];
    const advice = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|Authentication|cert|: 40[13]/.test(cause)
      ? ""
      : " Check that auth, transportMode and ssl in the URL are as the server expects.";
    this.#failure ??= serverError(
      this.#destination,
      this.#hasAnswered
        ? `The connection to ${address} was lost: ${why}. The next statement opens a new session, without this one's SET and USE.`
        : `Could not connect to ${address}: ${why}.${advice}`,
    );
    for (const reject of this.#waiting) reject(this.#failure);
    this.#waiting.clear();
    this.#wire?.destroy();
  }

  async #open(): Promise<{ driver: Driver; client: Client; link: HttpLink }> {
    const driver = (await import("hive-driver")).default;
    const { host, port, httpPath, usesSasl, tls, user: username, password } = this.#destination;
    const trust = tls && { ...tls, rejectUnauthorized: true, servername: isIP(host) ? undefined : host };
    const hive = new driver.HiveClient(driver.thrift.TCLIService, driver.thrift.TCLIService_types);
    (hive as EventEmitter).on("error", (error: Error) => this.close(error.message));
    const transport = httpPath ? new driver.connections.HttpConnection() : new driver.connections.TcpConnection();
    if (httpPath) {
      const agent = (this.#wire = new (tls ? TlsAgent : Agent)({ keepAlive: true, ...trust }));
      const options = { path: httpPath, https: Boolean(tls), nodeOptions: { agent, rejectUnauthorized: true } };
      const login = new driver.auth.PlainHttpAuthentication({ username, password });
      await hive.connect({ host, port, options }, transport, login);
    } else {
      const login = usesSasl
        ? new driver.auth.PlainTcpAuthentication({ username, password })
        : new driver.auth.NoSaslAuthentication();
      await hive.connect({ host, port, options: { ssl: Boolean(tls), ...trust } }, transport, this.#watched(login));
    }
    return { driver, client: hive.getClient() as unknown as Client, link: transport.getConnection() as HttpLink };
  }

  /** The login is where hive-driver opens its socket. */
  #watched(login: Login): Login {
    return {
      authenticate: (transport) => {
        const done = login.authenticate(transport);
        this.#wire = (transport.getTransport() as Socket)
          .setKeepAlive(true, KEEP_ALIVE_MS)
          .on("error", (error: NodeJS.ErrnoException) => this.close(error.message || error.code))
          .on("close", () => this.close("the server closed the connection"));
        return done;
      },
    };
  }
}
