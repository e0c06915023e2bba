import { proxy } from "comlink";
import { sum } from "d3";
import {
  type Insight,
  type Inspection,
  QueryError,
  type Result,
  type RunEvent,
  type TaskAttempt,
  explainStages,
} from "../../engine/index.ts";
import { countJobs, expectedRows } from "../common/index.ts";
import type { LiveRun, Measures, PlanApi, Repeat } from "../protocol/plans.ts";
import { rowDifference } from "./row-difference.ts";

/** A run that ends sooner than this is never shown live: drawing it would take the cores that it needs. */
const LIVE_AFTER_MS = 250;
const LIVE_INTERVAL_MS = 100;
const MOST_COMPARED_CELLS = 5_000_000;

function tellOfLiveRuns(insight: Insight, onLive: (run: LiveRun | undefined) => void): void {
  const attempts = new Map<string, TaskAttempt>();
  let timer: ReturnType<typeof setInterval> | undefined;
  let isShown = false;
  insight.watch((event: RunEvent) => {
    if (event.kind === "task") {
      const { attempt } = event;
      attempts.set(`${attempt.vertex} ${attempt.index} ${attempt.attempts}`, attempt);
    } else if (event.kind === "began") {
      const began = performance.now();
      timer = setInterval(() => {
        if (performance.now() - began < LIVE_AFTER_MS) return;
        isShown = true;
        onLive({ attempts: [...attempts.values()], now: performance.now() - began });
      }, LIVE_INTERVAL_MS);
    } else {
      clearInterval(timer);
      attempts.clear();
      if (isShown) onLive(undefined);
      isShown = false;
    }
  });
}

function measuresOf({ run, staged }: Inspection): Measures {
  const { tasks, rows, shuffledBytes } = run!;
  return {
    jobs: countJobs(staged),
    tasks: tasks.length,
    rows: sum(Object.values(rows)),
    bytes: sum(Object.values(shuffledBytes)),
  };
}

export function servePlans(insight: Insight, onLive: (run: LiveRun | undefined) => void): PlanApi {
  tellOfLiveRuns(insight, onLive);
  const pending = new Map<number, AbortController>();
  const under = <T>(ticket: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> => {
    const controller = new AbortController();
    pending.set(ticket, controller);
    return work(controller.signal).finally(() => pending.delete(ticket));
  };
  return {
    insight: proxy(insight),
    withdraw: (ticket) => pending.get(ticket)?.abort(),
    withdrawAll: (reason) => pending.forEach((controller) => controller.abort(new QueryError(reason))),
    inspect: (ticket, { sql, ...options }, runs = false) =>
      under(ticket, (signal) => insight.inspect(sql, { ...options, runs, signal })),
    findings: (ticket, { sql, ...options }) =>
      under(ticket, async (signal) => (await insight.inspect(sql, { ...options, findings: true, signal })).findings!),
    planScript: (ticket, script) => under(ticket, (signal) => insight.planScript(script, { signal })),
    async planNear(ticket, script, offset) {
      const telling = (await this.planScript(ticket, script)).filter(({ inspection, error }) => inspection ?? error);
      return telling.find(({ span }) => span.end >= offset) ?? telling.at(-1);
    },
    async measure(ticket, repeat, step, budget) {
      const inspectAt = (last: number, runs: boolean): Promise<Inspection> => {
        const settings = { ...repeat.settings, "glasshive.optimize.last.step": String(last) };
        return this.inspect(ticket, { ...repeat, settings }, runs);
      };
      for (const last of [step - 1, step]) {
        const expected = expectedRows((await inspectAt(last, false)).staged);
        if (expected > budget) return { expectedRows: expected };
      }
      return { before: measuresOf(await inspectAt(step - 1, true)), after: measuresOf(await inspectAt(step, true)) };
    },
    readExplain: async (text) => (await import("./pasted.ts")).readExplain(text),
    readPasted: async (text, table) => (await import("./pasted.ts")).readPasted(text, table),
    asExplained(staged) {
      return this.readExplain(explainStages(staged, { isExtended: true }).join("\n"));
    },
    fileSizes: (ticket, table, files) => under(ticket, (signal) => insight.fileSizes(table, files, { signal })),
    fileLayout: (ticket, table, file) => under(ticket, (signal) => insight.fileLayout(table, file, { signal })),
    compareRows: (ticket, first, second) =>
      under(ticket, async (signal) => {
        const run = ({ sql, ...options }: Repeat): Promise<Result> => insight.rehearse(sql, { ...options, signal });
        const results = [await run(first), await run(second)] as const;
        const isTooLarge = results.some(({ rowCount, columns }) => rowCount * columns.length > MOST_COMPARED_CELLS);
        return isTooLarge ? undefined : rowDifference(...results);
      }),
  };
}
