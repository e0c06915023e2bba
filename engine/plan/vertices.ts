import { getOrMake } from "../base/memo.ts";
import { inDependencyOrder } from "./in-order.ts";
import type { FileSink, Operator, OperatorId, ReduceSink } from "./operators.ts";
import { consumersOf, inputsOf, operatorById, type Plan } from "./plan.ts";
import type { Vertex } from "./stages.ts";

/** Whether rows leave their task here. */
export function isSink({ kind }: Operator): boolean {
  return kind === "RS" || kind === "HASHTABLESINK" || kind === "FS" || kind === "LIST_SINK";
}

/** Whether it writes a result, a table or a directory, and not rows for other tasks. */
export function isFinalSink(operator: Operator): operator is FileSink {
  return "destination" in operator && operator.destination.kind !== "temporary";
}

export function isShuffle(operator: Operator): operator is ReduceSink & { distribution: "hash" | "hive" } {
  return operator.kind === "RS" && operator.distribution !== "broadcast";
}

export function isBroadcast(sink: Operator): boolean {
  return sink.kind === "HASHTABLESINK" || (sink.kind === "RS" && sink.distribution === "broadcast");
}

/** The operators, from the scans on, by which a sort-merge join's task reads the inputs that it does not stream. */
export function sideOperators(plan: Plan, join: Operator): Operator[] {
  if (join.kind !== "MAPJOIN" || !join.isSortMerge) return [];
  const chain = (operator: Operator): Operator[] => [...inputsOf(plan, operator).flatMap(chain), operator];
  return inputsOf(plan, join).flatMap((input, i) => (i === join.streamed ? [] : chain(input)));
}

/** The sinks whose output must be complete before the vertex can run. */
export function sinksInto(plan: Plan, vertex: Pick<Vertex, "operators">): Operator[] {
  const sinks = new Set<Operator>();
  for (const id of vertex.operators) {
    const operator = operatorById(plan, id);
    for (const input of inputsOf(plan, operator)) if (isSink(input)) sinks.add(input);
    if (operator.kind === "TS" && operator.source.kind === "table")
      for (const { sink } of operator.source.prunedBy ?? []) sinks.add(operatorById(plan, sink));
  }
  return [...sinks];
}

/** Cuts a plan at its sinks. Each vertex comes after those that it waits for. */
export function cutVertices(plan: Plan): Omit<Vertex, "name">[] {
  const positions = new Map(plan.operators.map((operator, position) => [operator.id, position]));
  const sides = new Set(plan.operators.flatMap((operator) => sideOperators(plan, operator)));
  const roots = plan.operators.filter((operator) =>
    operator.kind === "TS" ? !sides.has(operator) : inputsOf(plan, operator).some(isShuffle),
  );
  const vertices = roots.map((root): Omit<Vertex, "name"> => {
    const reached = new Set([root]);
    for (const operator of reached) {
      for (const side of sideOperators(plan, operator)) reached.add(side);
      if (!isSink(operator)) for (const consumer of consumersOf(plan, operator.id)) reached.add(consumer);
    }
    const operators = [...reached].map(({ id }) => id).sort((a, b) => positions.get(a)! - positions.get(b)!);
    return { kind: root.kind === "TS" ? "map" : "reduce", root: root.id, operators };
  });

  const holders = verticesByOperator(vertices);
  return inDependencyOrder(vertices, (vertex) => sinksInto(plan, vertex).flatMap(({ id }) => holders.get(id) ?? []));
}

/** The vertices that run each operator: several, for what follows a UNION. */
export function verticesByOperator<V extends Pick<Vertex, "operators">>(vertices: readonly V[]): Map<OperatorId, V[]> {
  const holders = new Map<OperatorId, V[]>();
  for (const vertex of vertices) {
    for (const id of vertex.operators) getOrMake(holders, id, () => []).push(vertex);
  }
  return holders;
}

/** How many parts a run splits a shuffle's rows into. */
export function partsOf({ scaledTo, reducers }: ReduceSink): number {
  return scaledTo ?? reducers ?? 1;
}
