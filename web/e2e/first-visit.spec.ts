import { expect } from "@playwright/test";
import { test } from "./playground.ts";

test("opens on a finished query, and asks no other host", async ({ playground, page, site, requested }) => {
  await expect(page.getByRole("columnheader")).toContainText(["country", "orders", "revenue"]);
  await expect(playground.cells.first()).toHaveText(/\w/);
  await expect(playground.operators.filter({ hasText: "Scan" })).toHaveCount(2);
  await expect(page.getByRole("slider", { name: "Rewrite" })).toHaveValue("0");
  expect(requested.length).toBeGreaterThan(3);
  expect(requested.filter((url) => !url.startsWith(site.url) && !url.startsWith("blob:"))).toEqual([]);
});

test("plays, steps and scrubs through the rewrites", async ({ playground, page }) => {
  const slider = page.getByRole("slider", { name: "Rewrite" });
  await playground.button("Next step").click();
  await expect(page.getByText(/^Step 1 of/)).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(slider).toHaveValue("2");
  await playground.button("Previous step").click();
  await expect(slider).toHaveValue("1");
  await playground.button("Play").click();
  await expect(slider).toHaveValue("3");
  await slider.press("End");
  await expect(playground.button("Next step")).toBeDisabled();
  await expect(playground.operators.filter({ hasText: "Map join" })).toHaveCount(1);
});

test("shows an operator's SQL, rows and code, and every view of the plan", async ({ playground, page }) => {
  await page.locator(".nodes [tabindex='0']").focus();
  await page.keyboard.press("Shift+Tab");
  await expect(page.locator(".nodes")).not.toBeFocused();
  const view = page.getByRole("tabpanel");
  const open = (name: string) => page.getByRole("tab", { name }).click();
  await open("Run");
  await expect(view).toContainText("Worker 1");
  await playground.operators.filter({ hasText: "quantity > 2" }).click();
  await expect(page.getByRole("complementary", { name: "Operator details" })).toContainText(
    /Actual rows \d.*Generated code/s,
  );
  await expect(page.locator(".sql-highlight").first()).toBeVisible();
  await open("Stages");
  await expect(view).toContainText("BROADCAST_EDGE");
  await page.getByRole("combobox", { name: "Engine" }).selectOption("mr");
  await expect(view).toContainText("Map Reduce");
  await open("Query blocks");
  await expect(view).toContainText("c.country");
  await open("Syntax tree");
  await expect(view).toContainText("inner join");
});

test("keeps the text across a reload, and does not run it", async ({ playground, page }) => {
  await playground.write("DROP TABLE orders");
  await playground.saved();
  await page.reload();
  await expect(playground.editor).toHaveText("DROP TABLE orders");
  await expect(page.locator("summary", { hasText: "orders" })).toBeVisible();
});
