import { expect } from "@playwright/test";
import { test } from "./playground.ts";

/** Tries the test's own server, and lists the globals that could reach the network or storage. */
function probe(url: string): string {
  return `(async () => {
    for (const attempt of [() => fetch("${url}-fetch"), () => import("${url}-import")]) {
      try { await attempt(); } catch {}
    }
    return ["fetch", "XMLHttpRequest", "WebSocket", "importScripts", "Worker", "indexedDB", "caches", "navigator",
      "BroadcastChannel"].filter((name) => name in globalThis);
  })()`;
}

test("a task worker cannot reach a server that the coordinator can", async ({ playground, site }) => {
  const workers = playground.page.workers();
  const tasks = workers.filter((worker) => worker.url().startsWith("blob:"));
  const coordinator = workers.find((worker) => worker.url().includes("coordinator"))!;
  expect(tasks.length).toBeGreaterThan(0);

  await coordinator.evaluate(probe(`${site.url}probe-coordinator`));
  for (const task of tasks) expect(await task.evaluate(probe(`${site.url}probe-task`))).toEqual([]);
  expect(site.requests.flatMap((path) => /probe-.*/.exec(path) ?? [])).toEqual([
    "probe-coordinator-fetch",
    "probe-coordinator-import",
  ]);
});

test("a confined worker has the libraries that load on use", async ({ playground }) => {
  await playground.run("SELECT xpath_string('<a><b>wax</b></a>', 'a/b')");
  await expect(playground.cells).toHaveText(["wax"]);
});
