// Hive's readers merge delete deltas into every scan. Here that is done once, when they are written or opened: a file's
// blocks become views of the rows that are left, so queries cost no more, and nothing else need know of deleted rows.
import { getOrMake } from "../../../base/memo.ts";
import { HEAP } from "../../../values/columns/arena.ts";
import { indexRoom } from "../../../values/columns/arrays.ts";
import { type Block, type Column, type IndexArray, totalRows } from "../../../values/columns/column.ts";
import { totalBytes } from "../../../values/columns/storage.ts";
import { take } from "../../../values/columns/take.ts";
import type { DataFile } from "../table.ts";
import { withRowIds } from "./originals.ts";
import { compareIds, idReader, listedIds, type RowId } from "./row-ids.ts";

interface IdList {
  readonly rows: number;
  readonly at: (row: number) => RowId;
}

/** The first row, from `start` on, whose id is not before this one. */
function seek({ rows, at }: IdList, id: RowId, start = 0): number {
  // Deleted rows are often neighbours.
  if (start < rows && compareIds(at(start), id) >= 0) return start;
  let [low, high] = [start, rows];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (compareIds(at(middle), id) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The rows of a block that no list names, unless that is all of them. */
function survivors(block: IdList, deleted: readonly IdList[]): IndexArray | undefined {
  let isDeleted: Uint8Array | undefined;
  let count = block.rows;
  for (const list of deleted) {
    for (let next = seek(list, block.at(0)), row = 0; next < list.rows && row < block.rows; next++) {
      const id = list.at(next);
      row = seek(block, id, row);
      if (row === block.rows || compareIds(block.at(row), id) !== 0) continue;
      isDeleted ??= new Uint8Array(block.rows);
      count -= 1 - isDeleted[row];
      isDeleted[row++] = 1;
    }
  }
  if (isDeleted === undefined) return undefined;
  const kept = indexRoom(block.rows, count, HEAP);
  for (let row = 0, at = 0; row < block.rows; row++) if (isDeleted[row] === 0) kept[at++] = row;
  return kept;
}

/** Gives views of some rows of blocks. Columns that shared an index share the new one. */
function picker(rows: IndexArray): (block: Block) => Block {
  const indexes = new Map<IndexArray | null, IndexArray | null>();
  const pick = (column: Column): Column => ({
    vector: column.vector,
    index: getOrMake(indexes, column.index, () => take(column, rows).index),
  });
  return ({ columns }) => ({ rows: rows.length, columns: columns.map(pick) });
}

function withoutRows(file: DataFile, deleted: readonly IdList[]): DataFile {
  const { original, rowIds = [] } = file;
  const kept = rowIds.map((ids, i) => survivors({ rows: file.blocks[i].rows, at: idReader(ids) }, deleted));
  if (kept.every((rows) => rows === undefined)) return file;
  const pickers = kept.map((rows) => rows && picker(rows));
  const trimmed = <Item>(items: readonly Item[], blockOf: (item: Item, i: number) => Block): (Item | Block)[] =>
    items.flatMap((item, i) => (kept[i]?.length === 0 ? [] : [pickers[i]?.(blockOf(item, i)) ?? item]));
  const whole = file.whole ?? file;
  const blocks = trimmed(file.blocks, (block) => block);
  const ids = trimmed(rowIds, (each, i) => listedIds(each, file.blocks[i].rows));
  const listed = ids.filter((each): each is Block => "columns" in each && !whole.rowIds?.includes(each));
  return {
    ...file,
    whole,
    blocks,
    rowIds: ids,
    rows: totalRows(blocks),
    bytes: whole.bytes + totalBytes(listed),
    original: original && { columns: original.columns, blocks: trimmed(original.blocks, (block) => block) },
  };
}

/** A partition's files, less the rows that these delete deltas name. */
export function applyDeletes(files: readonly DataFile[], deltas: readonly DataFile[]): readonly DataFile[] {
  const deleted = deltas.flatMap(({ deletes }) => (deletes ? { rows: deletes.rows, at: idReader(deletes) } : []));
  return deleted.length === 0 ? files : withRowIds(files).map((file) => withoutRows(file, deleted));
}
