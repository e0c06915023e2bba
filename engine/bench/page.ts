import { AsyncDuckDB, VoidLogger } from "@duckdb/duckdb-wasm";
import workerUrl from "@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js?url";
import wasmUrl from "@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url";
import { createSession } from "../index.ts";
import { type Options, runBench } from "./measure.ts";
import { Peer } from "./peer.ts";

/** `eh` is the build that DuckDB-Wasm chooses by default in a current browser. */
async function openPeer(): Promise<Peer> {
  const database = new AsyncDuckDB(new VoidLogger(), new Worker(workerUrl));
  await database.instantiate(new URL(wasmUrl, location.href).href);
  return new Peer(database, await database.connect());
}

Object.assign(globalThis, {
  runBench: (options: Options): Promise<boolean> => runBench(options, { createSession, openPeer }, console.log),
});
