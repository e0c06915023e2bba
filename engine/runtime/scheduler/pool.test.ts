import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Pool } from "./pool.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Gives the slots in which some jobs of this length ran. */
async function slotsOf(pool: Pool, jobs: number, milliseconds: number, needsPython: boolean, slot?: number) {
  const slots: number[] = [];
  const run = (_, at) => (slots.push(at), new Promise<void>((resolve) => setTimeout(resolve, milliseconds)));
  for (let i = 0; i < jobs; i++) pool.submit({ slot, needsPython, run });
  await vi.runAllTimersAsync();
  return slots;
}

const newPool = () => new Pool({ spawnWorker: () => new Promise(() => {}) } as never, 2);

test("short jobs of Python go to the worker that has started it, and long ones to all", async () => {
  const pool = newPool();
  await slotsOf(pool, 1, 10, true, 1);
  expect(await slotsOf(pool, 3, 10, true)).toEqual([1, 1, 1]);
  expect(await slotsOf(pool, 2, 10, false)).toEqual([0, 1]);
  expect(await slotsOf(pool, 2, 5000, true)).toEqual([1, 0]);
  expect(await slotsOf(pool, 2, 10, true)).toEqual([0, 1]);
});

test("the first jobs of Python start it in every worker at once", async () => {
  expect(await slotsOf(newPool(), 2, 10, true)).toEqual([0, 1]);
});
