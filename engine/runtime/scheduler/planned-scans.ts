import { getOrMake } from "../../base/memo.ts";
import type { Settings } from "../../base/settings/settings.ts";
import { combinesFiles } from "../../base/settings/split-sizes.ts";
import { conjunctsOf } from "../../plan/expression.ts";
import type { OperatorId, ScanSource, TableScan } from "../../plan/operators.ts";
import { consumersOf, operatorById, outputOf, type Plan } from "../../plan/plan.ts";
import type { Vertex } from "../../plan/stages.ts";
import { isShuffle, sideOperators, sinksInto } from "../../plan/vertices.ts";
import { unpackedPartition } from "../../storage/catalog/data-files.ts";
import type { CatalogReader, Table } from "../../storage/catalog/table.ts";
import { type Block, totalRows } from "../../values/columns/column.ts";
import { valuesOf } from "../../values/columns/read.ts";
import { valueKey } from "../../values/types/value-key.ts";
import { bucketBroadcast, type TaskInput } from "../exec/protocol.ts";
import { verdictOnAll } from "../exec/skipping.ts";
import { rowsInRanges } from "../exec/task-input.ts";
import { type BlockTest, joinFilters } from "./join-filters.ts";
import type { RunLog } from "./run-log.ts";
import { blocksIn, type SinkStore } from "./sink-store.ts";
import { pieceOf, type Split, splitTable, wholeBlocks } from "./splits.ts";

export interface PlannedInput {
  /** Called for each attempt, since a worker is handed whatever blocks it holds. */
  readonly input: () => TaskInput;
  /** The first table block that it reads. */
  readonly block?: Block;
  /** How many rows of a table it reads. */
  readonly rows?: number;
}

/** What the inputs of one query's tasks are made from. */
export interface InputSources {
  readonly plan: Plan;
  readonly store: SinkStore;
  readonly catalog: CatalogReader;
  readonly settings: Settings;
  readonly log: RunLog;
}

type TableSource = Extract<ScanSource, { kind: "table" }>;

function blocksOfTasks(store: SinkStore, sink: OperatorId): Block[][] {
  return store.byTask(sink).map(blocksIn);
}

/** Dynamic partition pruning: the source, less the partitions whose value no row of a join's small side has. */
function prunedByKeys(plan: Plan, source: TableSource, table: Table, store: SinkStore): TableSource {
  if (source.prunedBy === undefined) return source;
  const listed = source.partitions && new Set(source.partitions);
  let partitions = table.partitions.filter(({ name }) => listed?.has(name) ?? true);
  for (const { sink, key, position } of source.prunedBy) {
    const at = outputOf(plan, sink).findIndex(({ id }) => id === key.id);
    const blocks = blocksOfTasks(store, sink).flat();
    const keys = new Set(blocks.flatMap(({ columns }) => valuesOf(key.type, columns[at]).map(valueKey)));
    partitions = partitions.filter(({ values }) => keys.has(valueKey(values[position])));
  }
  return { ...source, partitions: partitions.map(({ name }) => name) };
}

function filterTests(plan: Plan, scan: TableScan): BlockTest[] {
  const [filter, ...others] = consumersOf(plan, scan.id);
  if (filter.kind !== "FIL" || others.length > 0) return [];
  const positions = new Map(scan.columns.map(({ field, from }) => [field.id, from]));
  return conjunctsOf(filter.predicate).map((predicate) => ({ columns }) => {
    return verdictOnAll(predicate, (id) => columns[positions.get(id) as number]?.vector) !== false;
  });
}

/** As with the row groups of an ORC file, a block's bounds can show that none of its rows gets past a filter or a join. */
function blockFilter(scan: TableScan, { plan, store, log }: InputSources, skipped: Set<Block>): BlockTest {
  let tests: BlockTest[] | undefined;
  return (block) => {
    tests ??= [...filterTests(plan, scan), ...joinFilters(plan, scan, store)];
    const mayPass = tests.every((test) => test(block));
    if (mayPass) return true;
    log.addSkipped(scan.id, block.rows);
    skipped.add(block);
    return false;
  };
}

/** The table with its small files told apart, if the scan asks where rows lie or gives each a task. */
function asScanned(table: Table, { columns }: TableScan, settings: Settings): Table {
  const asksOfFiles = columns.some(
    ({ from }) => from === "input__file__name" || from === "block__offset__inside__file" || from === "row__id",
  );
  if (!asksOfFiles && combinesFiles(settings)) return table;
  return { ...table, partitions: table.partitions.map(unpackedPartition) };
}

/** Opens the log's record of a scan, and gives the sets that are to be filled. */
function recordScan(
  log: RunLog,
  table: Table,
  { columns }: TableScan,
  { partitions }: TableSource,
): { skipped: Set<Block>; read: Set<Split> } {
  const record = { columns, partitions, skipped: new Set<Block>(), read: new Set<Split>() };
  getOrMake(log.scans, table.partitions, () => []).push(record);
  return record;
}

/** The splits of a vertex that scans a table. A sort-merge join's task first reads the same split of its other tables. */
export function scanInputs(vertex: Vertex, sources: InputSources): PlannedInput[] {
  const { plan, store, catalog, settings, log } = sources;
  const root = operatorById(plan, vertex.root) as TableScan;
  const sides = vertex.operators.flatMap((id) => sideOperators(plan, operatorById(plan, id)));
  const scans = [...sides.filter((operator) => operator.kind === "TS"), root].map((scan) => {
    const table = catalog.relation((scan.source as TableSource).table) as Table;
    const source = prunedByKeys(plan, scan.source as TableSource, table, store);
    const { skipped, read } = recordScan(log, table, scan, source);
    const mayPass = settings.read("hive.optimize.index.filter") ? blockFilter(scan, sources, skipped) : undefined;
    return { scan, table, read, splits: splitTable(asScanned(table, scan, settings), source, settings, mayPass) };
  });
  const { sample } = root.source as TableSource;
  const maxRows = sample?.unit === "rows" ? sample.amount : Infinity;
  return scans[scans.length - 1].splits.map((split, task) => {
    const pieces = scans.flatMap(({ scan, table, splits }) =>
      splits[task].map((range) => ({ ...pieceOf(table, range, scan.columns), scan: scan.id })),
    );
    const input = (): TaskInput => {
      for (const { read, splits } of scans) read.add(splits[task]);
      return { kind: "scan", maxRows, pieces };
    };
    return { block: split.at(0)?.block, rows: rowsInRanges(split), input };
  });
}

/** Records that a vertex did not run, and that all the blocks of its table were skipped. */
export function skipVertex(vertex: Vertex, { plan, catalog, log }: InputSources): void {
  log.report.idleVertices.push(vertex.name);
  const scan = operatorById(plan, vertex.root);
  if (scan.kind !== "TS" || scan.source.kind !== "table") return;
  const table = catalog.relation(scan.source.table) as Table;
  const blocks = wholeBlocks(table, scan.source).map(({ block }) => block);
  const { skipped } = recordScan(log, table, scan, scan.source);
  for (const block of blocks) skipped.add(block);
  log.addSkipped(scan.id, totalRows(blocks));
  log.report.rows[scan.id] ??= 0;
}

/** The small sides that a task of a vertex needs: all of a map join's, and one split of a bucket map join's. */
export function broadcastsFor(plan: Plan, vertex: Vertex, store: SinkStore): (task: number) => Map<string, Block[]> {
  const sinks = sinksInto(plan, vertex).filter((sink) => !isShuffle(sink) && sink.kind !== "FS");
  const sides = sinks.map(({ id }) => {
    const [join] = consumersOf(plan, id);
    const splits = blocksOfTasks(store, id);
    return { id, splits, whole: join.kind === "MAPJOIN" && join.buckets ? undefined : splits.flat() };
  });
  // A side whose vertex did not run has no splits.
  return (task) =>
    new Map(
      sides.map(({ id, splits, whole }) => (whole ? [id, whole] : [bucketBroadcast(id, task), splits[task] ?? []])),
    );
}
