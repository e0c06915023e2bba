import type { Catalog } from "../catalog/catalog.ts";
import { plainPath } from "../catalog/file-store.ts";
import { putPartitions } from "../catalog/partitions.ts";
import type { Relation } from "../catalog/table.ts";
import { QueryError } from "../errors.ts";
import type { Drop, Truncate } from "../sql/ast.ts";
import type { Outcome, StatementContext } from "./context.ts";
import { remainsOf } from "./location.ts";
import { displayName, requireRelation, requireTable, tableName } from "./names.ts";
import { requirePartitions } from "./partition-spec.ts";
import { locationOf } from "./storage.ts";

/** Whether dropping something that is not there is fine, as by default it is. */
export function ignoresMissing({ ifExists }: { readonly ifExists: boolean }, { settings }: StatementContext): boolean {
  return ifExists || settings.flag("hive.exec.drop.ignorenonexistent");
}

/** An external table leaves its data at its LOCATION, and a managed one takes away whatever was there. */
export function removeRelation(catalog: Catalog, relation: Relation): Catalog {
  const rest = catalog.withoutRelation(relation);
  if (relation.kind === "view" || relation.isTemporary) return rest;
  return rest.withAbandoned(plainPath(locationOf(relation)), remainsOf(relation));
}

export function dropRelation(
  statement: Extract<Drop, { kind: "drop-table" | "drop-view" }>,
  context: StatementContext,
): Outcome {
  const { catalog } = context;
  const kind = statement.kind === "drop-table" ? "table" : "view";
  const name = tableName(catalog, statement.name);
  const found = catalog.relation(name);
  if (found === undefined ? ignoresMissing(statement, context) : found.kind !== kind && statement.ifExists) {
    return { message: `There is no ${kind} ${displayName(catalog, name)}, so nothing was dropped.` };
  }
  const relation = requireRelation(catalog, statement.name);
  if (relation.kind !== kind) {
    throw new QueryError(
      `${relation.name} is a ${relation.kind}. Use DROP ${relation.kind.toUpperCase()}.`,
      statement.name.span,
    );
  }
  const stays =
    relation.kind === "table" && remainsOf(relation)
      ? ` It was external, so its data stays at '${locationOf(relation)}'.`
      : "";
  return {
    catalog: removeRelation(catalog, relation),
    message: `Dropped ${kind} ${displayName(catalog, name)}.${stays}`,
  };
}

export function truncate(statement: Truncate, context: StatementContext): Outcome {
  const { catalog } = context;
  const table = requireTable(catalog, statement.table, "truncated");
  if (table.isExternal)
    throw new QueryError(`${table.name} is external, and only a managed table can be truncated.`, statement.table.span);
  if (statement.columns.length > 0)
    throw new QueryError("TRUNCATE of single columns is not supported.", statement.columns[0].span);
  const emptied = requirePartitions(table, statement.partition, context).map((partition) => ({
    ...partition,
    files: [],
  }));
  return {
    catalog: catalog.withRelation({ ...table, partitions: putPartitions(table.partitions, emptied) }),
    message: `Truncated ${displayName(catalog, table)}.`,
  };
}
