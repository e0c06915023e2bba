import { readFileSync } from "node:fs";
import { QueryError } from "../../errors.ts";

/** A server, and how to reach it. */
export interface Destination {
  readonly host: string;
  readonly port: number;
  readonly database: string;
  /** Present for the HTTP transport. */
  readonly httpPath?: string;
  readonly usesSasl: boolean;
  readonly tls?: { readonly ca?: string };
  readonly user?: string;
  readonly password?: string;
  /** For the new session, under the keys that SET takes. */
  readonly settings: Readonly<Record<string, string>>;
}

export const PASSWORD_VARIABLE = "GLASSHIVE_PASSWORD";

const URL_PARTS =
  /^jdbc:hive2:\/\/(?<place>[^/;?#]*)(?:\/(?<database>[^;?#]*))?(?<options>[^?#]*)(?:\?(?<settings>[^#]*))?(?:#(?<variables>.*))?$/is;
const PLACE = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?$/i;
const OPTIONS = ["transportMode", "httpPath", "ssl", "sslTrustStore", "auth", "user"];

function pairsIn(list: string = "", rename: (key: string) => string): [string, string][] {
  const items = list.split(";").filter((item) => item.trim() !== "");
  return items.map((item) => [rename(item.split("=", 1)[0].trim()), item.split("=").slice(1).join("=")]);
}

function refuseUnsupported(url: string, options: ReadonlyMap<string, string>): void {
  if (options.has("principal") || options.has("kerberosauthtype") || /^kerberos/i.test(options.get("auth") ?? ""))
    throw new QueryError("Kerberos is not supported. Connect through a gateway that takes a password, such as Knox.");
  if (/[;?](?:password|pwd)\s*=|^[^;?#]*@/i.test(url))
    throw new QueryError(
      `A password does not belong in the URL, where other programs can read it. Give the user with -n, and the password at the prompt or in ${PASSWORD_VARIABLE}.`,
    );
  if (options.has("servicediscoverymode"))
    throw new QueryError("Discovery through ZooKeeper is not supported. Give the host and port of one server.");
  const unknown = [...options.keys()].find((key) => !OPTIONS.some((name) => name.toLowerCase() === key));
  if (unknown !== undefined)
    throw new QueryError(`The URL's option '${unknown}' is not supported. These are: ${OPTIONS.join(", ")}.`);
}

function certificatesIn(path: string): string {
  const text = readFileSync(path, "latin1");
  if (text.includes("-----BEGIN CERTIFICATE-----")) return text;
  throw new QueryError("sslTrustStore must name a PEM file. Make one from a Java store with keytool -list -rfc.");
}

/** Reads Beeline's kind of URL. No error repeats it, since it may hold a secret. */
export function parseDestination(url: string): Destination {
  const parts = URL_PARTS.exec(url.trim())?.groups;
  const options = new Map(pairsIn(parts?.options, (key) => key.toLowerCase()));
  refuseUnsupported(url, options);
  const [, ipv6, host = ipv6, port = "10000"] = PLACE.exec(parts?.place ?? "") ?? [];
  if (!parts || !host || Number(port) < 1 || Number(port) > 65_535)
    throw new QueryError("A cluster's URL looks like jdbc:hive2://host:10000/database.");
  const choice = (name: string, ...values: string[]): string => {
    const value = options.get(name.toLowerCase())?.trim() ?? values[0];
    const found = values.find((each) => each.toLowerCase() === value.toLowerCase());
    if (found === undefined) throw new QueryError(`In the URL, ${name} must be one of ${values.join(", ")}.`);
    return found;
  };
  const store = options.get("ssltruststore");
  const usesTls = choice("ssl", "false", "true") === "true";
  if (store !== undefined && !usesTls) throw new QueryError("In the URL, sslTrustStore needs ssl=true.");
  const isHttp = choice("transportMode", "binary", "http") === "http";
  return {
    host,
    port: Number(port),
    database: parts.database || "default",
    httpPath: isHttp ? (options.get("httppath") ?? "cliservice").replace(/^\/?/, "/") : undefined,
    usesSasl: choice("auth", "plain", "none", "ldap", "noSasl") !== "noSasl",
    tls: usesTls ? { ca: store === undefined ? undefined : certificatesIn(store) } : undefined,
    user: options.get("user"),
    settings: Object.fromEntries([
      ...pairsIn(parts.settings, (key) => key),
      ...pairsIn(parts.variables, (name) => `hivevar:${name}`),
    ]),
  };
}

export function addressOf({ host, port }: Destination): string {
  return `${host.includes(":") ? `[${host}]` : host}:${port}`;
}

/** Java's stack trace says nothing about the query, and each cause tends to repeat the one before. */
function withoutTrace(message: string): string {
  const [first, ...causes] = message
    .replace(/\n\s+(?:at .*|\.\.\. \d+ more)/g, "")
    .trim()
    .split("\nCaused by: ");
  const told = causes.reduce((text, cause) => (text.includes(cause) ? text : `${text}\nCaused by: ${cause}`), first);
  return told.replace(/^[\w.]+HiveSQLException: (?:Error running query: (?:\[[\w.]+\] [\w.]+:\s+(?=\[))?)?/, "");
}

/** An error in a server's words, which may repeat what it was sent. */
export function serverError({ password }: Destination, message: string): QueryError {
  return new QueryError(withoutTrace(password ? message.replaceAll(password, "***") : message));
}
