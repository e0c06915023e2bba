import { allColumns } from "../catalog/relations.ts";
import type { Table, TableConstraint } from "../catalog/table.ts";
import { QueryError } from "../errors.ts";
import type { Constraint } from "../sql/ast.ts";
import type { StatementContext } from "./context.ts";
import { columnPosition, requireTable, tableName } from "./names.ts";

const KEYS: readonly Constraint["kind"][] = ["primary-key", "unique", "foreign-key"];

function checkReferences(table: Table, { references, columns, span }: Constraint, { catalog }: StatementContext): void {
  if (references === undefined) return;
  const { database, name } = tableName(catalog, references.table);
  const parent =
    database === table.database && name === table.name ? table : requireTable(catalog, references.table, "referenced");
  for (const column of references.columns) columnPosition(allColumns(parent), column);
  if (references.columns.length !== columns.length)
    throw new QueryError("A foreign key needs as many columns as it references.", span);
}

export function withConstraints(table: Table, added: readonly Constraint[], context: StatementContext): Table {
  const constraints: TableConstraint[] = [...(table.constraints ?? [])];
  for (const constraint of added) {
    const { kind, name, columns, text, enabled, span } = constraint;
    for (const column of columns) columnPosition(allColumns(table), column);
    checkReferences(table, constraint, context);
    if (kind === "primary-key" && constraints.some((other) => other.kind === kind)) {
      throw new QueryError("A table can have only one primary key.", span);
    }
    if (name && constraints.some((other) => other.name === name.name)) {
      throw new QueryError(`There is already a constraint named ${name.name}.`, name.span);
    }
    if (enabled && KEYS.includes(kind)) {
      throw new QueryError(
        "Hive cannot enforce keys. Add DISABLE NOVALIDATE to declare one that is not checked.",
        span,
      );
    }
    constraints.push({ kind, name: name?.name, columns: columns.map((column) => column.name), text, enabled });
  }
  return { ...table, constraints };
}
