// The library is bundled because Node takes longer to load its hundreds of modules than to run a small query.
import { build } from "rolldown";

const bundle = (platform, folder, entries) => ({
  cwd: import.meta.dirname,
  platform,
  input: Object.fromEntries(entries.map((entry) => [entry, `./${entry}.ts`])),
  external: /^[^./]/,
  // A chunk that starts a worker finds it by a relative URL, so chunks stand beside the entry points.
  output: { dir: "dist", chunkFileNames: `${folder}[name]-chunk.js` },
});

await build([
  bundle("node", "node/", ["node/index", "node/cli", "node/worker", "node/host", "session"]),
  bundle("neutral", "", ["index", "browser-worker", "udf/index"]),
]);
