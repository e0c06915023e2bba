import { apart } from "../../../base/apart.ts";
import { fieldsIn } from "../../../plan/expression.ts";
import type { ReduceSink, SortKey } from "../../../plan/operators.ts";
import { shuffledFields } from "../../../plan/plan.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { withRoom } from "../../../values/columns/arrays.ts";
import type { Batch } from "../../../values/columns/batch.ts";
import { BLOCK_ROWS, type Column } from "../../../values/columns/column.ts";
import { blockBytes } from "../../../values/columns/storage.ts";
import { flatten } from "../../../values/columns/take.ts";
import { readWide } from "../../../values/columns/wide.ts";
import { isInstant, isNumeric } from "../../../values/types/hive-type.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import { KeyTable } from "../keys/key-table.ts";
import { rankBySorting } from "./rank-by-sorting.ts";
import { TopKeys } from "./top-keys.ts";

/** Drops rows that rank too low within their task, since among all rows they can only rank lower. */
export interface RankLimiter {
  offer(batch: Batch): readonly Batch[];
  drain(): readonly Batch[];
}

/** Each partition keeps a sorted list this long at most. */
const MOST_LEADERS = 32;

/** The longer rows are held, the more of them are overtaken. */
const HELD_BYTES = 128_000_000;

export function limiterOf(generator: LoopGenerator, sink: ReduceSink): RankLimiter | undefined {
  if (sink.topN !== undefined && sink.topN < BLOCK_ROWS) return new TopKeys(generator, sink, sink.topN);
  if (!sink.rankLimit) return undefined;
  const partitionFields = fieldsIn(sink.partitionBy);
  const key = sink.keys.find(({ field }) => !partitionFields.has(field.id));
  const type = key?.field.type;
  const hasScore = type && (isNumeric(type) || isInstant(type) || type.kind === "date");
  if (hasScore && sink.rankLimit.count <= MOST_LEADERS) return new Leaders(generator, sink, key);
  const limit = rankBySorting(generator, sink);
  return { offer: (batch) => [limit(batch)], drain: () => [] };
}

/** A number for each row that is no lower than that of any row which sorts after it. */
function scoresOf(column: Column, { descending, nullsFirst }: SortKey, arena: Arena): Float64Array {
  const vector = flatten(column, arena);
  const scores = arena.zeros(Float64Array, vector.length);
  if (vector.kind === "number") scores.set(vector.values);
  else if (vector.kind === "wide") {
    for (let row = 0; row < scores.length; row++)
      scores[row] = Number(vector.instant ? vector.low[row] : readWide(vector, row));
  }
  const { nulls } = vector;
  const [sign, ofNull] = [descending ? 1 : -1, nullsFirst ? Infinity : -Infinity];
  for (let row = 0; row < scores.length; row++) {
    scores[row] = nulls?.[row] === 1 ? ofNull : sign * (Number.isNaN(scores[row]) ? Infinity : scores[row]);
  }
  return scores;
}

/** Follows the best few values of the first ordering key in each partition, and keeps the rows that equal or beat them. */
class Leaders implements RankLimiter {
  readonly #generator: LoopGenerator;
  readonly #sink: ReduceSink;
  readonly #key: SortKey;
  #partitions: KeyTable | undefined;
  /** For each partition, its best scores, worst first. */
  #best: Float64Array = new Float64Array(0);
  #held: { batch: Batch; slots: Int32Array; scores: Float64Array }[] = [];
  #heldBytes = 0;

  constructor(generator: LoopGenerator, sink: ReduceSink, key: SortKey) {
    this.#generator = generator;
    this.#sink = sink;
    this.#key = key;
  }

  offer(batch: Batch): readonly Batch[] {
    const { arena } = this.#generator;
    const { partitionBy, rankLimit } = this.#sink;
    const { count, isDense } = rankLimit!;
    const keys = partitionBy.map((expr) => this.#generator.column(expr, batch));
    const types = partitionBy.map(({ type }) => type);
    const partitions = (this.#partitions ??= new KeyTable(types, arena));
    const slots = keys.length > 0 ? partitions.assign(this.#generator, keys, batch.rows).slots : arena.ints(batch.rows);
    const scores = scoresOf(batch.column(this.#key.field.id), this.#key, arena);
    const before = this.#best.length;
    this.#best = withRoom(this.#best, Math.max(1, partitions.size) * count, arena).fill(-Infinity, before);
    admit(this.#best, count, isDense, slots, scores);
    this.#held.push({ batch, slots, scores });
    this.#heldBytes += blockBytes(batch.toBlock(shuffledFields(this.#sink))) + slots.byteLength + scores.byteLength;
    return this.#heldBytes + this.#best.byteLength + partitions.byteLength > HELD_BYTES ? this.drain() : [];
  }

  /** Also forgets the partitions, of which there may be as many as rows. */
  drain(): readonly Batch[] {
    const [best, { count }] = [this.#best, this.#sink.rankLimit!];
    [this.#best, this.#partitions, this.#heldBytes] = [new Float64Array(0), undefined, 0];
    return this.#held
      .splice(0)
      .map(({ batch, slots, scores }) => batch.pick(leading(best, count, slots, scores, this.#generator.arena)));
  }
}

const admit = apart(
  (best: Float64Array, count: number, isDense: boolean, slots: Int32Array, scores: Float64Array): void => {
    for (let row = 0; row < slots.length; row++) {
      const score = scores[row];
      const worst = Math.imul(slots[row], count);
      if (score <= best[worst]) continue;
      let place = worst;
      while (place + 1 < worst + count && best[place + 1] < score) place++;
      if (isDense && place + 1 < worst + count && best[place + 1] === score) continue;
      for (let at = worst; at < place; at++) best[at] = best[at + 1];
      best[place] = score;
    }
  },
);

const leading = apart(
  (best: Float64Array, count: number, slots: Int32Array, scores: Float64Array, arena: Arena): Int32Array => {
    const rows = arena.intRoom(slots.length);
    let kept = 0;
    for (let row = 0; row < slots.length; row++) {
      rows[kept] = row;
      kept += Number(scores[row] >= best[Math.imul(slots[row], count)]);
    }
    return rows.subarray(0, kept);
  },
);
