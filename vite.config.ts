import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { offline } from "./web/build/offline.ts";
import { taskWorkerSource } from "./web/build/task-worker-source.ts";

// The page takes a few printers from the engine's entry point, and should not load the rest with them.
const treeshake = { moduleSideEffects: (id: string): boolean => !id.startsWith(`${import.meta.dirname}/engine/`) };

export default defineConfig({
  base: "./",
  plugins: [react(), taskWorkerSource(), offline()],
  worker: { format: "es" },
  server: { warmup: { clientFiles: ["web/main.tsx", "web/runtime/coordinator-entry.ts"] } },
  optimizeDeps: { entries: ["index.html"] },
  build: { chunkSizeWarningLimit: 5000, reportCompressedSize: false, rolldownOptions: { treeshake } },
});
