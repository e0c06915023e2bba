import { BOOLEAN, DATE, type HiveType, TIMESTAMP } from "../../types/hive-type.ts";
import type { Cells } from "../cells/cells.ts";
import { scanOf } from "../cells/scan.ts";
import { type DateOrder, plainDate } from "./date-spellings.ts";
import { type DecimalMark, plainNumber } from "./number-spellings.ts";
import { arePrintedDoubles, emptyShape, measure, numberType } from "./number-type.ts";

/** One convention for writing values. */
export interface Reading {
  /** Completes "Column x was read ...". */
  readonly manner: string;
  /** A quick test that the cells are already spelt as Hive spells them. */
  isPlain(cells: Cells): boolean;
  /** The text as Hive spells it, or undefined if it does not follow this convention. */
  respell(text: string): string | undefined;
}

/** Tests a column's cells, a block at a time, until one fails. */
export type EveryBlock = (test: (cells: Cells) => boolean) => Promise<boolean>;

/** A kind of value, and the rival conventions for it. */
export interface Family {
  readonly noun: string;
  /** A value that cannot be misread. */
  readonly model: string;
  readonly readings: readonly Reading[];
  /** The type for a column whose cells are all plain. */
  typeOf(everyBlock: EveryBlock): Promise<HiveType | undefined>;
}

function scansAs(type: HiveType, cells: Cells): boolean {
  const values = new Float64Array(cells.count);
  scanOf(type)?.(cells, values, 0);
  for (let cell = 0; cell < cells.count; cell++) {
    if (Number.isNaN(values[cell]) && cells.starts[cell] !== cells.ends[cell]) return false;
  }
  return true;
}

function numbersWith(mark: DecimalMark, manner: string): Reading {
  return {
    manner,
    isPlain(cells: Cells): boolean {
      const { hasOthers, scale } = measure(cells, emptyShape(), true);
      return !hasOthers && (mark === "." || scale === 0);
    },
    respell: (text) => plainNumber(text, mark),
  };
}

function datesWith(order: DateOrder): Reading {
  return {
    manner: `with the ${order} first`,
    isPlain: (cells) => scansAs(DATE, cells) || scansAs(TIMESTAMP, cells),
    respell: (text) => plainDate(text, order),
  };
}

export const DECIMAL_POINT = numbersWith(".", "with a decimal point");

export const FAMILIES: readonly Family[] = [
  {
    noun: "a number",
    model: "1234.5",
    readings: [DECIMAL_POINT, numbersWith(",", "with a decimal comma")],
    async typeOf(everyBlock: EveryBlock): Promise<HiveType | undefined> {
      const shape = emptyShape();
      await everyBlock((cells) => Boolean(measure(cells, shape)));
      return numberType(shape, () => everyBlock(arePrintedDoubles));
    },
  },
  {
    noun: "a date",
    model: "2024-01-31",
    readings: [datesWith("day"), datesWith("month")],
    async typeOf(everyBlock: EveryBlock): Promise<HiveType> {
      const areDays = ({ starts, ends }: Cells): boolean => ends.every((end, cell) => end - starts[cell] <= 10);
      return (await everyBlock(areDays)) ? DATE : TIMESTAMP;
    },
  },
  {
    noun: "true or false",
    model: "true",
    readings: [
      {
        manner: "as true and false",
        isPlain: (cells) => scansAs(BOOLEAN, cells),
        respell: (text) => (/^(true|false)$/i.test(text) ? text : undefined),
      },
    ],
    typeOf: () => Promise.resolve(BOOLEAN),
  },
];
