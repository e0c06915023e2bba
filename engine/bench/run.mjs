import { spawnSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build, preview, runnerImport } from "vite";

const USAGE = `Usage: npm run bench -- [options] [group or case ...]

  --scale N        the size of the data; 1 is about six million line items (default 1)
  --repeats N      warm runs after the first (default 3)
  --workers N      Glasshive's task workers (default 2)
  --set KEY=VALUE  a setting for Glasshive; may be repeated
  --node           run both engines in Node, not in Chromium
  --no-peer        leave out DuckDB-Wasm, and so check no answers

For example: npm run bench -- --scale 0.1 q1 q6 load`;

const root = fileURLToPath(new URL(".", import.meta.url));

/** Only DuckDB-Wasm's threaded build needs these. */
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

async function inChromium(options) {
  const { chromium } = await import("@playwright/test");
  const { findChromium } = await import("../../scripts/chromium.mjs");
  const outDir = await mkdtemp(join(tmpdir(), "glasshive-bench-"));
  const config = {
    root,
    configFile: false,
    logLevel: "error",
    build: { outDir, minify: false },
    worker: { format: "es" },
    preview: { host: "127.0.0.1", port: 0, headers: ISOLATION },
  };
  let server, browser;
  try {
    await build(config);
    server = await preview(config);
    browser = await chromium.launch({ executablePath: findChromium() });
    const page = await browser.newPage();
    page.on("console", (message) => console.log(message.text()));
    page.on("pageerror", (error) => console.error(error));
    await page.goto(server.resolvedUrls.local[0]);
    console.log(`Chromium ${browser.version()}`);
    return await page.evaluate((given) => globalThis.runBench(given), options);
  } finally {
    await browser?.close();
    await server?.close();
    await rm(outDir, { recursive: true });
  }
}

async function inNode(options) {
  // Node's worker threads start from the built library.
  spawnSync("npm run -s build:engine", { cwd: root, shell: true, stdio: "inherit" });
  const { createSession } = await import("../dist/node/index.js");
  const { module } = await runnerImport(join(root, "in-node.ts"));
  console.log(`Node ${process.version}`);
  return module.runInNode(options, createSession);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    scale: { type: "string", default: "1" },
    repeats: { type: "string", default: "3" },
    workers: { type: "string", default: "2" },
    set: { type: "string", multiple: true, default: [] },
    node: { type: "boolean" },
    "no-peer": { type: "boolean" },
    help: { type: "boolean" },
  },
});
const [scale, repeats, workers] = [values.scale, values.repeats, values.workers].map(Number);

if (values.help || !(scale > 0 && repeats >= 1 && workers >= 0)) {
  console.log(USAGE);
  process.exitCode = values.help ? 0 : 2;
} else {
  const options = { scale, repeats, workers, only: positionals, settings: values.set, peer: !values["no-peer"] };
  process.exitCode = (await (values.node ? inNode : inChromium)(options)) ? 0 : 1;
}
