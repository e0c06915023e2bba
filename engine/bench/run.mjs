import { execFileSync, execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runnerImport } from "vite";
import * as inChromium from "./in-chromium.mjs";
import { timeSmallQuery } from "./on-screen.mjs";
import { timeWarehouses } from "./warehouse.mjs";

const USAGE = `Usage: npm run bench -- [options] [group or case ...]

Prints its tables as Markdown. With no names, it runs everything.

  --scale N        the size of the data; 1 is about six million line items (default 1)
  --repeats N      warm runs after the first (default 3)
  --workers N      Glasshive's task workers (default 2)
  --pause N        seconds between loading a group's data and its first query (default 6)
  --set KEY=VALUE  a setting for Glasshive; may be repeated
  --data FOLDER    for the group tpcds: what TPC-DS's dsdgen wrote with "-terminate n", and its tpcds.sql
  --queries FOLDER for the group tpcds: a .sql file of HiveQL for each query, with its number in its name
  --tables FILE    for the group declared, which only plans those queries: their DDL and statistics
  --node           run both engines in Node, not in Chromium
  --no-peer        leave out DuckDB-Wasm, and so check no answers

The name "targets" stands for scaling, memory and small statements, which need no peer.
For example: npm run bench -- --scale 0.1 q1 q6 load`;

const RUNS = 7;

async function inNode() {
  const { createSession } = await import("../dist/node/index.js");
  const { module } = await runnerImport(join(import.meta.dirname, "in-node.ts"));
  return module.inNode(createSession);
}

function timeCommandLine() {
  const start = performance.now();
  execFileSync(process.execPath, [join(import.meta.dirname, "../dist/node/cli.js"), "-S", "-e", "select 1"]);
  return performance.now() - start;
}

function printMedian(what, times) {
  console.log(`| ${what} | ${times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(0)} ms |`);
}

async function timePlayground(options) {
  const small = await inChromium.withPlayground((page) => timeSmallQuery(page, RUNS));
  printMedian("A GROUP BY over 500 rows, on screen with its graph", small);
  const extra = await inChromium.timeOverApi(options);
  const [mean, most] = [extra.reduce((sum, each) => sum + each) / extra.length, Math.max(...extra)];
  const measured = `${mean.toFixed(0)} ms more, at most ${most.toFixed(0)} ms (q${extra.indexOf(most) + 1})`;
  console.log(`| TPC-H from Ctrl+Enter to rows on screen, against the API | ${measured} |`);
}

function queriesIn(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".sql"));
  names.sort(new Intl.Collator("en", { numeric: true }).compare);
  return names.map((name) => ({ name, text: readFileSync(join(folder, name), "utf8") }));
}

async function main(options, isInNode) {
  const { only } = options;
  const others = only.filter((name) => name !== "targets");
  const wantsTargets = only.length === 0 || others.length < only.length;
  // Node's worker threads and the command line start from the built library.
  if (isInNode || wantsTargets) execSync("npm run -s build:engine", { cwd: import.meta.dirname, stdio: "inherit" });
  const place = isInNode ? await inNode() : inChromium;
  if (wantsTargets) {
    console.log("## targets\n\n| What | Measured |\n| --- | --- |");
    await place.runTargets(options);
    if (!isInNode) await timePlayground(options);
    printMedian('`glasshive -e "select 1"`', Array.from({ length: RUNS }, timeCommandLine));
    await timeWarehouses(isInNode ? undefined : inChromium.withPlayground);
    console.log();
  }
  const isSound = (only.length > 0 && others.length === 0) || (await place.runBench({ ...options, only: others }));
  if (only.length === 0 || only.includes("python") || only.includes("python-lines")) {
    const { module } = await runnerImport(join(import.meta.dirname, "python/native.ts"));
    console.log(await module.timeNative(options, join(import.meta.dirname, "python/clean.py")));
  }
  return isSound;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    scale: { type: "string", default: "1" },
    repeats: { type: "string", default: "3" },
    workers: { type: "string", default: "2" },
    pause: { type: "string", default: "6" },
    set: { type: "string", multiple: true, default: [] },
    data: { type: "string" },
    queries: { type: "string" },
    tables: { type: "string" },
    node: { type: "boolean" },
    "no-peer": { type: "boolean" },
    help: { type: "boolean" },
  },
});
const [scale, repeats, workers, pause] = [values.scale, values.repeats, values.workers, values.pause].map(Number);

if (values.help || !(scale > 0 && repeats >= 1 && workers >= 0 && pause >= 0)) {
  console.log(USAGE);
  process.exitCode = values.help ? 0 : 2;
} else {
  const options = { scale, repeats, workers, pause, only: positionals, settings: values.set, peer: !values["no-peer"] };
  const outside = {
    data: values.data,
    tables: values.tables && readFileSync(values.tables, "utf8"),
    queries: values.queries && queriesIn(values.queries),
  };
  process.exitCode = (await main({ ...options, ...outside }, values.node)) ? 0 : 1;
}
