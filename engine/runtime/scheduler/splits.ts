import { getOrMake, memoize } from "../../base/memo.ts";
import type { Settings } from "../../base/settings/settings.ts";
import { combinesFiles, mapTaskRange } from "../../base/settings/split-sizes.ts";
import type { ScanColumn, ScanSource } from "../../plan/operators.ts";
import { withRowIds } from "../../storage/catalog/acid/originals.ts";
import { isFullAcid } from "../../storage/catalog/acid/transactional.ts";
import { pathOf } from "../../storage/catalog/locations.ts";
import type { DataFile, Partition, Table } from "../../storage/catalog/table.ts";
import { type Block, BLOCK_ROWS, type Column } from "../../values/columns/column.ts";
import type { ScanPiece } from "../exec/protocol.ts";
import { taskCountFor } from "./task-count.ts";

/** However small the settings ask splits to be. */
const MAX_SPLITS = 1000;

export interface BlockRange {
  readonly partition: Partition;
  readonly file: DataFile;
  readonly block: Block;
  /** Among its file's blocks. */
  readonly position: number;
  /** The block's first row, counted in its file. */
  readonly firstRow: number;
  readonly start: number;
  readonly end: number;
}

/** What one map task reads. */
export type Split = readonly BlockRange[];

type TableSource = Partial<Extract<ScanSource, { kind: "table" }>>;

export function wholeBlocks(table: Table, source: TableSource): BlockRange[] {
  const wanted = source.partitions && new Set(source.partitions);
  return table.partitions
    .filter((partition) => wanted?.has(partition.name) ?? true)
    .flatMap((partition) =>
      partition.files.flatMap((file) => {
        let rows = 0;
        return file.blocks.map((block, position) => {
          rows += block.rows;
          return { partition, file, block, position, firstRow: rows - block.rows, start: 0, end: block.rows };
        });
      }),
    )
    .filter((range) => range.end > 0);
}

function bytesOf({ file, block }: BlockRange): number {
  return (file.bytes * block.rows) / file.rows;
}

/** As in Hive, a sample by size takes whole blocks until it has at least that much. */
function sampled(ranges: readonly BlockRange[], { sample }: TableSource): readonly BlockRange[] {
  if (sample === undefined || sample.unit === "rows") return ranges;
  const total = ranges.reduce((sum, range) => sum + bytesOf(range), 0);
  let wanted = sample.unit === "bytes" ? sample.amount : (total * sample.amount) / 100;
  return ranges.filter((range) => (wanted -= bytesOf(range)) + bytesOf(range) > 0);
}

function splitByBucket(ranges: readonly BlockRange[], count: number): Split[] {
  const splits = Array.from({ length: count }, (): BlockRange[] => []);
  for (const range of ranges) splits[range.file.bucket! % count].push(range);
  return splits;
}

/**
 * Depends on the data and the settings alone, never on the number of workers. There is always at least one.
 * Of a large table, the blocks in which no row `mayPass` are left out.
 */
export function splitTable(
  table: Table,
  source: TableSource,
  settings: Settings,
  mayPass?: (block: Block) => boolean,
): Split[] {
  const all = sampled(wholeBlocks(table, source), source);
  const skips = mayPass && !source.sample && all.some(({ block }) => block.rows > BLOCK_ROWS / 2);
  const ranges = skips ? all.filter(({ block }) => mayPass(block)) : all;
  if (source.buckets !== undefined) return splitByBucket(ranges, source.buckets);
  if (combinesFiles(settings)) return splitEvenly(ranges, settings, settings.read("mapreduce.job.maps"));
  const byFile = new Map<DataFile, BlockRange[]>();
  for (const range of ranges) getOrMake(byFile, range.file, () => []).push(range);
  if (byFile.size === 0 || byFile.size > MAX_SPLITS) return splitEvenly(ranges, settings, MAX_SPLITS);
  const each = Math.ceil(settings.read("mapreduce.job.maps") / byFile.size);
  return [...byFile.values()].flatMap((ofFile) => splitEvenly(ofFile, settings, each));
}

/** `asked` is the least number of splits that is wanted. */
function splitEvenly(ranges: readonly BlockRange[], settings: Settings, asked: number): Split[] {
  const rows = ranges.reduce((sum, range) => sum + range.end, 0);
  const bytes = ranges.reduce((sum, range) => sum + bytesOf(range), 0);
  const { fewest, most } = mapTaskRange(bytes, settings);
  const wanted = Math.max(fewest, Math.min(most, taskCountFor(rows, BLOCK_ROWS)), asked);
  const count = Math.max(1, Math.min(wanted, rows, MAX_SPLITS));
  const keepsBlocksWhole = rows / count >= BLOCK_ROWS;

  const splits = Array.from({ length: count }, (): BlockRange[] => []);
  const splitOf = (row: number): number => Math.floor((row * count) / rows);
  let before = 0;
  for (const range of ranges) {
    for (let start = 0; start < range.end;) {
      const split = splitOf(before + (keepsBlocksWhole ? range.end >> 1 : start));
      const end = keepsBlocksWhole ? range.end : Math.min(range.end, Math.ceil(((split + 1) * rows) / count) - before);
      splits[split].push({ ...range, start, end });
      start = end;
    }
    before += range.end;
  }
  return splits.filter((split, i) => i === 0 || split.length > 0);
}

const rowIdsByFile = memoize(
  ({ files }: Partition) => new Map(withRowIds(files).map(({ rowIds }, i) => [files[i], rowIds])),
);

export function pieceOf(table: Table, range: BlockRange, columns: readonly ScanColumn[]): ScanPiece<Column> {
  const { partition, file, block, position, firstRow, start, end } = range;
  const sourceOf = ({ from }: ScanColumn): ScanPiece<Column>["columns"][number] => {
    if (from === "block__offset__inside__file") return { firstRow };
    if (from === "row__id") {
      const ids = isFullAcid(table) ? rowIdsByFile(partition).get(file)?.[position] : undefined;
      return ids === undefined ? { constant: null } : "columns" in ids ? { stored: ids.columns[0] } : ids;
    }
    if (from === "input__file__name") return { constant: pathOf(table, partition, file) };
    const stored = table.columns.length;
    return from < stored ? { stored: block.columns[from] } : { constant: partition.values[from - stored] };
  };
  return { start, end, columns: columns.map(sourceOf) };
}
