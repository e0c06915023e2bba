import { blaming } from "../../../base/errors.ts";
import type { Frames, WindowRows } from "../../../functions/definition.ts";
import { functionOfKind, lookupFunction } from "../../../functions/registry.ts";
import type { Ordering, WindowCall, WindowFrame } from "../../../plan/operators.ts";
import type { Batch } from "../../../values/columns/batch.ts";
import type { Column } from "../../../values/columns/column.ts";
import { sliceColumn } from "../../../values/columns/take.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import { say } from "../messages.ts";
import { aggregateFrames } from "./aggregates.ts";
import { framesOf, hasDistance, type Layout } from "./frames.ts";
import { findRuns } from "./runs.ts";
import type { Workspace } from "./workspace.ts";

type Evaluate = (window: WindowRows, space: Workspace) => Column;

const BYTES_PER_RESULT = 8;

function bind(generator: LoopGenerator, call: WindowCall, orderBy: readonly Ordering[]): Evaluate {
  const { name, args, span, frame, isDistinct, isAllColumns } = call;
  const site = generator.call(name, args, span);
  const liesAside = frame.start > 0 || frame.end < 0;
  if (frame.unit === "range" && liesAside && hasDistance(orderBy[0].expr.type)) {
    const distance = String(frame.start > 0 ? frame.start : -frame.end);
    site.warn(say(frame.start > 0 ? "runtime.rangeStart" : "runtime.rangeEnd", { distance }));
  }
  if (lookupFunction(name)?.kind === "window") {
    const binding = functionOfKind("window", name).resolve(site);
    return (window) => binding.evaluate(window);
  }
  const binding = generator
    .definitionOf("aggregate", call)
    .resolve({ ...site, isDistinct, isAllColumns, isWindowing: true });
  return (window, space) => aggregateFrames(call, binding, window, space);
}

function layoutOf(space: Workspace, orderBy: readonly Ordering[]): Layout {
  const { partitions } = space.chunk;
  const types = orderBy.map(({ expr }) => expr.type);
  const keys = (): Column[] => orderBy.map(({ expr }) => space.column(expr));
  let peers: Int32Array | undefined;
  return {
    partitions,
    orderBy,
    peers: () => (peers ??= findRuns(types, keys(), partitions, space.arena)),
    key: () => space.column(orderBy[0].expr),
  };
}

/** Adds a column for each call to a chunk's batches. */
export function windowing(
  generator: LoopGenerator,
  calls: readonly WindowCall[],
  orderBy: readonly Ordering[],
): (space: Workspace) => Iterable<Batch> {
  const evaluators = calls.map((call) => blaming(call.span, () => bind(generator, call, orderBy)));
  const fields = calls.map((call) => call.field);
  return function* (space) {
    const { batches, rows } = space.chunk;
    const layout = layoutOf(space, orderBy);
    // Calls with one frame usually stand together, so only the last is kept.
    let last: { readonly frame: WindowFrame; readonly frames: Frames } | undefined;
    const framesFor = (frame: WindowFrame): Frames => {
      if (last?.frame.unit !== frame.unit || last.frame.start !== frame.start || last.frame.end !== frame.end) {
        last = { frame, frames: framesOf(frame, layout) };
      }
      return last.frames;
    };

    space.charge(rows * calls.length * BYTES_PER_RESULT);
    const results = calls.map(({ args, frame, span }, i) => {
      const columns = args.map((arg) => space.column(arg));
      const window = { ...layout, arena: space.arena, rows, args: columns, frames: () => framesFor(frame) };
      return blaming(span, () => evaluators[i](window, space));
    });
    let start = 0;
    for (const batch of batches) {
      const columns = results.map((column) => sliceColumn(column, start, start + batch.rows, generator.arena));
      yield batch.with(fields, columns);
      start += batch.rows;
    }
  };
}
