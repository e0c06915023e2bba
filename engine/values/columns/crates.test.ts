import { beforeEach, expect, test } from "vitest";
import { outOfArena } from "./arena.ts";
import { dropSpareCrates, newCrate, recycle } from "./crates.ts";

beforeEach(dropSpareCrates);

test("arrays of any length lie apart in a crate, and outlive the task", () => {
  const crate = newCrate();
  const arrays = [0, 1, 2048, 3, 70_000, 5, 600_000, 2].map((length, i) => crate.intRoom(length).fill(i));
  expect(arrays.map((array, i) => array.every((item) => item === i))).not.toContain(false);
  expect(outOfArena(arrays).every((array, i) => array === arrays[i])).toBe(true);
});

test("a thread packs into a buffer that it was given back, and passes on more than it has used", () => {
  const { buffer } = newCrate().intRoom(5000).fill(7);
  const surplus = new ArrayBuffer(buffer.byteLength);
  expect(recycle([buffer, surplus, new ArrayBuffer(10_000)]).map((each) => each === surplus)).toEqual([true]);
  const zeros = newCrate().ints(5000);
  expect([zeros.buffer === buffer, zeros.includes(7)]).toEqual([true, false]);
});
