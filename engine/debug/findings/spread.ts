// How a shuffle's keys are spread: as a run counted them, or as the tables say.
import { scannedPartitions } from "../../compiler/optimize/estimate/scan.ts";
import { fold, neverPasses } from "../../compiler/optimize/fold.ts";
import type { QueryContext } from "../../functions/definition.ts";
import { conjunctsOf, constantExpr } from "../../plan/expression.ts";
import type { ReduceSink } from "../../plan/operators.ts";
import { consumersOf, type Plan } from "../../plan/plan.ts";
import type { ShuffleReport } from "../../plan/run-report.ts";
import { declaredOf, statisticsOf } from "../../storage/catalog/statistics.ts";
import type { CatalogReader } from "../../storage/catalog/table.ts";
import { casterOf } from "../../values/types/cast.ts";
import { formatterOf } from "../../values/types/format.ts";
import { STRING } from "../../values/types/hive-type.ts";
import type { Value } from "../../values/types/value.ts";
import { keyNames } from "../watch/key-path.ts";
import type { HotKey, Spread } from "./facts.ts";
import { declaredDistinct, type Origin, originOf, plainColumn, sampleOf } from "./origins.ts";

interface Frequent extends Omit<HotKey, "key"> {
  readonly value: Value;
}

function isNullUnmatched(plan: Plan, sink: ReduceSink): boolean {
  const [reader] = consumersOf(plan, sink.id);
  return reader.kind === "JOIN" && !reader.nullSafe.includes(true);
}

export function measuredSpread(plan: Plan, sink: ReduceSink, report: ShuffleReport): Spread {
  const basis = report.isSampled ? "sampled" : "measured";
  return {
    columns: report.keyNames.join(", "),
    hotKeys: report.hotKeys.map(({ key, rows }) => ({ key, share: rows / report.rows, basis })),
    distinct: report.keysSeen,
    isNullUnmatched: isNullUnmatched(plan, sink),
  };
}

function frequentValues(origin: Origin): Frequent[] {
  const { table, scan, column } = origin;
  const partitions = scannedPartitions(scan, table);
  const [{ numNulls }, { numRows }] = [declaredOf(table, column, partitions), statisticsOf(table, partitions)];
  const found: Frequent[] = [];
  if (numNulls && numNulls.value <= numRows.value)
    found.push({ value: null, share: numNulls.value / numRows.value, basis: "declared" });
  const sample = sampleOf(origin) ?? [];
  const counts = new Map<Value, number>();
  for (const value of sample) counts.set(value, (counts.get(value) ?? 0) + 1);
  for (const [value, count] of counts)
    if (count > 1) found.push({ value, share: count / sample.length, basis: "sampled" });
  const skewed = table.skew?.columns.join() === column.name ? table.skew.values : [];
  const named = skewed.map(([text]): Frequent => {
    return { value: casterOf(STRING, column.type)?.(text) ?? null, basis: "declared" };
  });
  return [...found.sort((a, b) => b.share! - a.share!), ...named];
}

/** Whether rows with this value get through the filters and joins on the column's way. */
function arrives(value: Value, { path, column }: Origin, context: QueryContext): boolean {
  return path.every(({ operator, field }) => {
    if (operator.kind === "FIL") {
      const known = new Map([[field.id, constantExpr(value, column.type)]]);
      const isAsStored = field.type.kind === column.type.kind || value === null;
      return !isAsStored || !conjunctsOf(operator.predicate).some((term) => neverPasses(fold(term, context, known)));
    }
    if (value !== null || (operator.kind !== "JOIN" && operator.kind !== "MAPJOIN")) return true;
    const keys = operator.keys.flatMap((each) => each.filter((_, k) => !operator.nullSafe[k]));
    const isInner = operator.steps.every(({ kind }) => kind === "inner" || kind === "semi");
    return !isInner || !keys.some((key) => plainColumn(key)?.id === field.id);
  });
}

export function expectedSpread(
  plan: Plan,
  sink: ReduceSink,
  { catalog, context }: { readonly catalog: CatalogReader; readonly context: QueryContext },
): Spread | undefined {
  const { partitionBy } = sink;
  const origins = partitionBy.flatMap((part) => originOf(plan, catalog, sink, part) ?? []);
  if (origins.length === 0 || origins.length < partitionBy.length) return undefined;
  // Grouping leaves a key few rows, unless a task groups by more than it shuffles by, as for DISTINCT.
  const isEvenedOut = origins[0].path.some(
    ({ operator }) => operator.kind === "GBY" && (operator.mode !== "hash" || operator.keys.length <= origins.length),
  );
  if (isEvenedOut) return undefined;
  const [origin] = origins;
  const frequent = origins.length === 1 ? frequentValues(origin) : [];
  const print = formatterOf(origin.column.type);
  return {
    columns: keyNames(plan, partitionBy).join(", "),
    hotKeys: frequent
      .filter(({ value }) => arrives(value, origin, context))
      .map(({ value, ...known }) => ({ ...known, key: [value === null ? null : print(value)] })),
    distinct: origins.reduce((product, each) => product * (declaredDistinct(each) ?? Infinity), 1),
    isNullUnmatched: isNullUnmatched(plan, sink),
  };
}
