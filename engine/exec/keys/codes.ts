import { positionIn } from "../../codegen/column-reader.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import type { Loop } from "../../codegen/loop.ts";
import type { Column } from "../../columns/column.ts";
import { isDictionary } from "../../columns/take.ts";

export interface Assignment {
  /** Each row's slot. */
  readonly slots: Int32Array;
  /** The rows whose keys were new, in the order of their slots. */
  readonly newRows: Int32Array;
}

/** A column whose rows can each be read as a small number, which is the same only for equal values. */
interface Coded {
  readonly codes: number;
  write(loop: Loop): string;
}

function coded(column: Column): Coded {
  const { vector } = column;
  const entries = isDictionary(column) ? vector.length : Infinity;
  if (vector.kind === "number" && vector.bounds && !vector.nulls) {
    const { min, max } = vector.bounds;
    const write = (loop: Loop): string =>
      `${loop.bind(vector.values, "values")}[${positionIn(loop, column, "row")}] - ${loop.bind(min, "min")}`;
    if (max - min < entries) return { codes: max - min + 1, write };
  }
  return { codes: entries, write: (loop) => positionIn(loop, column, "row") };
}

/**
 * Groups one batch's rows by looking their codes up in a plain array, if the keys have few enough possible codes.
 * Only the first row of each such group then needs hashing.
 */
export function groupByCodes(
  generator: LoopGenerator,
  columns: readonly Column[],
  rows: number,
): Assignment | undefined {
  const keys = columns.map(coded);
  const combinations = keys.reduce((product, key) => product * key.codes, 1);
  if (combinations > rows) return undefined;
  const [slots, newRows] = [new Int32Array(rows), new Int32Array(combinations)];
  const loop = generator.newLoop();
  const code = keys.reduce(
    (sum, key) => `Math.imul(${sum}, ${loop.bind(key.codes, "codes")}) + (${key.write(loop)})`,
    "0",
  );
  const known = loop.bind(new Int32Array(combinations).fill(-1), "known");
  loop.line(`const code = (${code}) | 0;`);
  loop.line(`let slot = ${known}[code];`);
  loop.line(`if (slot < 0) { slot = ${known}[code] = count; ${loop.bind(newRows, "newRows")}[count++] = row; }`);
  loop.line(`${loop.bind(slots, "slots")}[row] = slot;`);
  return { slots, newRows: newRows.subarray(0, loop.run(rows)) };
}
