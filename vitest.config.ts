import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  test:
    mode === "cluster"
      ? { include: ["engine/testing/cluster/real-server.ts"], testTimeout: 180_000, hookTimeout: 180_000 }
      : { include: ["{engine,web}/**/*.test.ts"], testTimeout: 60_000, isolate: false },
}));
