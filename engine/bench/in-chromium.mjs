import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { build, preview } from "vite";
import { findChromium } from "../../scripts/chromium.mjs";

const HARNESS = { root: import.meta.dirname, configFile: false, build: { minify: false }, worker: { format: "es" } };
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
    browser = await chromium.launch({ executablePath: findChromium() });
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

export function runBench(options) {
  return withPage(HARNESS, ISOLATION, (page, browser) => {
    console.log(`Chromium ${browser.version()}`);
    return page.evaluate((given) => globalThis.runBench(given), options);
  });
}

/** The tab is the largest renderer. Its size is read from Linux, after garbage is collected; elsewhere it is NaN. */
async function memoryOfTab(system) {
  await system.send("Memory.simulatePressureNotification", { level: "critical" });
  await setTimeout(1000);
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const statuses = await Promise.all(renderers.map(({ id }) => readFile(`/proc/${id}/status`, "utf8").catch(() => "")));
  const bytes = (field) => Math.max(...statuses.map((status) => parseInt(status.split(`${field}:`)[1]) * 1024));
  return { now: bytes("VmRSS"), peak: bytes("VmHWM") };
}

export function runTargets(options) {
  return withPage(HARNESS, {}, async (page, browser) => {
    const system = await browser.newBrowserCDPSession();
    await page.exposeFunction("memoryOfTab", () => memoryOfTab(system));
    await page.evaluate((given) => globalThis.runTargets(given), options);
  });
}

/** In the page: from the next Enter to the end of the first frame in which both the grid and the graph show `mark`. */
function watchFor(mark) {
  const shows = (selector) => [...document.querySelectorAll(selector)].some((node) => node.textContent.includes(mark));
  globalThis.elapsed = new Promise((resolve) => {
    const look = (start) =>
      shows("[role=gridcell]") && shows("svg [data-operator]")
        ? globalThis.setTimeout(() => resolve(performance.now() - start))
        : requestAnimationFrame(() => look(start));
    const begin = ({ key, timeStamp }) => key === "Enter" && look(timeStamp);
    addEventListener("keydown", begin, { capture: true });
  });
}

/** The times of a small GROUP BY in the built playground. */
export function timeOnScreen(runs) {
  return withPage(PLAYGROUND, {}, async (page) => {
    async function run(sql, mark) {
      await page.locator(".monaco-editor .view-lines").click();
      await page.keyboard.press("ControlOrMeta+A");
      await page.evaluate((text) => navigator.clipboard.writeText(text), sql);
      await page.keyboard.press("ControlOrMeta+V");
      await setTimeout(700);
      await page.evaluate(watchFor, mark);
      await page.keyboard.press("ControlOrMeta+Enter");
      return page.evaluate(() => globalThis.elapsed);
    }
    await page.getByRole("gridcell").first().waitFor();
    const times = [];
    for (let at = 0; at <= runs; at++) {
      const mark = `run${at}`;
      const setUp = at === 0 ? "create table small as select * from orders limit 500;" : "";
      times.push(await run(`${setUp} select '${mark}', quantity, count(*) from small ${mark} group by quantity`, mark));
    }
    return times.slice(1);
  });
}
