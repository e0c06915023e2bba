import fc from "fast-check";
import { expect, test } from "vitest";
import { Histogram } from "./histogram.ts";

const sum = (values) => values.reduce((total, value) => total + value, 0);

function histogramOf(limit, values) {
  const histogram = new Histogram(limit);
  for (const value of values) histogram.add(value);
  return histogram;
}

test("joins the closest bins, as Hive does", () => {
  expect(histogramOf(3, [1, 2, 3, 4, 5, 6, 7, 8]).bins()).toEqual([
    [2, 4.5, 7],
    [3, 2, 3],
  ]);
});

test("keeps its order, its limit, the count and the mean through adding and merging", () => {
  const values = fc.array(fc.integer({ min: -5000, max: 5000 }), { maxLength: 3000, size: "max" });
  const property = fc.property(fc.constantFrom(1, 20, 300, Infinity), values, values, (limit, first, second) => {
    const histogram = histogramOf(limit, first);
    histogram.merge(...histogramOf(limit, second).bins());
    const [centres, heights] = histogram.bins();
    expect(centres).toEqual(centres.toSorted((a, b) => a - b));
    expect(centres.length).toBeLessThanOrEqual(limit);
    expect(sum(heights)).toBe(first.length + second.length);
    expect(sum(centres.map((centre, bin) => centre * heights[bin]))).toBeCloseTo(sum(first) + sum(second), 3);
  });
  fc.assert(property, { seed: 3, numRuns: 20 });
});

test("NaN and infinities do not stop it from trimming", () => {
  const values = Array.from({ length: 3000 }, (_, i) => [NaN, Infinity, -Infinity, i][i % 4]);
  for (const limit of [5, 300]) expect(sum(histogramOf(limit, values).bins()[1])).toBe(values.length);
});
