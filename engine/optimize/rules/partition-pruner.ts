import { conjunctsOf, constantExpr, type Expr, fieldsIn } from "../../plan/expression.ts";
import type { Filter, Operator, TableScan } from "../../plan/operators.ts";
import { keepTerms } from "../edits.ts";
import { scannedPartitions, scannedTable } from "../estimate/estimator.ts";
import { fold, isConstant, neverPasses } from "../fold.ts";
import { message } from "../messages.ts";
import { isMovableFilter, printTerms, substitute } from "../predicates.ts";
import type { Rule, RuleContext } from "../rule.ts";

const SWITCHES = ["hive.optimize.ppd", "glasshive.optimize.partition.pruning"];

interface Verdicts {
  readonly filter: Filter;
  readonly scan: TableScan;
  /** The filter's terms that read a partition column. */
  readonly terms: readonly Expr[];
  /** What is left of each of those terms, given a partition's values. */
  readonly partitions: readonly { readonly name: string; readonly outcomes: readonly Expr[] }[];
}

function judgePartitions(filter: Operator, { plan, catalog, context }: RuleContext): Verdicts | undefined {
  if (filter.kind !== "FIL") return undefined;
  const scan = plan.get(filter.inputs[0]);
  const table = scan.kind === "TS" ? scannedTable(scan, catalog) : undefined;
  if (scan.kind !== "TS" || !table?.partitionColumns.length || plan.isShared(scan.id)) return undefined;
  const columns = scan.columns.flatMap(({ field, from }) =>
    typeof from === "number" && from >= table.columns.length ? [{ field, position: from - table.columns.length }] : [],
  );
  const terms = conjunctsOf(filter.predicate).filter((term) =>
    columns.some(({ field }) => fieldsIn([term]).has(field.id)),
  );
  if (terms.length === 0) return undefined;
  const partitions = scannedPartitions(scan, table).map(({ name, values }) => {
    const known = new Map(columns.map(({ field, position }) => [field.id, constantExpr(values[position], field.type)]));
    return { name, outcomes: terms.map((term) => fold(substitute(term, known), context)) };
  });
  return { filter, scan, terms, partitions };
}

/** `WHERE ds = '2024-01-01'` reads that one partition. */
export const PARTITION_PRUNER: Rule = {
  name: "PartitionPruner",
  switches: SWITCHES,
  match(operator, context) {
    const verdicts = judgePartitions(operator, context);
    if (verdicts === undefined) return undefined;
    const { scan, terms, partitions } = verdicts;
    const { source } = scan;
    const kept = partitions.filter(({ outcomes }) => !outcomes.some(neverPasses)).map(({ name }) => name);
    if (source.kind !== "table" || kept.length === partitions.length) return undefined;
    return {
      reason: message("partitions.pruned", {
        predicate: printTerms(terms),
        source: source.table.name,
        kept: kept.length,
        total: partitions.length,
      }),
      edit(draft) {
        draft.put({ ...scan, source: { ...source, partitions: kept } });
        return { from: operator.id, to: scan.id };
      },
    };
  },
};

/** Once only the right partitions are read, testing each row's `ds` again is wasted work. */
export const PARTITION_CONDITION_REMOVER: Rule = {
  name: "PartitionConditionRemover",
  switches: SWITCHES,
  match(operator, context) {
    const verdicts = isMovableFilter(operator) ? judgePartitions(operator, context) : undefined;
    if (!verdicts?.partitions.length) return undefined;
    const { filter, terms, partitions } = verdicts;
    const settled = terms.filter((_, i) => partitions.every(({ outcomes }) => isConstant(outcomes[i], true)));
    if (settled.length === 0) return undefined;
    return {
      reason: message("partitions.settled", { predicate: printTerms(settled) }),
      edit: (draft) =>
        keepTerms(
          draft,
          filter,
          conjunctsOf(filter.predicate).filter((term) => !settled.includes(term)),
        ),
    };
  },
};
