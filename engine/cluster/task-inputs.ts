import type { CatalogReader, Table } from "../catalog/table.ts";
import type { Block } from "../columns/column.ts";
import type { SinkOutput, TaskInput } from "../exec/protocol.ts";
import type { Operator, ReduceSink } from "../plan/operators.ts";
import { inputsOf, type Plan } from "../plan/plan.ts";
import type { Settings } from "../settings/settings.ts";
import type { SinkStore } from "./sink-store.ts";
import { pieceOf, splitTable } from "./splits.ts";

export interface PlannedInput {
  readonly input: TaskInput;
  /** The first table block that it reads. */
  readonly block?: Block;
}

export function blocksIn(outputs: readonly SinkOutput[]): Block[] {
  return outputs.flatMap((output) => output.blocks);
}

/** What each task of a vertex reads: a split, a temporary file, or one reducer's share of the shuffles. */
export function taskInputs(
  plan: Plan,
  root: Operator,
  store: SinkStore,
  catalog: CatalogReader,
  settings: Settings,
): PlannedInput[] {
  const reading = (blocks: readonly (readonly Block[])[]): PlannedInput => ({ input: { kind: "blocks", blocks } });
  if (root.kind !== "TS") {
    const sinks = inputsOf(plan, root) as readonly ReduceSink[];
    const written = sinks.map((sink) => store.byTask(sink.id));
    return Array.from({ length: sinks[0].reducers ?? 1 }, (_, reducer) =>
      reading(written.map((tasks) => blocksIn(tasks.map((outputs) => outputs[reducer])))),
    );
  }

  const { source } = root;
  if (source.kind === "values") return [reading([])];
  if (source.kind === "temporary") return store.byTask(root.inputs[0]).map((outputs) => reading([blocksIn(outputs)]));
  const table = catalog.relation(source.table) as Table;
  const maxRows = source.sample?.unit === "rows" ? source.sample.amount : Infinity;
  return splitTable(table, source, settings).map((split) => ({
    block: split.at(0)?.block,
    input: { kind: "scan", maxRows, pieces: split.map((range) => pieceOf(table, range, root.columns)) },
  }));
}
