// The library is bundled because Node takes longer to load its hundreds of modules than to run a small query.
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "rolldown";

const at = (path) => new URL(path, import.meta.url);

/** The small packages that every start needs. Node's bundle holds what it uses of them; the rest load on use. */
const INLINED = [
  "@noble/ciphers",
  "@noble/hashes",
  "comlink",
  "fastest-levenshtein",
  "lossless-json",
  "rbush",
  "valibot",
];

const bundle = (platform, folder, entries, inlined = []) => ({
  cwd: import.meta.dirname,
  platform,
  input: Object.fromEntries(entries.map((entry) => [entry, `./${entry}.ts`])),
  external: (id, _, isResolved) => !isResolved && /^[^./]/.test(id) && !inlined.some((name) => id.startsWith(name)),
  resolve: { mainFields: ["module", "main"] },
  // A chunk that starts a worker finds it by a relative URL, so chunks stand beside the entry points.
  output: { dir: "dist", chunkFileNames: `${folder}[name]-chunk.js` },
});

async function licenceOf(name) {
  const folder = `../node_modules/${name}/`;
  const file = (await readdir(at(folder))).find((each) => /^licen[cs]e/i.test(each));
  return `${name}\n\n${await readFile(at(folder + file), "utf8")}`;
}

await rm(at("dist"), { recursive: true, force: true });
await build([
  bundle("node", "node/", ["node/index", "node/cli", "node/worker", "node/host", "session"], INLINED),
  bundle("neutral", "", ["index", "browser-worker", "udf/index"]),
]);
await writeFile(at("dist/node/LICENSES.txt"), (await Promise.all(INLINED.map(licenceOf))).join("\n\n"));
