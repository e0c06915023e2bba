import type { CatalogReader } from "../catalog/table.ts";
import type { Block } from "../columns/column.ts";
import type { ReduceSink } from "../plan/operators.ts";
import { inputsOf, operatorById, type Plan } from "../plan/plan.ts";
import type { Vertex } from "../plan/stages.ts";
import type { Settings } from "../settings/settings.ts";
import { type PlannedInput, scanInputs } from "./planned-scans.ts";
import { blocksIn, type SinkStore } from "./sink-store.ts";

/** What each task of a vertex reads: a split, a temporary file, or one reducer's share of the shuffles. */
export function taskInputs(
  plan: Plan,
  vertex: Vertex,
  store: SinkStore,
  catalog: CatalogReader,
  settings: Settings,
): PlannedInput[] {
  const root = operatorById(plan, vertex.root);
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
  if (source.kind === "table") return scanInputs(plan, vertex, store, catalog, settings);
  const files = store.byTask(root.inputs[0]);
  const size = source.gathers === "all" ? files.length : (source.gathers ?? 1);
  return Array.from({ length: Math.ceil(files.length / size) }, (_, task) =>
    reading([blocksIn(files.slice(task * size, (task + 1) * size).flat())]),
  );
}
