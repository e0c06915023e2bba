import { parseArgs } from "node:util";
import { OUTPUT_HELP, OUTPUT_OPTIONS, outputOptionNamed, SWITCHES } from "./output/options.ts";
import { type Flag, pairOf, TABLE_HELP, TABLE_OPTIONS } from "./table-flags.ts";

export const HELP = `Usage: glasshive [options] [-e SQL | -f FILE | < FILE]
       glasshive serve [options]

Runs HiveQL, or starts a prompt if none is given. Rows go to stdout, and everything else to stderr.

  -e SQL                 run this text
  -f FILE                run this file
  -i FILE                run this file first (may be repeated)
  -S, --silent           print only rows, warnings and errors
  --force                go on after a statement fails
  --hiveconf KEY=VALUE   give a setting (may be repeated)
  --hivevar NAME=VALUE   define \${NAME} (may be repeated; also -d, --define)
  --table NAME=FILE      import a file as a table (may be repeated)
  --samples              create the sample tables
  --workers N            threads that run tasks (default: one per core; 0 for none)
  --connect URL          run on HiveServer2 or Spark instead: jdbc:hive2://host:10000/db
  -n, --user NAME        the user there; the password comes from a prompt or GLASSHIVE_PASSWORD
  -h, --help             print this help

These are Beeline's. A switch also takes =true or =false:

${OUTPUT_HELP}
${TABLE_HELP}`;

const OPTIONS = {
  execute: { type: "string", short: "e" },
  file: { type: "string", short: "f" },
  init: { type: "string", short: "i", multiple: true },
  silent: { type: "boolean", short: "S" },
  force: { type: "boolean" },
  hiveconf: { type: "string", multiple: true },
  hivevar: { type: "string", multiple: true },
  define: { type: "string", short: "d", multiple: true },
  ...TABLE_OPTIONS,
  ...OUTPUT_OPTIONS,
  samples: { type: "boolean" },
  workers: { type: "string" },
  connect: { type: "string" },
  user: { type: "string", short: "n" },
  help: { type: "boolean", short: "h" },
} as const;

export type Flags = ReturnType<typeof parseArgs<{ options: typeof OPTIONS }>>["values"] & {
  readonly inOrder: readonly Flag[];
};

/** Hive takes `-hiveconf` with one dash. Beeline takes its flags in any case, and `=true` or `=false` after a switch. */
function respelled(word: string): string | [] {
  if (/^--(silent|force)=false$/.test(word)) return [];
  const [, written = "", value] = /^--(\w+)(=.*)?$/s.exec(word) ?? [];
  const name = outputOptionNamed(written);
  if (name) return `--${name}${value ?? (SWITCHES.includes(name) ? "=true" : "")}`;
  return word.replace(/^-(hiveconf|hivevar)$/, "--$1").replace(/^(--silent|--force)=true$/, "$1");
}

export function readFlags(words: readonly string[]): Flags {
  const args = words.flatMap((word, i) => {
    // SQL may begin with a `--` comment.
    if (words[i - 1] === "-e") return `--execute=${word}`;
    return word === "-e" && i + 1 < words.length ? [] : respelled(word);
  });
  const { values, tokens } = parseArgs({ args, options: OPTIONS, tokens: true });
  return { ...values, inOrder: tokens.filter((token) => token.kind === "option") };
}

/** The settings and variables, under the keys that SET takes. */
export function settingsOf({ hiveconf = [], define = [], hivevar = [] }: Flags): Record<string, string> {
  const variables = [...define, ...hivevar].map((item) => pairOf("hivevar", item));
  return Object.fromEntries([
    ...hiveconf.map((item) => pairOf("hiveconf", item)),
    ...variables.map(([name, value]) => [`hivevar:${name}`, value] as const),
  ]);
}
