import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["{engine,web}/**/*.test.ts"], testTimeout: 60_000, isolate: false },
});
