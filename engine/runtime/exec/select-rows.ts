import { conjunctsOf, type Expr } from "../../plan/expression.ts";
import type { Batch } from "../../values/columns/batch.ts";
import type { NumberVector } from "../../values/columns/column.ts";
import { positionIn } from "../codegen/column-reader.ts";
import type { LoopGenerator } from "../codegen/generator.ts";
import { type ColumnTest, columnTestOf, verdictOnAll } from "./skipping.ts";

/** All ranges over one kind of array share a loop, whichever comparisons they were written with. */
function selectInRange(
  generator: LoopGenerator,
  { id, min, max }: ColumnTest,
  batch: Batch,
  among: Int32Array | null,
  room: Int32Array,
): Int32Array {
  const column = batch.column(id);
  const { values, nulls } = column.vector as NumberVector;
  const loop = generator.newLoop();
  const candidate = loop.candidate(among);
  const at = positionIn(loop, column, candidate);
  const tests: string[] = [];
  if (min > -Infinity || max < Infinity) {
    const value = loop.define(`${loop.bind(values, "values")}[${at}]`);
    const isInt = !(values instanceof Float64Array);
    if (isInt && (min >= 2 ** 31 || max < -(2 ** 31))) return room.subarray(0, 0);
    // In an array of their own kind, the ends are of one type for V8, whatever their size.
    const ends = isInt
      ? Int32Array.of(Math.max(min, -(2 ** 31)), Math.min(max, 2 ** 31 - 1))
      : Float64Array.of(min, max);
    const [least, most] = [0, 1].map((end) => loop.before(`${loop.bind(ends, "ends")}[${end}]`, "end"));
    tests.push(`+(${value} >= ${least})`, `+(${value} <= ${most})`);
  }
  // A NULL is held as a zero.
  if (nulls && min <= 0 && max >= 0) tests.push(`(${loop.bind(nulls, "nulls")}[${at}] ^ 1)`);
  return loop.runSelecting(candidate, tests, room, among?.length ?? batch.rows);
}

function rangeOf(predicate: Expr, batch: Batch): ColumnTest | undefined {
  const test = columnTestOf(predicate);
  return test && !test.list && batch.vector(test.id).kind === "number" ? test : undefined;
}

/** The rows for which a condition is true, or null for all rows. Each term sees only what the last let through. */
export function passingRows(generator: LoopGenerator, condition: Expr, batch: Batch): Int32Array | null {
  const terms: Expr[] = [];
  for (const term of conjunctsOf(condition)) {
    const verdict = verdictOnAll(term, (id) => batch.vector(id));
    if (verdict === false) return new Int32Array(0);
    if (verdict === undefined) terms.push(term);
  }
  if (terms.length === 0) return null;
  const room = generator.arena.intRoom(batch.rows);
  let rows: Int32Array | null = null;
  for (let next = 0; next < terms.length && rows?.length !== 0;) {
    const term = terms[next++];
    let test = rangeOf(term, batch);
    for (; test && next < terms.length; next++) {
      const other = rangeOf(terms[next], batch);
      if (other?.id !== test.id) break;
      test = { id: test.id, min: Math.max(test.min, other.min), max: Math.min(test.max, other.max) };
    }
    rows = test ? selectInRange(generator, test, batch, rows, room) : generator.select(term, batch, rows, room);
  }
  return rows;
}
