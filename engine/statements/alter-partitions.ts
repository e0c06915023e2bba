import { findPartition, newPartition, partitionText, putPartitions, removePartitions } from "../catalog/partitions.ts";
import { allColumns } from "../catalog/relations.ts";
import type { Partition, Relation, Table } from "../catalog/table.ts";
import { QueryError } from "../errors.ts";
import type { AlterAction, ColumnDefinition, PartitionCondition, PartitionSpec } from "../sql/ast.ts";
import { comparatorOf } from "../types/compare.ts";
import { typeName } from "../types/hive-type.ts";
import type { StatementContext } from "./context.ts";
import { checkPartitionType } from "./create-table.ts";
import { ignoresMissing } from "./drop.ts";
import { readLocation, warnIfEmpty } from "./location.ts";
import { definitionOf, requireTable } from "./names.ts";
import {
  defaultPartitionName,
  matchingPartitions,
  namedPartition,
  partitionColumnPosition,
  partitionColumnsOf,
  partitionValue,
  requirePartitions,
} from "./partition-spec.ts";
import { locationOf } from "./storage.ts";

type Action<Kind> = Extract<AlterAction, { kind: Kind }>;

function checkAbsent(relation: Relation, { name }: Partition, spec: PartitionSpec): void {
  if (findPartition(relation.partitions ?? [], name))
    throw new QueryError(`Partition ${name} already exists in ${relation.name}.`, spec.span);
}

/** Whether files may be waiting under the table's location. */
function hasFolder(table: Table, { catalog }: StatementContext): boolean {
  return table.storage.location !== undefined || catalog.abandonedAt(locationOf(table)) !== undefined;
}

export async function addPartitions(
  relation: Relation,
  action: Action<"add-partitions">,
  context: StatementContext,
): Promise<Relation> {
  const { settings } = context;
  const added = new Map<string, Partition>();
  for (const spec of action.partitions) {
    const reserved = spec.values.find(({ value }) => value?.includes(defaultPartitionName(settings)));
    if (reserved)
      throw new QueryError(`${defaultPartitionName(settings)} is reserved for the partition of NULLs.`, reserved.span);
    const partition = namedPartition(relation, spec, settings);
    if (action.ifNotExists && findPartition(relation.partitions ?? [], partition.name)) continue;
    checkAbsent(relation, partition, spec);
    if (relation.kind === "view" && spec.location)
      throw new QueryError("A view's partition cannot have a LOCATION.", spec.location.span);
    let { files } = partition;
    if (relation.kind === "table" && (spec.location || hasFolder(relation, context))) {
      const location = spec.location ?? { value: `${locationOf(relation)}/${partition.name}`, span: spec.span };
      files = await readLocation(relation, location, context);
      if (spec.location) warnIfEmpty(files, location, context);
    }
    added.set(partition.name, { ...partition, files });
  }
  return { ...relation, partitions: putPartitions(relation.partitions ?? [], [...added.values()]) };
}

function conditionTest(
  relation: Relation,
  condition: PartitionCondition,
  { settings }: StatementContext,
): (partition: Partition) => boolean {
  const { operator, span } = condition;
  const position = partitionColumnPosition(relation, condition.column);
  const column = partitionColumnsOf(relation, span)[position];
  const bound = partitionValue(column, condition.value, settings, span);
  const isDefault = (value: unknown): boolean => value === null || value === defaultPartitionName(settings);
  if (bound === null) {
    if (operator !== "=" && operator !== "<>")
      throw new QueryError("The default partition can be compared only with = and !=.", span);
    return ({ values }) => isDefault(values[position]) === (operator === "=");
  }
  const compare = comparatorOf(column.type);
  return ({ values }) => {
    const value = values[position];
    if (value === null) return false;
    const order = compare(value, bound);
    return operator.includes(order < 0 ? "<" : order > 0 ? ">" : "=");
  };
}

export function dropPartitions(
  relation: Relation,
  action: Action<"drop-partitions">,
  context: StatementContext,
): Relation {
  const gone = action.filters.flatMap(({ conditions, span }) => {
    const tests = conditions.map((condition) => conditionTest(relation, condition, context));
    const equalities = conditions.filter(({ operator, value }) => operator === "=" && value !== "");
    const candidates = matchingPartitions(relation, { values: equalities, span }, context.settings);
    const matches = candidates.filter((partition) => tests.every((test) => test(partition)));
    if (matches.length > 0 || context.isDryRun || ignoresMissing(action, context)) return matches;
    throw new QueryError(`Partition not found: none in ${relation.name} fits this.`, span);
  });
  return { ...relation, partitions: removePartitions(relation.partitions ?? [], gone) };
}

export function renamePartition(
  table: Table,
  from: PartitionSpec,
  to: PartitionSpec,
  context: StatementContext,
): Table {
  const source = namedPartition(table, from, context.settings);
  const target = namedPartition(table, to, context.settings);
  requirePartitions(table, from, context);
  checkAbsent(table, target, to);
  return {
    ...table,
    partitions: putPartitions(removePartitions(table.partitions, [source]), [
      { ...source, name: target.name, values: target.values },
    ]),
  };
}

/** Moves partitions from another table. Gives both tables. */
export function exchangePartitions(
  table: Table,
  action: Action<"exchange-partition">,
  context: StatementContext,
): Table[] {
  const source = requireTable(context.catalog, action.from, "exchanged");
  const schema = (of: Table): string =>
    JSON.stringify([of.columns.length, allColumns(of).map(({ name, type }) => [name, typeName(type)])]);
  if (schema(source) !== schema(table))
    throw new QueryError("Partitions can move only between tables with the same columns.", action.from.span);
  const moved = requirePartitions(source, action.partition, context);
  for (const partition of moved) checkAbsent(table, partition, action.partition);
  // Joins and groupings count on a file's bucket, which holds only under the bucketing that wrote it.
  if (JSON.stringify(source.bucketing) !== JSON.stringify(table.bucketing))
    throw new QueryError("Partitions can move only between tables with the same buckets.", action.from.span);
  return [
    { ...source, partitions: removePartitions(source.partitions, moved) },
    { ...table, partitions: putPartitions(table.partitions, moved) },
  ];
}

export function changePartitionColumn(table: Table, column: ColumnDefinition, { settings }: StatementContext): Table {
  checkPartitionType(column);
  const position = partitionColumnPosition(table, column);
  const { type } = table.partitionColumns[position];
  const partitionColumns = table.partitionColumns.with(position, definitionOf(column));
  const retyped = table.partitions.map(({ values, files, properties }) => {
    const value = partitionValue(column, partitionText(type, values[position]) || null, settings, column.span);
    return {
      ...newPartition(partitionColumns, values.with(position, value), defaultPartitionName(settings)),
      files,
      properties,
    };
  });
  if (new Set(retyped.map(({ name }) => name)).size < retyped.length) {
    throw new QueryError(
      `As ${typeName(column.type)}, two partitions of ${table.name} would have the same value.`,
      column.span,
    );
  }
  return { ...table, partitionColumns, partitions: putPartitions([], retyped) };
}
