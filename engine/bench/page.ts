import { AsyncDuckDB, VoidLogger } from "@duckdb/duckdb-wasm";
import type * as Blocking from "@duckdb/duckdb-wasm/blocking";
import workerUrl from "@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js?url";
import wasmUrl from "@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url";
import { createSession } from "../index.ts";
import { type Options, runBench } from "./measure.ts";
import { Peer } from "./peer.ts";

type BlockingBuild = typeof Blocking & { readonly BROWSER_RUNTIME: Blocking.DuckDBRuntime };

async function openBlockingPeer(): Promise<Peer> {
  // @ts-expect-error The package ships this build, but leaves it out of its exports.
  const duckdb: BlockingBuild = await import("../../node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs");
  const bundle = { mainModule: new URL(wasmUrl, location.href).href, mainWorker: workerUrl };
  const database = await duckdb.createDuckDB({ mvp: bundle, eh: bundle }, new VoidLogger(), duckdb.BROWSER_RUNTIME);
  await database.instantiate();
  return new Peer(database, database.connect());
}

/** `eh` is the build that DuckDB-Wasm chooses by default in a current browser. */
async function openPeer(isBlocking: boolean): Promise<Peer> {
  if (isBlocking) return openBlockingPeer();
  const database = new AsyncDuckDB(new VoidLogger(), new Worker(workerUrl));
  await database.instantiate(new URL(wasmUrl, location.href).href);
  return new Peer(database, await database.connect());
}

Object.assign(globalThis, {
  runBench: (options: Options): Promise<boolean> => runBench(options, { createSession, openPeer }, console.log),
});
