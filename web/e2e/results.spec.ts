import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { test } from "./playground.ts";

const SQL = "SELECT stack(3, '=1+1', 10, '<b>x</b>', 9, '', CAST(NULL AS int)) AS (label, n)";
const CELLS = ["=1+1", "10", "<b>x</b>", "9", "", "NULL"];

test("sort, resize, select, copy and export", async ({ playground, page }) => {
  await playground.run(`SELECT * FROM (${SQL}) t`);
  await expect(playground.cells).toHaveText(CELLS);
  const header = page.getByRole("columnheader").nth(1);
  await header.getByRole("button").click();
  await expect(playground.cells).toHaveText(["", "NULL", "<b>x</b>", "9", "=1+1", "10"]);
  await expect(header).toHaveAttribute("aria-sort", "ascending");

  const widthOf = async () => (await playground.cells.first().boundingBox())!.width;
  const before = await widthOf();
  const handle = (await page.getByRole("separator", { name: "Resize label" }).boundingBox())!;
  await page.mouse.move(handle.x + 2, handle.y + 9);
  await page.mouse.down();
  await page.mouse.move(handle.x - 38, handle.y + 9);
  await page.mouse.up();
  await expect.poll(widthOf).toBe(before - 40);

  await playground.cells.nth(2).click();
  for (const key of ["Shift+ArrowDown", "Shift+ArrowRight", "ControlOrMeta+C"]) await page.keyboard.press(key);
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("<b>x</b>\t9\n'=1+1\t10\n");

  const save = async (name: string) => {
    const saving = page.waitForEvent("download");
    await playground.button("Export").click();
    await page.getByRole("menuitem", { name }).click();
    return readFile(await (await saving).path(), "utf8");
  };
  expect(await save("Save as CSV")).toBe('\ufefflabel,n\r\n"",\r\n<b>x</b>,9\r\n\'=1+1,10\r\n');
  expect(JSON.parse(await save("Save as JSON")).at(-1)).toEqual({ label: "=1+1", n: 10 });
});

test("a nested value opens as a tree", async ({ playground, page }) => {
  await playground.run("SELECT named_struct('ids', array(9007199254740993, NULL), 'm', map(1, '<i>a')), 'a\\nb'");
  await expect(playground.cells.last()).toHaveText("a↵b");
  await playground.cells.filter({ hasText: "ids" }).click();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").locator("details li")).toHaveText([
    "0: 9007199254740993",
    "1: NULL",
    '1: "<i>a"',
  ]);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("grid")).toBeFocused();
});

test("a chart has a mark for each row that has a value", async ({ playground, page }) => {
  await playground.run(SQL);
  await expect(playground.cells).toHaveText(CELLS);
  await playground.button("Chart").click();
  const chart = page.getByRole("img", { name: "Chart of n by label" });
  await expect(chart.locator("rect")).toHaveText(["=1+1: 10", "<b>x</b>: 9"]);
  const [ten, nine] = await chart
    .locator("rect")
    .evaluateAll((bars) => bars.map((bar) => Number(bar.getAttribute("height"))));
  expect(nine / ten).toBeCloseTo(0.9);
  await expect(page.getByText("Rows with no value to draw: 1.")).toBeVisible();
  await page.getByLabel("Type", { exact: true }).selectOption("Line");
  await expect(chart.locator("path.line")).toHaveCount(1);
  await page.getByLabel("Type", { exact: true }).selectOption("Scatter");
  await expect(chart.locator("path.line")).toHaveCount(0);
  await expect(chart.locator("circle")).toHaveCount(2);
  await playground.run(SQL.replace("CAST(NULL AS int)", "8"));
  await expect(chart.locator("circle")).toHaveCount(3);
  await playground.run("SELECT concat('Station ', id) AS label, id AS n FROM products WHERE id <= 12");
  await expect(chart.locator(".tick", { hasText: "Station" })).toHaveCount(12);
});
