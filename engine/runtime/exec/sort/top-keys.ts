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

/** So few rows are simply sorted. */
const FEW_ROWS = 1024;
/** A denser sample saves nothing. */
const LEAST_STRIDE = 3;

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
    const { arena } = batch;
    let offered = this.#passing(batch);
    // The best of a sample give a cut-off that spares most of the others, even if each row beats those before it.
    const few = Math.max(FEW_ROWS, this.#count * LEAST_STRIDE ** 2);
    if (offered.rows > few) {
      const stride = Math.floor(Math.sqrt(offered.rows / Math.max(1, this.#count)));
      const sample = arena.intRoom(Math.floor(offered.rows / stride));
      for (let i = 0; i < sample.length; i++) sample[i] = i * stride;
      this.#best(offered.pick(sample));
      offered = this.#passing(offered);
    }
    if (offered.rows === 0) return [];
    const types = this.#fields.map((field) => field.type);
    const blocks = [...this.#kept, (offered.rows > few ? this.#best(offered) : offered).toBlock(this.#fields)];
    const all = Batch.of(this.#fields, concatBlocks(types, blocks, arena), arena);
    this.#kept = [compactBlock(this.#best(all).toBlock(this.#fields), arena)];
    return totalRows(this.#kept) > BLOCK_ROWS ? this.drain() : [];
  }

  #passing(batch: Batch): Batch {
    if (this.#cutOff === undefined) return batch;
    return batch.pick(this.#generator.select(this.#cutOff, batch, null, batch.arena.intRoom(batch.rows)));
  }

  /** The rows of the first keys, in order. If there are keys enough, the last of them becomes the cut-off. */
  #best(batch: Batch): Batch {
    const { order, startsRun } = sortByKeys(batch, this.#keys);
    let [end, keys] = [0, 0];
    while (end < order.length && keys + startsRun[end] <= this.#count) keys += startsRun[end++];
    const [first] = this.#keys;
    if (first && end > 0 && keys === this.#count)
      this.#cutOff = noWorseThan(first, readerOf(first.field.type, batch.column(first.field.id))(order[end - 1]));
    return batch.pick(order.subarray(0, end));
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
