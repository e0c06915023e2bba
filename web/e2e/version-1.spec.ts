import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { Playground, test } from "./playground.ts";

// What version 1 stored, laid out here without the product's code. No later release may need this file changed.
const FILE = readFileSync("engine/testdata/saved/version-1.glasshive");
const LESSON =
  "#lesson-text=H4sIAAAAAAACA1NWeDGn6cWcOVxcCQkJxYU5CsWpJaUFXM5Bro4hrgohjk4-rgolCo7BCsGuPq7OIQomRiBOnjVIOUwPF1QuT8EtyN9XoQQiCQADhEAGWgAAAA";

function storesOf(file: Buffer) {
  const bytes = gunzipSync(file).subarray("glasshive 1\n".length);
  let at = 4 + bytes.readUInt32LE();
  const { entries, parts } = JSON.parse(bytes.toString("utf8", 4, at));
  return {
    entries: entries.map(({ key, ...entry }: { key: string }) => [key, entry]),
    parts: parts.map((part: { id: string; bytes: number }) => [part.id, [...bytes.subarray(at, (at += part.bytes))]]),
  };
}

test("version 1's browser store, link and lesson link still open", async ({ page, site }) => {
  const playground = new Playground(page);
  const expectWork = async () => {
    await playground.run("SELECT s, twice(21) FROM kinds WHERE b");
    await expect(playground.cells).toHaveText(["蜂巢", "42"]);
  };
  await page.goto(`${site.url}#share=${FILE.toString("base64url")}`);
  await expectWork();

  await page.evaluate(
    ({ entries, parts }) =>
      new Promise((resolve) => {
        const opening = indexedDB.open("glasshive", 1);
        opening.onupgradeneeded = () => {
          const stores = ["entries", "parts"].map((name) => opening.result.createObjectStore(name));
          for (const [key, entry] of entries) stores[0].put(entry, key);
          for (const [id, bytes] of parts) stores[1].put(Uint8Array.from(bytes), id);
        };
        opening.onsuccess = () => resolve(opening.result.close());
      }),
    storesOf(FILE),
  );
  await page.goto(site.url);
  await expectWork();

  await playground.saved();
  await page.goto(site.url + LESSON);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("蜂蜜");
});
