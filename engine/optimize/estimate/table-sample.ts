import type { Table } from "../../catalog/table.ts";
import { type Column, rowCount } from "../../columns/column.ts";
import { readerOf } from "../../columns/read.ts";
import { nullsFirst } from "../../types/compare.ts";
import { type HiveType, isComplex, isInteger, isText } from "../../types/hive-type.ts";
import type { Value } from "../../types/value.ts";

const SAMPLE_SIZE = 1024;

/** What is guessed about one column. */
export interface ColumnEstimate {
  /** How many values it can hold. Filters on other columns do not lower this. */
  readonly distinct: number;
  /** Bytes per value. */
  readonly width: number;
  /** Some of its values in order, when it comes straight from a table. */
  readonly sample?: readonly Value[];
  /** The operator that made it, and that operator's rows. */
  readonly origin: { readonly id: string; readonly rows: number };
}

export type ColumnSummary = Omit<ColumnEstimate, "origin">;

export function typicalWidth(type: HiveType): number {
  if (isComplex(type)) return 64;
  if (isText(type) || type.kind === "binary") return 20;
  return ["boolean", "tinyint", "smallint", "int", "float", "date"].includes(type.kind) ? 4 : 8;
}

/** Haas and Stokes's first-order jackknife: the more values were seen only once, the more were not seen at all. */
function distinctFromSample(values: readonly Value[], rows: number): number {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const seenOnce = [...counts.values()].filter((count) => count === 1).length;
  return (values.length * counts.size) / (values.length - seenOnce + (seenOnce * values.length) / rows);
}

export function summarize(type: HiveType, sample: readonly Value[], rows: number, runs = rows): ColumnSummary {
  if (sample.length === 0 || isComplex(type)) return { distinct: Math.max(1, rows), width: typicalWidth(type) };
  let distinct = Math.min(distinctFromSample(sample, rows), runs);
  if (sample.length < rows && (isInteger(type) || type.kind === "date")) {
    // Keys and dates tend to fill their range, and a range is far steadier than a count of repeats.
    const numbers = sample.filter((value) => value !== null).map(Number);
    const range = Math.max(...numbers) - Math.min(...numbers) + 1;
    if (range > 0 && range <= Math.min(3 * distinct, 1.2 * runs)) distinct = Math.min(range, rows);
  }
  const characters = sample.reduce<number>((sum, value) => sum + (typeof value === "string" ? value.length : 0), 0);
  return {
    distinct: Math.max(1, distinct),
    width: characters > 0 ? 4 + characters / sample.length : typicalWidth(type),
    sample: sample.toSorted(nullsFirst(type)),
  };
}

function sampleColumn(type: HiveType, pieces: readonly Column[]): ColumnSummary {
  const rows = pieces.reduce((sum, piece) => sum + rowCount(piece), 0);
  const size = isComplex(type) ? 0 : Math.min(rows, SAMPLE_SIZE);
  // One row from each stretch, at an offset that cannot fall in step with a pattern in the data.
  const position = (i: number): number => Math.floor(((i + ((i * i * Math.SQRT2) % 1)) * rows) / size);
  const sample: Value[] = [];
  let [start, repeats] = [0, 0];
  for (const piece of pieces) {
    const end = start + rowCount(piece);
    const read = readerOf(type, piece);
    while (sample.length < size && position(sample.length) < end) {
      const row = position(sample.length) - start;
      sample.push(read(row));
      if (row > 0 && read(row - 1) === sample.at(-1)) repeats++;
    }
    start = end;
  }
  // A sample of a sorted column looks unique, but there are no more values than runs of equal neighbours.
  return summarize(type, sample, rows, (rows * (size - repeats + 1)) / (size + 1));
}

const summaries = new WeakMap<Table, ColumnSummary[]>();

/** A table is immutable, so each of its columns is sampled once, when a plan first needs it. */
export function summaryOf(table: Table, position: number): ColumnSummary {
  const known = summaries.get(table) ?? [];
  summaries.set(table, known);
  return (known[position] ??= sampleColumn(
    table.columns[position].type,
    table.partitions.flatMap(({ files }) =>
      files.flatMap(({ blocks }) => blocks.map((block) => block.columns[position])),
    ),
  ));
}
