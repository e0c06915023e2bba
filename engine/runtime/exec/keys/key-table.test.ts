import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../../session/samples/random.ts";
import { HEAP } from "../../../values/columns/arena.ts";
import { columnOf } from "../../../values/columns/build.ts";
import { forStorage } from "../../../values/columns/storage.ts";
import { BIGINT, STRING } from "../../../values/types/hive-type.ts";
import { LoopGenerator } from "../../codegen/generator.ts";
import { KeyTable } from "./key-table.ts";

const TYPES = [BIGINT, STRING, BIGINT];
const generator = new LoopGenerator({ context: {}, warn() {} });

// From batch to batch the ranges move, widen and gain NULLs, so that grids are stretched, and given up for hashing.
const shape = fc.record({
  base: fc.constantFrom(0, -40, 900, 2 ** 31 - 30, -(2 ** 31), 2 ** 40, 2n ** 62n),
  spread: fc.constantFrom(1, 3, 25, 100_000),
  nulls: fc.constantFrom(0, 0, 0.2),
});
const batch = fc.record({
  rows: fc.constantFrom(1, 40, 1500, 4200),
  shapes: fc.tuple(shape, shape, shape),
  isStored: fc.boolean(),
});

function make(random, { rows, shapes, isStored }) {
  const values = shapes.map(({ base, spread, nulls }, i) =>
    Array.from({ length: rows }, () => {
      const step = random.between(0, spread - 1);
      const value = typeof base === "bigint" ? base + BigInt(step) : base + step;
      return random.chance(nulls) ? null : TYPES[i] === STRING ? String(value) : value;
    }),
  );
  const columns = values.map((each, i) => columnOf(TYPES[i], each));
  return { values, columns: isStored ? columns.map((column, i) => forStorage(TYPES[i], column)) : columns };
}

test.each([1, 2, 3])("with %i keys, slots are those that a Map gives", (width) => {
  const property = fc.property(fc.array(batch, { minLength: 2, maxLength: 5 }), (batches) => {
    const [random, table, known] = [new Random(1), new KeyTable(TYPES.slice(0, width), HEAP), new Map()];
    for (const each of batches) {
      const { values, columns } = make(random, each);
      const keys = values[0].map((_, row) =>
        values
          .slice(0, width)
          .map((column) => String(column[row]))
          .join(),
      );
      const given = [generator, columns.slice(0, width), each.rows];
      if (each === batches.at(-1)) {
        const rows = [...keys.keys()].filter((row) => known.has(keys[row]));
        // What the first search learns changes how the second goes about it.
        for (const hits of [table.find(...given), table.find(...given)]) {
          expect(hits.rows.join()).toBe(rows.join());
          expect(hits.slotsAt(null).join()).toBe(rows.map((row) => known.get(keys[row])).join());
        }
        break;
      }
      const newRows = [...keys.keys()].filter((row) => !known.has(keys[row]) && known.set(keys[row], known.size));
      const assigned = table.assign(...given);
      expect(assigned.slots.join()).toBe(keys.map((key) => known.get(key)).join());
      expect(assigned.newRows.join()).toBe(newRows.join());
    }
  });
  fc.assert(property, { seed: 5, numRuns: 120 });
});
