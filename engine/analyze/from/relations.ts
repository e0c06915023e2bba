import type { Relation } from "../../catalog/table.ts";
import { QueryError } from "../../errors.ts";
import type { QualifiedName } from "../../sql/ast.ts";
import { suggest } from "../../suggest.ts";
import type { BlockContext } from "../context.ts";

export function findRelation(
  context: BlockContext,
  { database = context.database, name, span }: QualifiedName,
): Relation {
  const { catalog } = context.c;
  const relation = catalog.relation({ database, name });
  if (relation) return relation;
  if (!catalog.hasDatabase(database)) throw new QueryError(`There is no database called ${database}.`, span);
  const isLocal = database === context.database;
  const similar = suggest(name, [...catalog.relationNames(database), ...(isLocal ? context.ctes.keys() : [])]);
  const prefix = isLocal ? "" : `${database}.`;
  throw new QueryError(`There is no table called ${prefix}${name}.`, span, similar && prefix + similar);
}
