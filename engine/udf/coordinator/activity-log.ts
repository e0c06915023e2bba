import type { FunctionCounters } from "../../plan/run-report.ts";
import { MAX_LOG_LINES } from "../protocol.ts";
import { readActivity } from "./replies.ts";

function tally(names: readonly string[]): Record<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return Object.fromEntries(counts);
}

/** Adds up what users' code did in the workers during one statement. */
export class ActivityLog {
  #lines: string[] = [];
  readonly #instances: string[][] = [];
  readonly #loads: string[][] = [];

  readonly add = (reply: unknown): void => {
    const { logs, instances, loads } = readActivity(reply);
    this.#lines = this.#lines.concat(logs).slice(0, MAX_LOG_LINES + 1);
    this.#instances.push(instances);
    this.#loads.push(loads);
  };

  get lines(): string[] {
    if (this.#lines.length <= MAX_LOG_LINES) return this.#lines;
    return this.#lines.with(MAX_LOG_LINES, `Only the first ${MAX_LOG_LINES} lines are kept.`);
  }

  get counters(): FunctionCounters {
    return { instances: tally(this.#instances.flat()), resourceLoads: tally(this.#loads.flat()) };
  }
}
