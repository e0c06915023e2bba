import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { text as readAll } from "node:stream/consumers";
import { parseArgs } from "node:util";
import type { Result, Session } from "../api.ts";
import { QueryError } from "../errors.ts";
import { counted } from "../formats/wording.ts";
import { lineOf } from "../result.ts";
import { splitScript } from "../sql/index.ts";
import { pointAt, type Script } from "./diagnostic.ts";
import { nodeHost } from "./host.ts";
import { createSession } from "./index.ts";
import { explainImport, type Flag, pairOf, TABLE_HELP, TABLE_OPTIONS, tablesOf } from "./table-flags.ts";

const HELP = `Usage: glasshive [options] (-e SQL | -f FILE | < FILE)

Runs HiveQL. Rows go to stdout, and everything else to stderr.

  -e SQL                 run this text
  -f FILE                run this file
  -i FILE                run this file first (may be repeated)
  -S, --silent           print only rows, warnings and errors
  --hiveconf KEY=VALUE   give a setting (may be repeated)
  --hivevar NAME=VALUE   define \${NAME} (may be repeated; also -d, --define)
  --table NAME=FILE      import a file as a table (may be repeated)
  --samples              create the sample tables
  --workers N            threads that run tasks (default: one per core; 0 for none)
  -h, --help             print this help

${TABLE_HELP}`;

const OPTIONS = {
  execute: { type: "string", short: "e" },
  file: { type: "string", short: "f" },
  init: { type: "string", short: "i", multiple: true },
  silent: { type: "boolean", short: "S" },
  hiveconf: { type: "string", multiple: true },
  hivevar: { type: "string", multiple: true },
  define: { type: "string", short: "d", multiple: true },
  ...TABLE_OPTIONS,
  samples: { type: "boolean" },
  workers: { type: "string" },
  help: { type: "boolean", short: "h" },
} as const;

type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"] & {
  readonly inOrder: readonly Flag[];
};

const ROWS_PER_WRITE = 4096;

/** Hive also takes `-hiveconf` with one dash, and SQL that begins with a `--` comment. */
function readFlags(words: readonly string[]): Flags {
  const args = words.flatMap((word, i) => {
    if (words[i - 1] === "-e") return `--execute=${word}`;
    return word === "-e" && i + 1 < words.length ? [] : word.replace(/^-(hiveconf|hivevar)$/, "--$1");
  });
  const { values, tokens } = parseArgs({ args, options: OPTIONS, tokens: true });
  return { ...values, inOrder: tokens.filter((token) => token.kind === "option") };
}

function pairs(flag: string, items: readonly string[] = []): [string, string][] {
  return items.map((item) => pairOf(flag, item));
}

async function readScript(path: string): Promise<Script> {
  return { name: path, text: new TextDecoder().decode(await readFile(path)) };
}

async function mainScript({ execute, file }: Flags): Promise<Script> {
  if (execute !== undefined && file !== undefined) throw new QueryError("Give -e or -f, not both.");
  if (file !== undefined) return readScript(file);
  return execute === undefined ? { name: "stdin", text: await readAll(process.stdin) } : { name: "-e", text: execute };
}

async function printRows(result: Result, withHeader: boolean): Promise<void> {
  if (withHeader && result.columns.length > 0)
    process.stdout.write(`${lineOf(result.columns.map(({ name }) => name))}\n`);
  for (let start = 0; start < result.rowCount; start += ROWS_PER_WRITE) {
    const lines = result.cells(start, start + ROWS_PER_WRITE).map(lineOf);
    if (!process.stdout.write(`${lines.join("\n")}\n`)) await once(process.stdout, "drain");
  }
}

/** Runs one statement at a time, so that its rows are out before the next begins. */
async function runScript(session: Session, script: Script, note: (text: string) => void): Promise<void> {
  for (const { start, end } of splitScript(script.text)) {
    const place = (span = { start: 0, end: end - start }): string =>
      pointAt(script, { start: start + span.start, end: start + span.end });
    const result = await session.execute(script.text.slice(start, end)).catch((error: unknown) => {
      if (error instanceof QueryError) for (const line of error.logs) console.error(line);
      throw error instanceof QueryError ? new QueryError(`${error.message}\n${place(error.span)}`) : error;
    });
    for (const line of result.logs) console.error(line);
    await printRows(result, session.setting("hive.cli.print.header")?.toLowerCase() === "true");
    for (const { message, span } of result.warnings) console.error(`WARNING: ${message}\n${place(span)}`);
    note(
      `${result.message ?? `Fetched ${counted(result.rowCount, "row")}.`} (${(result.milliseconds / 1000).toFixed(3)} s)`,
    );
  }
}

async function main(flags: Flags): Promise<void> {
  if (flags.help) return void process.stdout.write(HELP);
  if (flags.execute === undefined && flags.file === undefined && process.stdin.isTTY)
    throw new QueryError(`No SQL was given.\n\n${HELP}`);
  const scripts = await Promise.all([...(flags.init ?? []).map(readScript), mainScript(flags)]);
  const note = (text: string): void => (flags.silent ? undefined : console.error(text));
  const variables = pairs("hivevar", [...(flags.define ?? []), ...(flags.hivevar ?? [])]).map(([name, value]) => [
    `hivevar:${name}`,
    value,
  ]);
  const session = await createSession({
    workers: flags.workers === undefined ? undefined : Number(flags.workers),
    settings: Object.fromEntries([...pairs("hiveconf", flags.hiveconf), ...variables]) as Record<string, string>,
  });
  try {
    for (const { path, options } of tablesOf(flags.inOrder)) {
      const found = await nodeHost(".").readFiles?.(path);
      if (found?.[0]?.path !== path) throw new QueryError(`There is no file '${path}'.`);
      const { table, notes } = await session.importFile(path, found[0].content, options).catch((error: unknown) => {
        throw explainImport(path, error);
      });
      note([`Imported ${counted(table.rows, "row")} into ${table.name}.`, ...notes].join(" "));
    }
    if (flags.samples) await session.loadSamples();
    for (const script of scripts) await runScript(session, script, note);
  } finally {
    await session.close();
  }
}

// A reader such as `head` may close the pipe when it has seen enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(`FAILED: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

try {
  await main(readFlags(process.argv.slice(2)));
} catch (error) {
  // Node's own errors, about flags and files, have a code.
  if (!(error instanceof QueryError || (error instanceof Error && "code" in error))) throw error;
  console.error(`FAILED: ${error.message}`);
  process.exitCode = 1;
}
