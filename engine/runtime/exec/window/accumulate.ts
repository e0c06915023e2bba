// Aggregates over frames in O(n log n), with nothing but an accumulator's `iterate` and `merge`.
//
// Each frame is a group. Rounding a frame's edges inwards, to multiples of a step, gives its core. Neighbouring frames
// share a core, so there are fewer cores than frames; their partial results come from the same method with a longer
// step. A frame then takes the rows before its core, the core's partial result, and the rows after it. Nothing is ever
// subtracted, and a running total of doubles adds its rows in order, to the last bit as Hive does.
import type { Accumulator, AggregateBinding, Frames } from "../../../functions/definition.ts";
import type { Column } from "../../../values/columns/column.ts";
import { fieldColumns } from "../../../values/columns/fields.ts";
import { childTypes } from "../../../values/types/hive-type.ts";
import type { LoopGenerator } from "../../codegen/generator.ts";
import type { Loop } from "../../codegen/loop.ts";

export interface FramedAggregate {
  readonly generator: LoopGenerator;
  readonly binding: Extract<AggregateBinding, { accumulator: unknown }>;
  readonly args: readonly Column[];
  /** For DISTINCT: the last row before each that has the same arguments, or -1. */
  readonly repeats: Int32Array | undefined;
  /** Whether frames start, or end, where their partitions do. Such an edge is shared already, and is not rounded. */
  readonly isStartFixed: boolean;
  readonly isEndFixed: boolean;
}

/** Frames, each listed once, and which of them each of the original frames is. */
export interface SharedFrames extends Frames {
  readonly numbers: Int32Array;
}

/** How much longer each step is than the one before, as a power of two. */
const STEP_BITS = 2;

/** Frames that cover each row at most this many times are quicker to go through than to share. */
const DIRECT_PASSES = 10;

const NO_CORE = -1;

/** Edges are first rounded inwards to multiples of their steps. A frame that this empties gets `NO_CORE`. */
export function shareFrames(frames: Frames, startStep = 1, endStep = 1): SharedFrames {
  const { length } = frames.starts;
  const [starts, ends, numbers] = [new Int32Array(length), new Int32Array(length), new Int32Array(length)];
  const isRounded = startStep > 1 || endStep > 1;
  let count = 0;
  for (let frame = 0, lastStart = -1, lastEnd = -1; frame < length; frame++) {
    const start = (frames.starts[frame] + startStep - 1) & -startStep;
    const end = frames.ends[frame] & -endStep;
    if (isRounded && start >= end) {
      numbers[frame] = NO_CORE;
      continue;
    }
    if (start !== lastStart || end !== lastEnd) {
      starts[count] = lastStart = start;
      ends[count++] = lastEnd = end;
    }
    numbers[frame] = count - 1;
  }
  return { starts: starts.subarray(0, count), ends: ends.subarray(0, count), numbers };
}

function isWorthSharing({ repeats, isStartFixed, isEndFixed }: FramedAggregate, { starts, ends }: Frames): boolean {
  // Which rows are repeats depends on where a frame starts, so it must start where its core does.
  if ((repeats && !isStartFixed) || (isStartFixed && isEndFixed) || starts.length === 0) return false;
  let covered = 0;
  for (let frame = 0; frame < starts.length; frame++) covered += ends[frame] - starts[frame];
  return covered > DIRECT_PASSES * (ends[ends.length - 1] - starts[0]);
}

/** An accumulator with a group for each frame. */
export function accumulateFrames(aggregate: FramedAggregate, frames: Frames, step = 1 << STEP_BITS): Accumulator {
  const { generator, binding, args, repeats, isStartFixed, isEndFixed } = aggregate;
  const cores = isWorthSharing(aggregate, frames)
    ? shareFrames(frames, isStartFixed ? 1 : step, isEndFixed ? 1 : step)
    : undefined;
  const partials = cores && accumulateFrames(aggregate, cores, step << STEP_BITS).terminatePartial(cores.starts.length);

  const accumulator = binding.accumulator(generator.arena);
  accumulator.reserve(frames.starts.length);
  const forEachFrame = (feed: (loop: Loop, start: string, end: string) => void): void => {
    const loop = generator.newLoop();
    feed(
      loop,
      loop.define(`${loop.bind(frames.starts, "starts")}[row]`, "start"),
      `${loop.bind(frames.ends, "ends")}[row]`,
    );
    loop.run(frames.starts.length);
  };
  const iterate = (loop: Loop, start: string, from: string, upTo: string): void => {
    const next = loop.name("next");
    loop.block(`for (let ${next} = ${from}, end = ${upTo}; ${next} < end; ${next}++)`, () => {
      if (repeats) loop.line(`if (${loop.bind(repeats, "repeats")}[${next}] >= ${start}) continue;`);
      const values = args.map((column, i) =>
        generator.read(loop, binding.params[i], column, next, accumulator.takesSpans),
      );
      accumulator.iterate(loop, "row", values);
    });
  };
  if (!cores || !partials) {
    forEachFrame((loop, start, end) => iterate(loop, start, start, end));
    return accumulator;
  }

  const coreOf = (loop: Loop): string => loop.define(`${loop.bind(cores.numbers, "cores")}[row]`, "core");
  const edgeOfCore = (loop: Loop, edges: Int32Array, start: string): string => {
    const core = coreOf(loop);
    return `(${core} === ${NO_CORE} ? ${start} : ${loop.bind(edges, "edges")}[${core}])`;
  };
  if (!isStartFixed) forEachFrame((loop, start) => iterate(loop, start, start, edgeOfCore(loop, cores.starts, start)));
  forEachFrame((loop) => {
    const core = coreOf(loop);
    loop.block(`if (${core} !== ${NO_CORE})`, () => {
      const isSplit = binding.partial.kind === "struct" && binding.returns.kind !== "struct";
      const types = isSplit ? childTypes(binding.partial) : [binding.partial];
      const parts = (isSplit ? fieldColumns(partials, generator.arena) : [partials]).map((part, i) =>
        generator.read(loop, types[i], part, core, accumulator.takesSpans),
      );
      accumulator.merge(loop, "row", parts);
    });
  });
  forEachFrame((loop, start, end) => iterate(loop, start, edgeOfCore(loop, cores.ends, start), end));
  return accumulator;
}
