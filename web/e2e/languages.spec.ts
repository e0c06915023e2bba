import { expect } from "@playwright/test";
import { test } from "./playground.ts";

test("switches to Chinese in mid-plan, steps on, and remembers", async ({ playground, page, requested }) => {
  const reason = page.locator(".reason");
  await page.getByRole("slider", { name: "Rewrite" }).fill("1");
  await expect(playground.cells.first()).toBeVisible();
  expect(requested.filter((url) => url.includes("chinese"))).toEqual([]);

  await playground.button("切换到中文").click();
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await expect(reason).toContainText("第 1 步");
  await expect(playground.operators.filter({ hasText: "表扫描" }).first()).toContainText(/\d 列/);
  await expect(playground.cells.first()).toBeVisible();
  await playground.button("下一步").click();
  await expect(reason).toContainText("第 2 步");
  await expect(reason.locator("p")).toContainText(/\p{Script=Han}/u);
  expect(requested.filter((url) => url.includes("chinese"))).toHaveLength(1);

  await page.reload();
  await expect(page.getByRole("tab", { name: "语法树" })).toBeVisible();
  await playground.button("Switch to English").click();
  await expect(page.getByRole("tab", { name: "Syntax tree" })).toBeVisible();
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("a lesson opens in Chinese, and its answer outlasts a switch", async ({ playground, page }) => {
    await playground.button("浏览课程").click();
    await page.getByRole("link", { name: "从 HiveQL 到 MapReduce" }).click();
    await playground.button("开始").click();
    await expect(playground.button("检查答案")).toBeEnabled();
    await playground.write("SELECT fruit, count(*) FROM sales GROUP BY fruit HAVING count(*) > 1");
    await playground.button("Switch to English").click();
    await expect(page.getByRole("heading", { name: "From HiveQL to MapReduce" })).toBeVisible();
    await playground.button("Check answer").click();
    await expect(page.getByText("That is right.")).toBeVisible();
  });
});
