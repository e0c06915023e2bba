import { expect } from "@playwright/test";
import { test } from "./playground.ts";

const HUGE_JOIN = "FROM orders a CROSS JOIN orders b CROSS JOIN orders c";

test("an error is underlined, and its suggestion can be taken", async ({ playground, page }) => {
  await playground.write("SELECT count(contry) > 0 FROM customers");
  await expect(page.locator(".squiggly-error")).toBeVisible();
  await playground.button("Run").click();
  await expect(page.getByRole("alert").filter({ hasText: "Did you mean country?" })).toBeVisible();
  await playground.button("Change to country").click();
  await expect(page.locator(".squiggly-error")).toBeHidden();
  await playground.button("Run").click();
  await expect(playground.cells).toHaveText(["true"]);
});

test("each statement of a script keeps its status and rows", async ({ playground, page }) => {
  await playground.run("SELECT 11; SELECT 22; SELECT nope; SELECT 44;");
  const statements = page.getByRole("navigation", { name: "Statements" }).getByRole("button");
  await expect(statements).toContainText(["1 row", "1 row", "Failed", "Not run"]);
  await statements.nth(0).click();
  await expect(playground.cells).toHaveText(["11"]);
  await statements.nth(1).click();
  await expect(playground.cells).toHaveText(["22"]);

  await playground.run("SELECT assert_true(id < 9) FROM orders");
  await expect(page.getByRole("alert").filter({ hasText: "assertion failed" })).toBeVisible();
  await expect(playground.operators.filter({ hasText: "assert_true" }).first()).toBeVisible();
});

test("Cancel stops a query, and the next one works", async ({ playground, page }) => {
  await playground.run(`SELECT sum(a.quantity * b.quantity + c.quantity) ${HUGE_JOIN}`);
  await expect(page.locator(".activity")).toContainText("Map 3");
  await playground.button("Cancel").click();
  await expect(page.getByRole("region", { name: "Results" })).toContainText("Cancelled");
  await expect(playground.operators.filter({ hasText: "Scan" })).toHaveCount(3);
  await playground.run("SELECT count(*) FROM products WHERE id <= 3");
  await expect(playground.cells).toHaveText(["3"]);
});

test("a runaway cross join fails by name, and the tab survives", async ({ playground, page }) => {
  await playground.run(`SELECT * ${HUGE_JOIN}`);
  await expect(page.locator(".message.error")).toContainText(/JOIN_\d+/, { timeout: 100_000 });
  await playground.run("SELECT count(*) FROM products WHERE id <= 3");
  await expect(playground.cells).toHaveText(["3"]);
});
