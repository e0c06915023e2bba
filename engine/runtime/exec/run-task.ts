import { locate, Warnings } from "../../base/errors.ts";
import { Settings } from "../../base/settings/settings.ts";
import type { UserFunctions } from "../../functions/definition.ts";
import type { Operator, OperatorId } from "../../plan/operators.ts";
import { consumersOf, operatorById, outputOf, type Plan } from "../../plan/plan.ts";
import { isFinalSink, isSink } from "../../plan/vertices.ts";
import { Arena, HEAP, outOfArena } from "../../values/columns/arena.ts";
import type { Batch } from "../../values/columns/batch.ts";
import { totalRows } from "../../values/columns/column.ts";
import { newCrate } from "../../values/columns/crates.ts";
import { LoopGenerator } from "../codegen/generator.ts";
import { MemoryMeter, overBudget } from "./memory.ts";
import { openOperator } from "./operators/index.ts";
import type { QuerySpec, SinkOutput, TaskResult, TaskSpec } from "./protocol.ts";
import { RowKeeper } from "./row-keeper.ts";
import { inputRows, readInput } from "./task-input.ts";
import type { QueryMemory, TaskContext, TaskOperator } from "./task-operator.ts";

/** Called between batches. It throws to stop the task, and returns a promise when the thread should be let go. */
export type Checkpoint = () => Promise<void> | undefined;

interface Node {
  readonly operator: Operator;
  readonly work: TaskOperator;
  readonly consumers: Node[];
  readonly code: Set<string>;
  rows: number;
  /** For one that drives the task: whether it has begun to, and whether its inputs have finished. */
  isDriving?: boolean;
  isFed?: boolean;
}

/** Work that can be paused at each step. A step that names a node has just fed one that drives, or ended its input. */
type Steps = Generator<Node | void, void>;

const MAX_LOOPS_SHOWN = 8;
const MAX_WARNINGS = 20;

/** Pushes one split, or one reducer's share of a shuffle, through a vertex's operators. */
export async function runTask(
  query: QuerySpec,
  shared: QueryMemory,
  spec: TaskSpec,
  checkpoint: Checkpoint,
  userFunctions?: UserFunctions,
): Promise<TaskResult> {
  const began = performance.now();
  const { plan } = query;
  const settings = new Settings(query.settings);
  const warnings = new Warnings(MAX_WARNINGS);
  let current: Node | undefined;

  const arena = new Arena();
  const generator = new LoopGenerator({
    context: { ...query.context, seed: spec.seed },
    userFunctions,
    arena,
    warn(message, span = current?.operator.span ?? { start: 0, end: 0 }) {
      warnings.add(message, span);
    },
  });
  generator.onLoop = (source): void => {
    if (spec.index === 0 && current && current.code.size < MAX_LOOPS_SHOWN) current.code.add(source);
  };
  const memory = new MemoryMeter(spec.allowance, (holder) => overBudget(plan, settings, holder));
  const outputs: TaskContext["outputs"] = new Map();
  const task: TaskContext = { plan, settings, generator, arena, memory, taskIndex: spec.index, query: shared, outputs };

  const cells = spec.watch?.cells ?? 0;
  const keepers = new Map(cells > 0 ? spec.vertex.operators.map((id) => [id, new RowKeeper(cells)]) : []);
  function* handOn(node: Node, produce: () => Iterable<Batch>): Steps {
    current = node;
    for (const batch of produce()) {
      node.rows += batch.rows;
      if (batch.rows > 0) keepers.get(node.operator.id)?.add(batch.toBlock(outputOf(plan, node.operator.id)));
      for (const consumer of batch.rows > 0 ? node.consumers : []) {
        const { id } = consumer.operator;
        if ((node.work.branch ?? id) === id) yield* feed(consumer, batch, node.operator.id);
      }
      yield;
      if (isSatisfied(node)) return;
      current = node;
    }
  }
  function* feed(node: Node, batch: Batch, from: OperatorId): Steps {
    if (isSink(node.operator)) node.rows += batch.rows;
    if (isSatisfied(node)) return;
    yield* handOn(node, () => node.work.process(batch, from));
    if (node.work.drive) yield node;
  }

  const rowsToRead = inputRows(spec.input);
  let rowsIn = 0;
  function* pushAll(nodes: readonly Node[]): Steps {
    const nodeOf = (id: OperatorId): Node | undefined => nodes.find(({ operator }) => operator.id === id);
    const root = nodeOf(spec.vertex.root)!;
    for (const [batch, from] of readInput(root.operator, spec.input, query.engine, task)) {
      rowsIn += batch.rows;
      generator.shareRead = rowsIn / Math.max(rowsIn, rowsToRead, 1);
      yield* feed(root.operator.kind === "TS" ? nodeOf(from)! : root, batch, from);
      yield;
      if (isSatisfied(root)) break;
    }
    for (const node of nodes) {
      node.isFed = true;
      // There is one stack, so while one node drives, any other can only keep its input until here.
      if (node.isDriving) yield node;
      else if (!isSatisfied(node))
        yield* node.work.drive ? drive(node) : handOn(node, () => node.work.finish?.() ?? []);
    }
  }

  /** The node runs only while `upstream` rests at its own step, so no operator after it is in the middle of a batch. */
  function* drive(node: Node, upstream?: Steps): Steps {
    node.isDriving = true;
    current = node;
    yield* node.work.drive!({
      advance() {
        while (!node.isFed && upstream!.next().value !== node);
        current = node;
      },
      handOn(batch) {
        Array.from(handOn(node, () => [batch]));
        current = node;
        return !isSatisfied(node);
      },
    });
  }

  // A shuffle that keeps only its top rows sends fewer than it is given.
  const rowsOf = ({ operator, rows }: Node): number =>
    operator.kind === "RS" ? totalRows(outputs.get(operator.id)?.flatMap(({ blocks }) => blocks) ?? []) : rows;

  try {
    const nodes = connect(plan, spec.vertex.operators, task);
    const steps = pushAll(nodes);
    for (const fed of steps) {
      if (fed && !fed.isDriving) for (const _ of drive(fed, steps)) await checkpoint();
      await checkpoint();
    }
    return {
      outputs: new Map([...outputs].map(([id, files]) => [id, movedOut(operatorById(plan, id), files)])),
      rowsIn,
      kept: new Map([...keepers].filter(([id]) => !outputs.has(id)).map(([id, { kept }]) => [id, kept])),
      rows: new Map(nodes.map((node) => [node.operator.id, rowsOf(node)])),
      code: new Map(nodes.filter((node) => node.code.size > 0).map((node) => [node.operator.id, [...node.code]])),
      warnings: warnings.all,
      milliseconds: performance.now() - began,
    };
  } catch (error) {
    throw locate(error, current?.operator.span);
  } finally {
    arena.release();
  }
}

/**
 * What only passes to other tasks travels in a crate, and a table or a result gets arrays of its own. Every sink has
 * copied its rows by now, so none lies in a crate that the task was sent.
 */
function movedOut(sink: Operator, outputs: readonly SinkOutput[]): SinkOutput[] {
  const into = isFinalSink(sink) ? HEAP : newCrate();
  return outputs.map((output) => ({ ...output, blocks: outOfArena(output.blocks, into) }));
}

function connect(plan: Plan, ids: readonly OperatorId[], task: TaskContext): Node[] {
  const nodes = new Map(
    ids.map((id): [OperatorId, Node] => {
      const operator = operatorById(plan, id);
      return [id, { operator, work: openOperator(operator, task), consumers: [], code: new Set(), rows: 0 }];
    }),
  );
  // A lateral view's join must see the original rows before the table function's.
  const feedsFunction = (operator: Operator): number =>
    Number(consumersOf(plan, operator.id)[0]?.kind === "UDTF" || operator.kind === "UDTF");
  for (const node of nodes.values()) {
    const consumers = isSink(node.operator) ? [] : consumersOf(plan, node.operator.id);
    for (const { id } of consumers.toSorted((a, b) => feedsFunction(a) - feedsFunction(b)))
      node.consumers.push(nodes.get(id)!);
  }
  return [...nodes.values()];
}

/** Whether every path from this operator ends in a limit that has been reached. */
function isSatisfied(node: Node): boolean {
  if (node.work.isSatisfied?.()) return true;
  // A lateral view's two branches rejoin, so one answers for both.
  const consumers = node.operator.kind === "LVF" ? node.consumers.slice(0, 1) : node.consumers;
  return consumers.length > 0 && consumers.every(isSatisfied);
}
