import type { Expr } from "../../plan/expression.ts";
import type { Operator } from "../../plan/operators.ts";
import { scannedTable } from "../estimate/estimator.ts";
import { message } from "../messages.ts";
import { holdBack, type Rule } from "../rule.ts";
import { byteSize } from "../wording.ts";

const ROW_BY_ROW: ReadonlySet<Operator["kind"]> = new Set(["TS", "FIL", "SEL", "LIM", "LVF", "LVJ", "UDTF", "FS"]);

function isPlain(expr: Expr): boolean {
  return expr.kind !== "call" || (expr.name === "cast" && isPlain(expr.args[0]));
}

function isMinimal(operator: Operator): boolean {
  if (operator.kind === "SEL") return operator.columns.every(({ expr }) => isPlain(expr));
  if (operator.kind === "TS") return operator.source.kind !== "table" || operator.source.sample === undefined;
  return operator.kind === "LIM" || operator.kind === "FS";
}

/** A query that reads one table row by row needs no job. */
export const SIMPLE_FETCH: Rule = {
  name: "SimpleFetchOptimizer",
  switches: [],
  matchPlan({ plan, settings, estimate, catalog }) {
    const level = settings.get("hive.fetch.task.conversion")?.toLowerCase();
    const operators = plan.operators();
    const sink = operators[operators.length - 1];
    if (level === "none" || sink.kind !== "FS" || sink.destination.kind !== "result") return undefined;
    if (!operators.every(({ kind }) => ROW_BY_ROW.has(kind))) return undefined;
    // Hive lets any filter through on a partitioned table, taking it for one that only picks partitions.
    const [scan] = operators;
    const isPartitioned = scan.kind === "TS" && Boolean(scannedTable(scan, catalog)?.partitionColumns.length);
    if (!operators.every((each) => isMinimal(each) || (each.kind === "FIL" && isPartitioned))) {
      if (level !== "more") return holdBack(message("fetch.held.minimal"), sink);
      const [{ bytes }, limit] = [estimate(scan.id), settings.number("hive.fetch.task.conversion.threshold")];
      if (limit >= 0 && bytes > limit) {
        return holdBack(message("fetch.held.large", { size: byteSize(bytes), limit: byteSize(limit) }), sink);
      }
    }
    return {
      reason: message("fetch.converted"),
      edit(draft) {
        draft.add({ ...sink, kind: "LIST_SINK" });
        draft.remove(sink.id);
      },
    };
  },
};
