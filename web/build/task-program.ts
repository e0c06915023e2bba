import { hash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { type Plugin, type Rolldown, type ViteDevServer, build } from "vite";
import { leanPyodide } from "../../scripts/lean-pyodide.mjs";

const MODULE = "virtual:task-program";
const RESOLVED = `\0${MODULE}`;
const ENTRIES = {
  task: fileURLToPath(new URL("../task/index.ts", import.meta.url)),
  parts: fileURLToPath(new URL("../task/parts.ts", import.meta.url)),
};

const ENGINE = fileURLToPath(new URL("../../engine/", import.meta.url));

/** The page and the workers each take a part of the engine's entry point, and should not load the rest with it. */
export const ENGINE_TREESHAKE = { moduleSideEffects: (id: string): boolean => !id.startsWith(ENGINE) };

/** The page and a task never start the library's own workers, and bundling those takes longer than all the rest. */
export const LIBRARY_HOST = /worker\/browser-host\.ts$/;

/** Only the coordinator fetches Pyodide's files, of which a task's program would otherwise hold a copy. */
const PYTHON_DOWNLOAD = /python\/download\.ts$/;

/** In the site, only task workers run Python. */
export const PYTHON_LOADER = /python\/loader\.ts$/;

async function bundle(): Promise<Rolldown.OutputChunk[]> {
  const built = await build({
    configFile: false,
    logLevel: "error",
    plugins: [leanPyodide],
    build: {
      write: false,
      lib: { entry: ENTRIES, formats: ["es"] },
      rolldownOptions: {
        external: [LIBRARY_HOST, PYTHON_DOWNLOAD],
        treeshake: ENGINE_TREESHAKE,
        preserveEntrySignatures: "allow-extension",
        // V8 builds a `const` into the loops that use it, and must fetch a `var` each time.
        output: { minify: true, topLevelVar: false, entryFileNames: "[name].part", chunkFileNames: "[name].part" },
      },
    },
  });
  const [result] = [built].flat();
  if (!("output" in result)) throw new Error("The task worker's build gave no output");
  return result.output.filter((file) => file.type === "chunk");
}

/** The same module, asking the page for what it would `import()`. */
function asPart({ code, imports }: Rolldown.OutputChunk): { text: string; imports: string[] } {
  const text = code.replaceAll(/\bimport\(["`]\.\/([\w.-]+\.part)["`]\)/g, 'importPart("$1")');
  if (text === code) return { text, imports };
  return { text: `import{importPart}from"./parts.part";${text}`, imports: [...imports, "parts.part"] };
}

/** A confined worker can fetch nothing, so the page gets each module of its program as text, in development too. */
export function taskProgram(): Plugin {
  const texts = new Map<string, string>();
  return {
    name: "task-program",
    resolveId: (id: string): string | undefined => (id.startsWith(MODULE) ? `\0${id}` : undefined),
    configureServer(server: ViteDevServer): void {
      server.httpServer?.once("listening", () => void server.warmupRequest(MODULE));
    },
    async load(id: string): Promise<string | undefined> {
      if (id !== RESOLVED) return texts.has(id) ? `export default ${JSON.stringify(texts.get(id))};` : undefined;
      const entries = (await bundle()).map((chunk) => {
        for (const file of chunk.moduleIds) if (!file.startsWith("\0")) this.addWatchFile(file);
        const { text, imports } = asPart(chunk);
        // The hash keeps the development server from giving an earlier build's text.
        const module = `${MODULE}/${hash("sha1", text)}/task-${chunk.name}`;
        texts.set(`\0${module}`, text);
        return `["${chunk.fileName}", { imports: ${JSON.stringify(imports)}, load: () => import("${module}") }]`;
      });
      return `export const ENTRY = "task.part"; export const PARTS = new Map([${entries.join(", ")}]);`;
    },
  };
}
