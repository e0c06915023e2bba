#!/usr/bin/env node
import { startSpareWorker } from "./host.ts";

// Loading the engine takes longer than a small query does, so a worker loads its part meanwhile.
startSpareWorker();
await import("./command/main.ts");
