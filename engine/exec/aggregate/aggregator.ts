import type { LoopGenerator } from "../../codegen/generator.ts";
import type { Loop } from "../../codegen/loop.ts";
import { isDeterministic } from "../../codegen/purity.ts";
import type { Batch } from "../../columns/batch.ts";
import { type Column, numberColumn } from "../../columns/column.ts";
import { blaming } from "../../errors.ts";
import type { Accumulator, AggregateBinding, Sharing } from "../../functions/definition.ts";
import { expressionKey } from "../../plan/expression-key.ts";
import { columnExpr, constantExpr, type Expr } from "../../plan/expression.ts";
import type { Aggregation } from "../../plan/operators.ts";
import { childTypes, type HiveType, INT, STRING } from "../../types/hive-type.ts";
import { KeyTable } from "../keys/key-table.ts";
import { bufferedAccumulator } from "./buffers.ts";

/** Estimates, since what a buffer holds on the JavaScript heap cannot be measured. */
const BYTES_PER_GROUP = { arrays: 16, buffer: 96 };
const BYTES_PER_COLLECTED_VALUE = 24;

function canGrow(type: HiveType): boolean {
  return type.kind === "array" || type.kind === "map" || childTypes(type).some(canGrow);
}

export function resolveAggregation(generator: LoopGenerator, aggregation: Aggregation): AggregateBinding {
  const { name, args, span, isDistinct, isAllColumns, mode } = aggregation;
  const call = { ...generator.call(name, args, span), isDistinct, isAllColumns, isWindowing: false, mode };
  return blaming(span, () => generator.definitionOf("aggregate", aggregation).resolve(call));
}

/** One aggregate's state for all the groups of a table, fed as its mode says. */
export class Aggregator {
  readonly #generator: LoopGenerator;
  readonly #aggregation: Aggregation;
  readonly #binding: AggregateBinding;
  readonly #accumulator: Accumulator;
  /** The arguments, or the partial result: as separate fields for an accumulator that keeps them so. */
  readonly #inputs: readonly Expr[];
  readonly #merges: boolean;
  /** The pairs of group and arguments that a DISTINCT aggregate has been fed. */
  readonly #seen: KeyTable | undefined;
  /** The evaluator also served the tables that have been flushed. */
  readonly #collectedEarlier: number;
  #groups = 0;
  #rows = 0;

  constructor(
    generator: LoopGenerator,
    aggregation: Aggregation,
    binding: AggregateBinding,
    common: Map<string, unknown>,
  ) {
    const { mode, args, partial, isDistinct } = aggregation;
    this.#generator = generator;
    this.#aggregation = aggregation;
    this.#binding = binding;
    this.#collectedEarlier = this.#collected();
    this.#merges = mode === "PARTIAL2" || mode === "FINAL";
    const sharing = this.#merges || isDistinct ? undefined : sharingIn(common, args);
    this.#accumulator =
      "evaluator" in binding ? bufferedAccumulator(binding.evaluator, binding) : binding.accumulator(sharing);
    this.#inputs = this.#merges && partial ? partsOf(columnExpr(partial), binding) : args;
    this.#seen = isDistinct && !this.#merges ? new KeyTable([...args.map((arg) => arg.type), INT]) : undefined;
  }

  get skipsRepeats(): boolean {
    return this.#seen !== undefined;
  }

  get byteLength(): number {
    const hasBuffers = "evaluator" in this.#binding;
    const collected = this.#collected() - this.#collectedEarlier;
    return this.#groups * BYTES_PER_GROUP[hasBuffers ? "buffer" : "arrays"] + collected + (this.#seen?.byteLength ?? 0);
  }

  reserve(groups: number): void {
    this.#groups = groups;
    this.#accumulator.reserve(groups);
  }

  /** Adds this aggregate's part to a loop over the batch. */
  write(loop: Loop, group: string, batch: Batch): void {
    this.#rows += batch.rows;
    const inputs = this.#inputs.map((input) => this.#generator.write(loop, input, batch));
    if (this.#merges) this.#accumulator.merge(loop, group, inputs);
    else this.#accumulator.iterate(loop, group, inputs);
  }

  /** The rows whose arguments are new to their group. */
  unseenRows(batch: Batch, groups: Int32Array | null): Int32Array | undefined {
    const args = this.#inputs.map((input) => this.#generator.column(input, batch));
    return this.#seen?.assign(this.#generator, groups ? [...args, numberColumn(groups)] : args, batch.rows).newRows;
  }

  finish(): Column {
    const { mode, span } = this.#aggregation;
    const isPartial = mode === "PARTIAL1" || mode === "PARTIAL2";
    return blaming(span, () => this.#accumulator[isPartial ? "terminatePartial" : "terminate"](this.#groups));
  }

  #collected(): number {
    const binding = this.#binding;
    if (!("evaluator" in binding && canGrow(binding.partial))) return 0;
    return binding.evaluator.collectedBytes ?? this.#rows * BYTES_PER_COLLECTED_VALUE;
  }
}

function sharingIn(common: Map<string, unknown>, args: readonly Expr[]): Sharing | undefined {
  if (!args.every(isDeterministic)) return undefined;
  return <State>(name: string, among: string, make: () => State) => {
    const key = among === "all" ? name : `${name}(${args.map(expressionKey).join()})`;
    const isOwner = !common.has(key);
    if (isOwner) common.set(key, make());
    return { state: common.get(key) as State, isOwner };
  };
}

function partsOf(partial: Expr, binding: AggregateBinding): Expr[] {
  if ("evaluator" in binding || partial.type.kind !== "struct" || binding.returns.kind === "struct") return [partial];
  return partial.type.fields.map(({ name, type }) => ({
    kind: "call",
    name: ".",
    args: [partial, constantExpr(name, STRING)],
    type,
  }));
}
