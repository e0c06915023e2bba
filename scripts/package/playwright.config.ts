import { defineConfig } from "@playwright/test";
import site from "../../playwright.config.ts";

export default defineConfig(site, {
  testDir: ".",
  testMatch: "package.spec.ts",
  outputDir: "../../test-results",
  workers: 1,
  timeout: 600_000,
});
