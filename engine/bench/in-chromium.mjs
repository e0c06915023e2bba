import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import sirv from "sirv";
import { build, preview } from "vite";
import { findChromium } from "../../scripts/chromium.mjs";
import { timeRows } from "./on-screen.mjs";

/** As the site builds its own task workers. */
const WORKER = { format: "es", rolldownOptions: { output: { topLevelVar: false } } };
const HARNESS = { root: import.meta.dirname, configFile: false, build: { minify: false }, worker: WORKER };
const PLAYGROUND = { root: join(import.meta.dirname, "../..") };

/** Only DuckDB-Wasm's threaded build needs these. */
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/** Builds a site, and opens it in a new browser for as long as `work` runs. */
async function withPage(site, headers, work) {
  const outDir = await mkdtemp(join(tmpdir(), "glasshive-bench-"));
  const config = {
    ...site,
    logLevel: "error",
    build: { ...site.build, outDir },
    preview: { host: "127.0.0.1", port: 0, headers },
  };
  let server, browser;
  try {
    await build(config);
    server = await preview(config);
    browser = await chromium.launch({ executablePath: findChromium(), args: ["--js-flags=--expose-gc"] });
    const page = await browser.newPage({ serviceWorkers: "block", permissions: ["clipboard-read", "clipboard-write"] });
    page.on("console", (message) => message.type() !== "warning" && console.log(message.text()));
    page.on("pageerror", (error) => console.error(error));
    await page.goto(server.resolvedUrls.local[0]);
    return await work(page, browser);
  } finally {
    await browser?.close();
    await server?.close();
    await rm(outDir, { recursive: true });
  }
}

export const withPlayground = (work) => withPage(PLAYGROUND, {}, work);

export function runBench(options) {
  const serveData = ({ middlewares }) => void middlewares.use("/data", sirv(options.data, { dev: true }));
  const plugins = options.data ? [{ name: "data", configurePreviewServer: serveData }] : [];
  return withPage({ ...HARNESS, appType: "mpa", plugins }, ISOLATION, (page, browser) => {
    console.log(`Chromium ${browser.version()}`);
    return page.evaluate((given) => globalThis.runBench(given), options);
  });
}

/** The most that the tab, which is the largest renderer, has had resident. Only Linux tells; elsewhere it is NaN. */
async function peakOfTab(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const statuses = await Promise.all(renderers.map(({ id }) => readFile(`/proc/${id}/status`, "utf8").catch(() => "")));
  return Math.max(...statuses.map((status) => parseInt(status.split("VmHWM:")[1]) * 1024));
}

/** The heaps and buffers of the page and its workers, once their garbage is collected. */
async function liveInTab(page) {
  const tab = await page.context().newCDPSession(page);
  const threads = [(method) => tab.send(method)];
  tab.on("Target.attachedToTarget", ({ sessionId }) =>
    threads.push(async (method) => {
      const reply = new Promise((resolve) => tab.once("Target.receivedMessageFromTarget", resolve));
      await tab.send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id: 1, method }) });
      return JSON.parse((await reply).message).result;
    }),
  );
  await tab.send("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: false, flatten: false });
  let bytes = 0;
  for (const send of threads) {
    await send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await send("Runtime.getHeapUsage");
    bytes += usedSize + backingStorageSize;
  }
  await tab.detach();
  return bytes;
}

export function runTargets(options) {
  return withPage(HARNESS, {}, async (page, browser) => {
    await page.exposeFunction("memoryOfTab", (kind) => (kind === "peak" ? peakOfTab(browser) : liveInTab(page)));
    await page.evaluate((given) => globalThis.runTargets(given), options);
  });
}

/** How much longer each TPC-H query takes in the playground, until its rows are on screen, than through the API. */
export async function timeOverApi(options) {
  const api = await withPage(HARNESS, {}, (page) => page.evaluate((given) => globalThis.timeTpch(given), options));
  const shown = await withPlayground((page) => timeRows(page, api.queries, options));
  return shown.map((time, at) => time - api.times[at]);
}
