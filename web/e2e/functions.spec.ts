import { expect } from "@playwright/test";
import { test } from "./playground.ts";

const withBody = (body: string) => `import { udf } from "glasshive/udf";
export const initials = udf({ args: ["string"], returns: "string", evaluate(text) { ${body} } });`;

test("an aggregate from a template runs, is type-checked, and fails its check once broken", async ({
  playground,
  page,
}) => {
  await playground.pick("New tab", "Aggregate (UDAF)");
  await playground.button("Run mean.sql").click();
  await expect(playground.cells).toHaveText(["a", "6.0", "b", "4.0"]);

  await playground.write(`import { udaf } from "glasshive/udf";
export const mean = udaf({ args: ["double"], partial: "double", returns: "double",
  getNewAggregationBuffer: () => ({ sum: 0 }), iterate(buffer, x) { buffer.sum += x; },
  terminatePartial: (buffer) => buffer.sum, merge(buffer, sum) { buffer.sum = sum ?? 0; }, terminate: (buffer) => buffer.sum });`);
  await expect(page.locator(".squiggly-error")).toHaveCount(1, { timeout: 60_000 });
  await page.keyboard.press("F8");
  await expect(page.locator(".marker-widget")).toContainText("'x' is possibly 'null'");
  await playground.button("Check").click();
  await playground.button("Run the check").click();
  await expect(playground.cells.filter({ hasText: /^failed$/ }).first()).toBeVisible();
});

test("a function logs, can be cancelled, and reaches neither a server nor storage", async ({
  playground,
  page,
  site,
}) => {
  await playground.pick("New tab", "Scalar function");
  await playground.run(withBody("for (;;);"));
  await expect(page.getByRole("navigation", { name: "Statements" }).getByRole("button").last()).toContainText(
    "Running",
  );
  await playground.button("Cancel").click();
  await expect(page.getByRole("region", { name: "Results" })).toContainText("Cancelled");

  await playground.run(
    withBody(`console.log("<b>got</b>", text);
    const attempts = ["fetch(url)", "new XMLHttpRequest()", "importScripts(url)", "new WebSocket(url)",
      "indexedDB.open('glasshive')", "caches.keys()", "navigator.storage.getDirectory()", "localStorage.length"];
    const attempt = (code: string) => Function("url", code)("${site.url}from-a-function");
    attempt("imp" + "ort(url).catch(() => {})");
    return "allowed:" + attempts.filter((code) => { try { attempt(code); return true; } catch { return false; } });`),
  );
  await expect(playground.cells).toHaveText(["allowed:"]);
  await expect(page.getByRole("log")).toContainText("<b>got</b> user defined function");
  await playground.saved();
  expect(site.requests.filter((path) => path.includes("from-a-function"))).toEqual([]);
});
