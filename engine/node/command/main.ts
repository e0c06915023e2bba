import { readFile } from "node:fs/promises";
import { text as readAll } from "node:stream/consumers";
import { QueryError } from "../../errors.ts";
import type { Script } from "./diagnostic.ts";
import { type Flags, HELP, readFlags } from "./flags.ts";
import { openLocalTarget } from "./local-target.ts";
import { outputOptionsOf } from "./output/options.ts";
import { Runner } from "./runner.ts";
import { Terminal } from "./terminal.ts";

async function readScript(path: string): Promise<Script> {
  return { name: path, text: new TextDecoder().decode(await readFile(path)) };
}

/** Undefined when someone is there to type. */
async function mainScript({ execute, file }: Flags): Promise<Script | undefined> {
  if (execute !== undefined && file !== undefined) throw new QueryError("Give -e or -f, not both.");
  if (execute !== undefined) return { name: "-e", text: execute };
  if (file !== undefined) return readScript(file);
  return process.stdin.isTTY ? undefined : { name: "stdin", text: await readAll(process.stdin) };
}

async function main(flags: Flags): Promise<void> {
  if (flags.help) return void process.stdout.write(HELP);
  const first = await Promise.all((flags.init ?? []).map(readScript));
  const script = await mainScript(flags);
  const output = await outputOptionsOf(flags.inOrder, script ? "hive" : "table");
  const terminal = new Terminal(flags.silent);
  const target = await (flags.connect === undefined
    ? openLocalTarget(flags, terminal)
    : (await import("../bridge/remote-target.ts")).openRemoteTarget(flags.connect, flags, [...first, script]));
  const runner = new Runner(target, terminal, output, flags.force);
  try {
    for (const each of script ? [...first, script] : first) {
      const goesOn = await runner.run(each);
      if (runner.hasFailed) process.exitCode = 1;
      if (!goesOn) return;
    }
    if (!script) await (await import("./prompt.ts")).prompt(runner, target, terminal);
  } finally {
    await target.close();
  }
}

// A reader such as `head` may close the pipe when it has seen enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`FAILED: ${error.message}`);
  process.exit(error.code === "EPIPE" ? undefined : 1);
});
// With nobody left to read the messages, the rows may still be wanted.
process.stderr.on("error", () => {});

try {
  const words = process.argv.slice(2);
  if (words[0] === "serve") await (await import("../bridge/serve-command.ts")).serveCommand(words.slice(1));
  else await main(readFlags(words));
} catch (error) {
  // Node's own errors, about flags and files, have a code.
  if (!(error instanceof QueryError || (error instanceof Error && "code" in error))) throw error;
  new Terminal().warn(`FAILED: ${error.message}`);
  process.exitCode = 1;
}
