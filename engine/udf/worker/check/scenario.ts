/**
 * One way to deal rows out to tasks: PARTIAL2 tasks, each fed by some splits, each of some rows. A row is its place in
 * the input, so sorting them gives the order for the one pass that the tasks must agree with.
 */
export type Scenario = readonly (readonly (readonly number[])[])[];

export function rowsIn(scenario: Scenario): number[] {
  return scenario.flat(2).sort((a, b) => a - b);
}

/** A whole number from 0 up to, but not including, `limit`. */
export type Draw = (limit: number) => number;

/** The same draws every time, so that a check can be repeated. */
export function seededDraw(): Draw {
  let state = 1;
  return (limit) => (state = (state * 48271) % 0x7fffffff) % limit;
}

export function shuffled<Item>(items: readonly Item[], draw: Draw): Item[] {
  const keyed = items.map((item) => ({ item, key: draw(1 << 30) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/** Up to five runs, in order and none of them empty. */
export function cut<Item>(items: readonly Item[], draw: Draw): Item[][] {
  if (items.length === 0) return [];
  const cuts = Array.from({ length: 1 + draw(4) }, () => draw(items.length));
  const edges = [...new Set([0, ...cuts, items.length])].sort((a, b) => a - b);
  return edges.slice(1).map((end, i) => items.slice(edges[i], end));
}

function* smaller(scenario: Scenario): Generator<Scenario> {
  const rows = rowsIn(scenario);
  for (let size = Math.ceil(rows.length / 2); size > 0; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let start = 0; start < rows.length; start += size) {
      const dropped = new Set(rows.slice(start, start + size));
      const kept = (split: readonly number[]): number[] => split.filter((row) => !dropped.has(row));
      // A split that loses all its rows goes too, so that empty splits are blamed only by the law about them.
      const thin = (splits: Scenario[number]): number[][] =>
        splits.filter((split) => split.length === 0 || kept(split).length > 0).map(kept);
      yield scenario.map(thin).filter((splits) => splits.length > 0);
    }
  }
  for (const [at, splits] of scenario.entries()) {
    if (at > 0) yield scenario.toSpliced(at - 1, 2, [...scenario[at - 1], ...splits]);
    for (let i = 1; i < splits.length; i++)
      yield scenario.with(at, splits.toSpliced(i - 1, 2, [...splits[i - 1], ...splits[i]]));
  }
}

const MAX_SHRINK_ROWS = 2_000_000;

/** Drops rows and joins tasks for as long as the scenario still fails. */
export function shrink(scenario: Scenario, fails: (scenario: Scenario) => boolean): Scenario {
  let [best, budget] = [scenario, MAX_SHRINK_ROWS];
  for (let improved = true; improved;) {
    improved = false;
    for (const candidate of smaller(best)) {
      if ((budget -= candidate.flat(2).length + 1) < 0) return best;
      if (!fails(candidate)) continue;
      [best, improved] = [candidate, true];
      break;
    }
  }
  return best;
}
