import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { addressOf, PASSWORD_VARIABLE, parseDestination, type Destination } from "./destination.ts";

async function askPassword(prompt: string): Promise<string> {
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output: unseen, terminal: true });
  reader.on("SIGINT", () => process.exit(130));
  process.stderr.write(prompt);
  try {
    return await reader.question("");
  } finally {
    reader.close();
    process.stderr.write("\n");
  }
}

/** The password comes from the environment or, for a named user at a terminal, from a prompt. */
export async function logIn(url: string, user?: string, settings: Destination["settings"] = {}): Promise<Destination> {
  const parsed = parseDestination(url);
  const destination = { ...parsed, user: user ?? parsed.user, settings: { ...parsed.settings, ...settings } };
  const canAsk =
    destination.user !== undefined && process.stdin.isTTY && (destination.usesSasl || destination.httpPath);
  const password =
    process.env[PASSWORD_VARIABLE] ??
    (canAsk ? await askPassword(`Password for ${destination.user} at ${addressOf(destination)}: `) : undefined);
  return { ...destination, password };
}
