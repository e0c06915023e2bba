import { readFile } from "node:fs/promises";
import { type Page, expect } from "@playwright/test";
import axe from "axe-core";
import { test } from "./playground.ts";

const EXPLAINED = `STAGE DEPENDENCIES:
  Stage-1 is a root stage

STAGE PLANS:
  Stage: Stage-1
    Map Reduce
      Map Operator Tree:
          TableScan
            alias: visits
            Statistics: Num rows: 1 Data size: 0 Basic stats: NONE Column stats: NONE
            Honey Extractor Operator
              Statistics: Num rows: 1 Data size: 0 Basic stats: NONE Column stats: NONE
              File Output Operator
                compressed: false
`;

const openView = (page: Page, name: string) => page.getByRole("tab", { name, exact: true }).click();

async function openTool(page: Page, name: string) {
  await page.getByRole("button", { name: "Tools", exact: true }).click();
  await page.getByRole("menuitem", { name }).click();
}

async function expectAccessible(page: Page, within = ".plan-pane") {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run("${within}")`);
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

test("Optimize: measures a step, shows its diff, and switches its rule", async ({ playground, page }) => {
  await page.getByRole("slider", { name: "Rewrite" }).fill("2");
  await playground.button("Details").click();
  await playground.button("Measure this step").click();
  await expect(page.getByRole("row", { name: "Shuffled" })).toContainText(/kB-\d+%/);
  await expect(page.locator(".step-diff [data-mark=added]").first()).toContainText("quantity > 2");
  await expectAccessible(page);

  await playground.button("Rules").click();
  const rule = page.getByRole("switch", { name: "ConvertJoinMapJoin" });
  await rule.click();
  await expect(playground.editor).toContainText("SET hive.auto.convert.join=false;");
  await expect(rule).not.toBeChecked();
  await expect(playground.operators.filter({ hasText: "JOIN_6" })).toHaveCount(1);
  await expectAccessible(page);
  await rule.click();
  await expect(playground.operators.filter({ hasText: "Map join" })).toHaveCount(1);
  await expect(playground.editor).not.toContainText("SET");

  await playground.run("SELECT count(*) FROM orders a, orders b, orders c WHERE a.id = b.id AND b.id = c.id");
  await expect(playground.cells).toHaveText(["5000"]);
  await page.getByRole("slider", { name: "Rewrite" }).fill("1");
  await playground.button("Details").click();
  await playground.button("Measure this step").click();
  await expect(playground.button("Measure anyway")).toBeVisible();
});

test("the plan follows the text and the cursor, and Plan script runs nothing", async ({ playground, page }) => {
  await playground.write("SELECT name FROM products WHERE id > 7");
  await expect(page.locator("[data-pointed=true]")).toContainText("id > 7");
  await expect(page.getByText("Not run yet")).toBeVisible();
  await page.keyboard.type(" )");
  await expect(page.getByText("this is its last plan")).toBeVisible();

  await playground.write("CREATE TABLE t (x int); SELECT * FROM a JOIN b; SELECT x FROM t WHERE x = 41");
  await openTool(page, "Plan script");
  await expect(page.getByRole("region", { name: "Missing tables" }).getByRole("listitem")).toHaveText([
    "default.a",
    "default.b",
  ]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "SELECT x FROM t" }).click();
  await expect(playground.operators.filter({ hasText: "x = 41" })).toHaveCount(1);
});

test("Run: fixes skew, then opens a task, the shuffle and a key", async ({ playground, page }) => {
  const view = page.getByRole("tabpanel", { name: "Run" });
  await page.getByRole("combobox", { name: "Preset" }).selectOption({ label: "Classroom" });
  await expect(playground.editor).toContainText("SET mapreduce.job.maps=3;");
  await openView(page, "Run");
  await expect(view).toContainText("temporary file");
  await playground.run("SET hive.map.aggr=false;\nSELECT status, avg(quantity) FROM orders GROUP BY status");
  await expect(page.getByRole("list", { name: "Findings" })).toContainText(/Skew: status = delivered is \d+%/);
  await expect(view).toContainText("5,000 rows · est. 5K");
  for (const label of await view.locator(".edges text").all()) await expect(label).toBeInViewport({ ratio: 0.99 });
  await expectAccessible(page);
  await playground.button("Try SET hive.map.aggr=true;").click();
  await expect(playground.operators.filter({ hasText: "partial avg" })).toHaveCount(1);
  await expect(page.getByRole("list", { name: "Findings" })).toBeHidden();

  await page.getByRole("button", { name: "Map 1, task 1" }).click();
  await expect(view).toContainText(/PARTIAL1.*\{"count":\d+,"sum":/);
  await expectAccessible(page);
  await playground.button("Shuffle").click();
  await expect(view.locator(".flow-chart path")).toHaveCount(6);
  await expectAccessible(page);
  await playground.button("Follow a key").click();
  await page.getByRole("combobox", { name: /^Key/ }).selectOption({ label: "status = returned" });
  await expect(view.locator(".key-trail > li")).toHaveText([
    /^Map.*returned/,
    /^Partial/,
    /^Shuffle/,
    /^Merge/,
    /^Result.*returned/,
  ]);
  await expectAccessible(page);
});

test("Run: a killed worker's task runs again, to the same rows", async ({ playground, page }) => {
  await playground.run("SELECT sum(quantity) AS units FROM orders");
  await expect(playground.cells).toHaveCount(1);
  await openView(page, "Run");
  await playground.button("Run slowly").click();
  await playground.button("Kill this worker").first().click();
  await expect(page.getByText("1 task lost its worker and ran again.")).toBeVisible();
  await page.getByRole("button", { name: "Reducer 2, task 1" }).click();
  await expect(page.locator(".row-sample td").last()).toHaveText(await playground.cells.innerText());
});

test("draws a dropped plan, and compares plans", async ({ playground, page }) => {
  const dialog = page.getByRole("dialog");
  await openTool(page, "Compare plans");
  await expect(dialog.locator("[data-mark=added][data-operator]").filter({ hasText: "Hash table" })).toHaveCount(1);
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await openTool(page, "Paste EXPLAIN");
  await dialog.getByRole("textbox").fill("hello");
  await expect(dialog.getByRole("alert")).toContainText("no Hive plan");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "plan.txt"));
    return transfer;
  }, EXPLAINED);
  await dialog.dispatchEvent("drop", { dataTransfer });
  await expect(dialog.locator("[data-operator]")).toContainText(["visits", "Honey Extractor Operator", "Output"]);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Show TS_" }).click();
  await expect(dialog.getByRole("complementary")).toContainText("Estimated rows 1");
  await page.keyboard.press("Escape");
  await expect(dialog).toBeHidden();

  await openTool(page, "Compare plans");
  await expect(dialog.locator("[data-mark=added][data-operator]")).toContainText("Honey Extractor");
  await page.keyboard.press("Escape");
  await expect(playground.editor).toContainText("Large orders");
});

test("a large plan can be searched, folded, worked by keys and saved", async ({ playground, page }) => {
  const branch = (n: number) => `SELECT status, count(*) AS n FROM orders WHERE id > ${1000 + n} GROUP BY status`;
  const branches = Array.from({ length: 60 }, (_, n) => branch(n));
  await openView(page, "Stages");
  await playground.run(`SET hive.optimize.shared.work=false; EXPLAIN ${branches.join(" UNION ALL ")}`);
  await expect(page.getByRole("img", { name: "Map of the whole graph" })).toBeVisible();
  const count = await playground.operators.count();
  expect(count).toBeGreaterThan(300);

  await playground.button("Find in the graph").click();
  await page.keyboard.type("id > 1042");
  await expect(page.locator("[data-found=true]")).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("complementary", { name: "Operator details" })).toContainText("id > 1042");
  await page.keyboard.press("c");
  await expect(page.locator("[data-folded]")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(playground.operators).toHaveCount(count);

  const save = async (name: string) => {
    const download = page.waitForEvent("download");
    await playground.button("Save as a picture").click();
    await page.getByRole("menuitem", { name }).click();
    return readFile(await (await download).path(), "latin1");
  };
  expect(await save("SVG")).toMatch(/^<svg.*id &gt; 1042/s);
  expect(await save("PNG")).toMatch(/^.PNG/);
  await playground.button("Collapse every stage").click();
  await expect(playground.operators).toHaveCount(0);
  await expectAccessible(page);
});

test("presents in full screen, in larger type", async ({ playground, page }) => {
  const typeSize = () => page.locator(".reason p").evaluate((text) => parseFloat(getComputedStyle(text).fontSize));
  const usual = await typeSize();
  await openTool(page, "Present");
  await expect.poll(typeSize).toBeGreaterThan(1.5 * usual);
  await playground.button("Next step").click();
  await expect(page.locator(":fullscreen")).toContainText("Step 1 of");
});

test("the whole page is accessible in both themes, and a block names each clause once", async ({
  playground,
  page,
}) => {
  await expectAccessible(page, "body");
  await page.getByRole("button", { name: /dark/i }).click();
  await openView(page, "Syntax tree");
  await expectAccessible(page, "body");
  await openView(page, "Query blocks");
  await expect(playground.button("c.country")).toBeVisible();
  await expect(playground.button("o.customer_id = c.id")).toBeVisible();
  await expectAccessible(page);
});
