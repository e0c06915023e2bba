import { powerOfTwoFor } from "../../base/powers-of-two.ts";
import { engineOf } from "../../base/settings/modes.ts";
import type { Settings } from "../../base/settings/settings.ts";
import type { ReduceSink } from "../../plan/operators.ts";
import { inputsOf, operatorById, outputOf } from "../../plan/plan.ts";
import type { Vertex } from "../../plan/stages.ts";
import { partsOf } from "../../plan/vertices.ts";
import { Arena } from "../../values/columns/arena.ts";
import { type Block, type Column, totalRows } from "../../values/columns/column.ts";
import { newCrate } from "../../values/columns/crates.ts";
import { arraysOf, totalBytes } from "../../values/columns/storage.ts";
import { compact, compactBlock } from "../../values/columns/take.ts";
import type { HiveType } from "../../values/types/hive-type.ts";
import { coalesce } from "../exec/block-buffer.ts";
import type { SinkOutput } from "../exec/protocol.ts";
import { blocksFor } from "../exec/shuffle-blocks.ts";
import { columnsOf } from "../worker/transfer.ts";
import { type InputSources, type PlannedInput, scanInputs } from "./planned-scans.ts";
import { blocksIn } from "./sink-store.ts";
import { taskCountFor } from "./task-count.ts";

const LEAST_ROWS_PER_TASK = 16_384;

/** As on Tez, a shuffle that was split finely is given only as many reducers as what it really holds is worth. */
function reducerCount(sink: ReduceSink, blocks: readonly Block[], settings: Settings): number {
  if (!sink.isAuto) return partsOf(sink);
  const bytes = totalBytes(blocks);
  const bySize = powerOfTwoFor(bytes / Math.max(1, settings.read("hive.exec.reducers.bytes.per.reducer")));
  return Math.min(partsOf(sink), Math.max(bySize, taskCountFor(totalRows(blocks), LEAST_ROWS_PER_TASK)));
}

function reducerInputs(sinks: readonly ReduceSink[], { plan, store, settings }: InputSources): PlannedInput[] {
  const written = sinks.map((sink) => blocksIn(store.byTask(sink.id).flat()));
  const reducers = reducerCount(sinks[0], written.flat(), settings);
  const types = sinks.map(({ id }) => outputOf(plan, id).map((field) => field.type));
  return Array.from({ length: reducers }, (_, reducer) => ({
    input() {
      const [scratch, crate] = [new Arena(), newCrate()];
      const shares = written.map((blocks) => blocksFor(blocks, reducer, reducers, scratch));
      const blocks = shares.map((share, input) => coalescedCopy(types[input], share, crate));
      scratch.release();
      return { kind: "blocks", blocks };
    },
  }));
}

/** Joining small blocks copies most of their columns, so only the others need a copy of their own. */
function coalescedCopy(types: readonly HiveType[], blocks: readonly Block[], crate: Arena): Block[] {
  const originals = new Set<ArrayBufferLike>();
  for (const column of columnsOf(blocks)) for (const { buffer } of arraysOf(column)) originals.add(buffer);
  const owned = (column: Column): Column =>
    arraysOf(column).some((array) => originals.has(array.buffer)) ? compact(column, crate) : column;
  return coalesce(types, blocks, crate).map(({ rows, columns }) => ({ rows, columns: columns.map(owned) }));
}

/** Only MapReduce starts a task for each file, however small. */
function filesPerTask(files: readonly (readonly SinkOutput[])[], settings: Settings): number {
  if (engineOf(settings) === "mr") return 1;
  const tasks = taskCountFor(totalRows(blocksIn(files.flat())), LEAST_ROWS_PER_TASK);
  return Math.ceil(files.length / Math.max(tasks, settings.read("mapreduce.job.maps")));
}

/** What each task of a vertex reads: a split, a temporary file, or one reducer's share of the shuffles. */
export function taskInputs(vertex: Vertex, sources: InputSources): PlannedInput[] {
  const { plan, store, settings } = sources;
  const root = operatorById(plan, vertex.root);
  if (root.kind !== "TS") return reducerInputs(inputsOf(plan, root) as readonly ReduceSink[], sources);

  const { source } = root;
  if (source.kind === "values") return [{ input: () => ({ kind: "blocks", blocks: [] }) }];
  if (source.kind === "table") return scanInputs(vertex, sources);
  const files = store.byTask(root.inputs[0]);
  // No writer ran, but the readers still get a task, as a count of no rows is a row.
  if (files.length === 0) return [{ input: () => ({ kind: "blocks", blocks: [[]] }) }];
  const size = source.gathers === "all" ? files.length : (source.gathers ?? filesPerTask(files, settings));
  return Array.from({ length: Math.ceil(files.length / size) }, (_, task) => ({
    input() {
      const [own, crate] = [blocksIn(files.slice(task * size, (task + 1) * size).flat()), newCrate()];
      return { kind: "blocks", blocks: [own.map((block) => compactBlock(block, crate))] };
    },
  }));
}
