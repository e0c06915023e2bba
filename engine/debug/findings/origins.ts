// Follows a column back to its table, where something is known of its values.
import { scannedPartitions, estimatedTable } from "../../compiler/optimize/estimate/scan.ts";
import { summaryOf } from "../../compiler/optimize/estimate/table-sample.ts";
import { castIn, columnExpr, type Expr, type Field } from "../../plan/expression.ts";
import type { Operator, TableScan } from "../../plan/operators.ts";
import { inputsOf, outputOf, type Plan } from "../../plan/plan.ts";
import { allColumns } from "../../storage/catalog/relations.ts";
import { declaredOf, statisticsOf } from "../../storage/catalog/statistics.ts";
import type { CatalogReader, ColumnDefinition, Table } from "../../storage/catalog/table.ts";
import type { Value } from "../../values/types/value.ts";
import { projectionsOf } from "../watch/key-path.ts";

export interface Origin {
  readonly scan: TableScan;
  readonly table: Table;
  readonly column: ColumnDefinition;
  readonly position: number;
  /** The operators that it came through, the last first, each with the column as it read it. */
  readonly path: readonly { readonly operator: Operator; readonly field: Field }[];
}

export function plainColumn(expr: Expr): Field | undefined {
  const operand = castIn(expr);
  return operand ? plainColumn(operand) : expr.kind === "column" ? expr.field : undefined;
}

/** Where an expression over an operator's output comes from, if it is a table's column, cast or not. */
export function originOf(plan: Plan, catalog: CatalogReader, start: Operator, expr: Expr): Origin | undefined {
  const path: Origin["path"][number][] = [];
  let [operator, field]: [Operator | undefined, Field | undefined] = [start, plainColumn(expr)];
  while (operator && field) {
    const { id } = field;
    if (operator.kind === "TS" && operator.inputs.length === 0) {
      const [table, position] = [
        estimatedTable(operator, catalog),
        operator.columns.find((each) => each.field.id === id)?.from,
      ];
      if (!table || typeof position !== "number") return undefined;
      return { scan: operator, table, column: allColumns(table)[position], position, path };
    }
    const made: Expr | undefined = projectionsOf(plan, operator).find((each) => each.field.id === id)?.expr;
    const read: Field | undefined = plainColumn(made ?? columnExpr(field));
    if (read) path.push({ operator, field: read });
    const inputs: readonly Operator[] = operator.kind === "UNION" ? [] : inputsOf(plan, operator);
    operator = inputs.find((input) => outputOf(plan, input.id).some((each) => each.id === read?.id));
    field = read;
  }
  return undefined;
}

export function isPartitionColumn({ table, position }: Origin): boolean {
  return position >= table.columns.length;
}

/** Some of its real values. The rows at hand say nothing of a table that is declared to have others. */
export function sampleOf(origin: Origin): readonly Value[] | undefined {
  const { table, position } = origin;
  const isDeclared = statisticsOf(table).numRows.source === "declared";
  return isDeclared || isPartitionColumn(origin) ? undefined : summaryOf(table, position).sample;
}

/** How many values it is declared to have, or has among the partitions that are read. */
export function declaredDistinct(origin: Origin): number | undefined {
  const { table, scan, column, position } = origin;
  const partitions = scannedPartitions(scan, table);
  if (isPartitionColumn(origin) && partitions.length > 0)
    return new Set(partitions.map(({ values }) => values[position - table.columns.length])).size;
  return declaredOf(table, column, partitions).numDVs?.value || (column.type.kind === "boolean" ? 2 : undefined);
}
