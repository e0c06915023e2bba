import { type Page, expect } from "@playwright/test";
import { Playground, test } from "./playground.ts";

const KEPT = "CREATE TABLE kept AS SELECT 'honey' AS word; SELECT * FROM kept";
const LARGE = "CREATE TABLE large AS SELECT rand() AS x FROM orders, customers; SELECT 'made'";

const tableIn = ({ page }: Playground, name: string) => page.locator("summary", { hasText: name });

async function another(page: Page, url: string): Promise<Playground> {
  const playground = new Playground(await page.context().newPage());
  await playground.page.goto(url);
  await playground.saved();
  return playground;
}

async function save(playground: Playground, sql: string, cell: string): Promise<void> {
  await playground.run(sql);
  await expect(playground.cells).toHaveText([cell]);
  await playground.saved();
}

test("everything survives a reload, and an export brings it back", async ({ playground, page }) => {
  await playground.pick("New tab", "Scalar function");
  await playground.pick("New tab", "New query");
  const setUp = "CREATE FUNCTION caps AS 'initials.initials'; SET hive.execution.engine=mr; DROP TABLE products;";
  await save(playground, setUp + KEPT, "honey");
  await playground.button("Close initials.sql").click();
  await playground.saved();
  await page.reload();
  await expect(page.getByRole("list", { name: "Open tabs" }).getByRole("listitem")).toHaveText([
    "query.sql",
    "initials.ts",
    "query2.sql",
  ]);
  await expect(page.getByRole("combobox", { name: "Engine" })).toHaveValue("mr");
  await expect(tableIn(playground, "products")).toBeHidden();
  await playground.pick("More", "History");
  await playground.page.getByRole("button", { name: "closed initials.sql" }).click();
  await expect(playground.editor).toContainText(/ADD\sFILE/);

  await playground.button("Saved").click();
  const downloading = page.waitForEvent("download");
  await playground.button("Export to a file").click();
  const file = await (await downloading).path();
  await save(playground, "DROP TABLE kept; DROP FUNCTION caps; SELECT 'gone'", "gone");
  await playground.button("Saved").click();
  await page.getByRole("dialog").locator("input[type=file]").setInputFiles(file);
  await playground.button("Replace my work").click();
  await expect(tableIn(playground, "kept")).toBeVisible();
  await save(playground, "SELECT caps(word) FROM kept", "H");
});

test("a tab killed in mid-write loses nothing that was saved", async ({ playground, page, site }) => {
  await save(playground, KEPT, "honey");
  const coordinator = page.workers().find((worker) => worker.url().includes("coordinator"))!;
  // The transaction stays open for ever once it has written a block.
  await coordinator.evaluate(`{
    const { put } = IDBObjectStore.prototype;
    globalThis.stalled = new Promise((resolve) => {
      IDBObjectStore.prototype.put = function (...values) {
        const stall = () => { resolve(); this.count().onsuccess = stall; };
        if (this.name === "parts") stall();
        return put.apply(this, values);
      };
    });
    undefined;
  }`);
  await playground.run("INSERT OVERWRITE TABLE kept SELECT 'wax'");
  await coordinator.evaluate("stalled");
  await expect(playground.button("Saving…")).toBeVisible();
  await page.close();
  await save(await another(page, site.url), "SELECT * FROM kept", "honey");
});

test("a full quota is shown, and costs neither saved tables nor text", async ({ page, site, context }) => {
  const devtools = await context.newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize: 2_000_000 });
  const playground = await another(page, site.url);
  await save(playground, KEPT, "honey");
  await playground.run(LARGE);
  await playground.button("Not saved").click();
  await expect(playground.page.getByRole("dialog")).toContainText(/no room.*Table large/);
  await playground.page.keyboard.press("Escape");
  await playground.run("SELECT 'typed later'");
  await expect(playground.cells).toHaveText(["typed later"]);

  const other = await another(page, site.url);
  await expect(other.editor).toContainText("later");
  await expect(tableIn(other, "kept")).toBeVisible();
  await expect(tableIn(other, "large")).toBeHidden();
  await save(playground, "DROP TABLE large; SELECT * FROM kept", "honey");
});

test("two windows keep each other's tables and text", async ({ playground, page, site }) => {
  const other = await another(page, site.url);
  await save(playground, KEPT, "honey");
  await save(other, "CREATE TABLE second AS SELECT 2; SELECT 'wax'", "wax");
  await other.run("CREATE TABLE kept AS SELECT 'rival' AS word");
  await other.button("Not saved").click();
  await expect(other.page.getByRole("dialog")).toContainText(/Another browser tab.*Table kept/);
  await other.button("Reload and take the other").click();
  await expect(other.editor).toContainText("rival");
  await other.page
    .getByRole("list", { name: "Open tabs" })
    .getByRole("button", { name: /^query/ })
    .first()
    .click();
  await expect(other.editor).toContainText("honey");
  await save(other, "SELECT word FROM kept, second", "honey");
});

test("leaves the data of a newer version alone", async ({ playground, page }) => {
  await save(playground, KEPT, "honey");
  const contents = () =>
    page.evaluate(
      () =>
        new Promise<string>((resolve) => {
          const opening = indexedDB.open("glasshive", 99);
          opening.onsuccess = () => {
            const reading = opening.result.transaction("entries").objectStore("entries").getAll();
            reading.onsuccess = () => resolve(JSON.stringify(reading.result));
          };
        }),
    );
  const before = await contents();
  expect(before).toContain("kept");
  await playground.run("DROP TABLE kept");
  await expect(playground.button("Not saved")).toBeVisible();
  page.on("dialog", (dialog) => void dialog.accept());
  await page.reload();
  await playground.button("Not saved").click();
  await expect(page.getByRole("dialog")).toContainText("A newer version");
  expect(await contents()).toBe(before);
});
