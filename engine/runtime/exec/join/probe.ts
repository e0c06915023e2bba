import type { Expr, Field } from "../../../plan/expression.ts";
import type { JoinKind } from "../../../plan/operators.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { everyRow, gather, range, scatter } from "../../../values/columns/arrays.ts";
import { Batch, listed } from "../../../values/columns/batch.ts";
import { constantColumn } from "../../../values/columns/build.ts";
import { BLOCK_ROWS } from "../../../values/columns/column.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import { passingRows } from "../select-rows.ts";
import type { JoinTable, Pairs } from "./join-table.ts";

export interface ProbeSpec {
  /** As if the probing side were the left one. In a `mirrored-semi`, the buffered side is the one that is kept. */
  readonly kind: JoinKind | "mirrored-semi";
  readonly keys: readonly Expr[];
  readonly residual: Expr | undefined;
  readonly probeFields: readonly Field[];
}

/** Joins a stream of batches to one buffered side. */
export class Probe {
  readonly #generator: LoopGenerator;
  readonly #table: JoinTable;
  readonly #buffered: Batch;
  readonly #spec: ProbeSpec;
  /** Which buffered rows have found a match, for the joins that emit them at the end. */
  readonly #matched: Uint8Array | null;

  constructor(generator: LoopGenerator, table: JoinTable, spec: ProbeSpec) {
    const { arena } = generator;
    this.#generator = generator;
    this.#table = table;
    this.#buffered = Batch.of(table.fields, table.block, arena);
    this.#spec = spec;
    const tracksMatches = spec.kind === "right" || spec.kind === "full" || spec.kind === "mirrored-semi";
    this.#matched = tracksMatches ? arena.zeros(Uint8Array, table.rows) : null;
  }

  *process(batch: Batch): Generator<Batch> {
    const { arena } = this.#generator;
    const { kind, keys, residual } = this.#spec;
    const columns = keys.map((key) => this.#generator.column(key, batch));
    /** The first probing row that has not been emitted yet. */
    let nextRow = 0;
    for (const candidates of this.#table.match(this.#generator, columns, batch.rows, kind === "semi" && !residual)) {
      let pairs = residual ? this.#passing(residual, batch, candidates) : candidates;
      if (this.#matched) mark(this.#matched, pairs.buffered(null));
      if (kind === "left" || kind === "full") pairs = padded(pairs, nextRow, this.#table.rows, arena);
      if (kind === "semi")
        yield pairs.isSingle ? probed(batch, pairs) : batch.pick(firstOfEach(pairs.probe, nextRow, arena));
      else yield kind === "mirrored-semi" ? batch.slice(0, 0) : this.#join(batch, pairs);
      nextRow = Math.max(nextRow, (pairs.probe.at(-1) ?? -1) + 1);
    }
  }

  *finish(): Generator<Batch> {
    const matched = this.#matched;
    if (matched === null) return;
    const { kind, probeFields } = this.#spec;
    const wanted = kind === "mirrored-semi" ? 1 : 0;
    for (let start = 0; start < matched.length; start += BLOCK_ROWS) {
      const stretch = range(start, Math.min(start + BLOCK_ROWS, matched.length), this.#generator.arena);
      const rows = stretch.filter((row) => matched[row] === wanted);
      const nulls = probeFields.map((field) => constantColumn(field.type, null, rows.length));
      yield this.#buffered.pick(rows).with(probeFields, nulls);
    }
  }

  #join(batch: Batch, pairs: Pairs): Batch {
    return probed(batch, pairs).beside(this.#buffered.pickLate(pairs.probe.length, pairs.buffered));
  }

  #passing(residual: Expr, batch: Batch, pairs: Pairs): Pairs {
    const { arena } = this.#generator;
    if (pairs.probe.length === 0) return pairs;
    const kept = passingRows(this.#generator, residual, this.#join(batch, pairs));
    if (kept === null) return pairs;
    return {
      ...pairs,
      probe: gather(pairs.probe, kept, arena),
      buffered: (among) => pairs.buffered(among ? gather(kept, among, arena) : kept),
    };
  }
}

function probed(batch: Batch, { probe, isSingle }: Pairs): Batch {
  return isSingle && probe.length === batch.rows ? batch : batch.pick(probe);
}

function mark(marks: Uint8Array, rows: Int32Array): void {
  for (let i = 0; i < rows.length; i++) marks[rows[i]] = 1;
}

/** The distinct rows of a sorted list, from `nextRow` on. */
function firstOfEach(rows: Int32Array, nextRow: number, arena: Arena): Int32Array {
  let count = 0;
  const distinct = arena.ints(rows.length);
  for (let i = 0, next = nextRow; i < rows.length; i++) {
    if (rows[i] >= next) next = (distinct[count++] = rows[i]) + 1;
  }
  return distinct.subarray(0, count);
}

/** Pairs each complete row that has no match with `nullRow`, in its place among the others. */
function padded(pairs: Pairs, nextRow: number, nullRow: number, arena: Arena): Pairs {
  if (pairs.isSingle) {
    const rows = pairs.completeBefore;
    const matches = arena.intRoom(rows).fill(nullRow);
    scatter(matches, pairs.probe, pairs.buffered(null));
    return { ...pairs, probe: everyRow(rows, arena), buffered: listed(matches, arena) };
  }
  const room = pairs.probe.length + Math.max(0, pairs.completeBefore - nextRow);
  const [probe, buffered, matches] = [arena.intRoom(room), arena.intRoom(room).fill(nullRow), pairs.buffered(null)];
  let count = 0;
  let next = nextRow;
  for (let i = 0; i < pairs.probe.length; i++) {
    const row = pairs.probe[i];
    while (next < row) probe[count++] = next++;
    probe[count] = row;
    buffered[count++] = matches[i];
    next = row + 1;
  }
  while (next < pairs.completeBefore) probe[count++] = next++;
  return { ...pairs, probe: probe.subarray(0, count), buffered: listed(buffered.subarray(0, count), arena) };
}
