// What an INSERT's target asks of the query: which columns, for which partition.
import { QueryError } from "../../../base/errors.ts";
import type { PartitionValue, TableTarget } from "../../../sql/ast.ts";
import { UnknownName } from "../../../sql/unknown-name.ts";
import { ROW_ID } from "../../../storage/catalog/acid/transactional.ts";
import type { ColumnDefinition, Table } from "../../../storage/catalog/table.ts";
import { casterOf } from "../../../values/types/cast.ts";
import { STRING, typeName } from "../../../values/types/hive-type.ts";
import type { Value } from "../../../values/types/value.ts";
import type { Compilation } from "../compilation.ts";
import type { BlockContext } from "../context.ts";
import { findRelation } from "../from/relations.ts";
import { say } from "../messages.ts";
import { refuseRepeats } from "../scope.ts";

export interface ResolvedTarget {
  readonly node: TableTarget;
  readonly table: Table;
  readonly staticPartition: readonly Value[];
  /** ROW__ID in a change, the table's columns unless it is a delete, then the dynamic partition columns. */
  readonly written: readonly ColumnDefinition[];
  /** Those that the query's columns go into, in its order. */
  readonly supplied: readonly ColumnDefinition[];
}

export function resolveTarget(node: TableTarget, context: BlockContext): ResolvedTarget {
  const table = findRelation(context, node.table);
  if (table.kind === "view" || table.materialized)
    throw new QueryError(say("analyze.viewWritten", { name: table.name }), node.table.span);
  const staticPartition = staticValues(context.c, node, table);
  const dynamic = table.partitionColumns.slice(staticPartition.length);
  const rowId = node.change ? [{ name: "row__id", type: ROW_ID }] : [];
  const written = [...rowId, ...(node.change === "delete" ? [] : table.columns), ...dynamic];
  if (node.columns.length === 0) return { node, table, staticPartition, written, supplied: written };

  refuseRepeats(node.columns, "column");
  const byName = new Map(written.map((column) => [column.name, column]));
  const supplied = node.columns.map(({ name, span }) => {
    const column = byName.get(name);
    if (column) return column;
    throw new UnknownName(say("analyze.noInsertColumn", { table: table.name, name }), { name, span }, written);
  });
  return { node, table, staticPartition, written, supplied };
}

function staticValues(
  c: Compilation,
  { partition, ifNotExists, span: targetSpan }: TableTarget,
  table: Table,
): Value[] {
  const { partitionColumns } = table;
  const span = partition?.span ?? targetSpan;
  if (partition && partitionColumns.length === 0)
    throw new QueryError(say("analyze.unpartitioned", { name: table.name }), span);
  const given = partition?.values ?? [];
  const named = given.map(({ column }) => column);
  refuseRepeats(named, "partition");
  const names = partitionColumns.map(({ name }) => name);
  const stray = named.find(({ name }) => !names.includes(name));
  if (stray) {
    const problem = say("analyze.notPartitionColumn", { name: stray.name, table: table.name });
    throw new UnknownName(problem, stray, partitionColumns);
  }
  if (partition && given.length < names.length) {
    throw new QueryError(say("analyze.partitionsMissing", { table: table.name, columns: names.join(", ") }), span);
  }

  const ordered = names.map((name) => given.find(({ column }) => column.name === name));
  const fixed = ordered.filter((part): part is PartitionValue => part?.value !== undefined);
  if (fixed.some((part, i) => ordered[i] !== part)) throw new QueryError(say("analyze.dynamicFirst"), span);
  if (fixed.length < names.length) {
    if (!c.settings.read("hive.exec.dynamic.partition")) throw new QueryError(say("analyze.dynamicOff"), span);
    if (fixed.length === 0 && c.settings.read("hive.exec.dynamic.partition.mode").toLowerCase() === "strict") {
      throw new QueryError(say("analyze.allDynamic"), span);
    }
    if (ifNotExists) throw new QueryError(say("analyze.dynamicIfNotExists"), span);
  }
  return fixed.map((part, i) => partitionValue(c, part, partitionColumns[i]));
}

function partitionValue(c: Compilation, { value, span }: PartitionValue, { name, type }: ColumnDefinition): Value {
  if (value === null || value === undefined) return null;
  if (value === "" || value === c.settings.read("hive.exec.default.partition.name")) {
    throw new QueryError(say("analyze.forbiddenPartitionValue", { value }), span);
  }
  const converted = casterOf(STRING, type)?.(value) ?? null;
  if (converted === null)
    throw new QueryError(say("analyze.partitionValueType", { value, name, type: typeName(type) }), span);
  return converted;
}
