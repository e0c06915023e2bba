import { columnExpr, constantExpr, type Expr, type Field } from "../../../plan/expression.ts";
import type { ReduceSink, SortKey } from "../../../plan/operators.ts";
import { shuffledFields } from "../../../plan/plan.ts";
import { Batch } from "../../../values/columns/batch.ts";
import { type Block, BLOCK_ROWS, totalRows } from "../../../values/columns/column.ts";
import { concatBlocks } from "../../../values/columns/concat.ts";
import { readerOf } from "../../../values/columns/read.ts";
import { compactBlock } from "../../../values/columns/take.ts";
import { BOOLEAN, isComplex, isFloating } from "../../../values/types/hive-type.ts";
import type { Value } from "../../../values/types/value.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import { sortByKeys } from "./sort.ts";

const OPENING_ROWS = 2048;

/** Keeps only the rows of the first few distinct keys, ties included. */
export class TopKeys {
  readonly #generator: LoopGenerator;
  readonly #keys: readonly SortKey[];
  readonly #fields: readonly Field[];
  readonly #count: number;
  #kept: Block[] = [];
  /** Lets through the rows whose first key could still place. */
  #cutOff: Expr | undefined;

  constructor(generator: LoopGenerator, sink: ReduceSink, count: number) {
    this.#generator = generator;
    this.#keys = sink.keys;
    this.#fields = shuffledFields(sink);
    this.#count = count;
  }

  /** Gives back rows to send now, if ties have made too many to keep sorting. */
  offer(batch: Batch): Batch[] {
    // Sorting a few rows first gives a cut-off that spares most of the others.
    const opening = this.#cutOff ? 0 : Math.max(OPENING_ROWS, this.#count * 4);
    const isSplit = opening > 0 && opening < batch.rows;
    if (isSplit) this.#add(batch.slice(0, opening));
    this.#add(isSplit ? batch.slice(opening, batch.rows) : batch);
    return totalRows(this.#kept) > BLOCK_ROWS ? this.drain() : [];
  }

  #add(batch: Batch): void {
    const rows = this.#cutOff && this.#generator.select(this.#cutOff, batch, null, batch.arena.intRoom(batch.rows));
    if (rows?.length === 0) return;
    const offered = (rows ? batch.pick(rows) : batch).toBlock(this.#fields);
    const types = this.#fields.map((field) => field.type);
    const all = Batch.of(this.#fields, concatBlocks(types, [...this.#kept, offered], batch.arena), batch.arena);
    const { order, startsRun } = sortByKeys(all, this.#keys);
    let [end, keys] = [0, 0];
    while (end < order.length && keys + startsRun[end] <= this.#count) keys += startsRun[end++];
    this.#kept = [compactBlock(all.pick(order.subarray(0, end)).toBlock(this.#fields), batch.arena)];

    const [first] = this.#keys;
    if (first && end > 0 && keys === this.#count) {
      this.#cutOff = noWorseThan(first, readerOf(first.field.type, all.column(first.field.id))(order[end - 1]));
    }
  }

  drain(): Batch[] {
    return this.#kept.splice(0).map((block) => Batch.of(this.#fields, block, this.#generator.arena));
  }
}

/** Written as "not surely worse", so that NaN, and a NULL that sorts first, get through although they compare as nothing. */
function noWorseThan({ field, descending, nullsFirst }: SortKey, last: Value): Expr | undefined {
  if (last === null || isComplex(field.type) || (isFloating(field.type) && Number.isNaN(last))) return undefined;
  const args = [columnExpr(field), constantExpr(last, field.type)];
  const isWorse: Expr = { kind: "call", name: descending ? "<" : ">", args, type: BOOLEAN };
  return { kind: "call", name: nullsFirst ? "isnottrue" : "isfalse", args: [isWorse], type: BOOLEAN };
}
