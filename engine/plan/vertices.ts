import type { Operator, OperatorId, ReduceSink } from "./operators.ts";
import { consumersOf, inputsOf, operatorById, type Plan } from "./plan.ts";
import type { Vertex } from "./stages.ts";

/** Whether rows leave their task here. */
export function isSink({ kind }: Operator): boolean {
  return kind === "RS" || kind === "HASHTABLESINK" || kind === "FS" || kind === "LIST_SINK";
}

export function isShuffle(operator: Operator): operator is ReduceSink & { distribution: "hash" | "hive" } {
  return operator.kind === "RS" && operator.distribution !== "broadcast";
}

/** The sinks whose output must be complete before the vertex can run. */
export function sinksInto(plan: Plan, vertex: Pick<Vertex, "operators">): Operator[] {
  return vertex.operators.flatMap((id) => inputsOf(plan, operatorById(plan, id)).filter(isSink));
}

/** Cuts a plan at its sinks. Each vertex comes after those that it waits for. */
export function cutVertices(plan: Plan): Omit<Vertex, "name">[] {
  const positions = new Map(plan.operators.map((operator, position) => [operator.id, position]));
  const roots = plan.operators.filter((operator) => operator.kind === "TS" || inputsOf(plan, operator).some(isShuffle));
  const vertices = roots.map((root): Omit<Vertex, "name"> => {
    const reached = new Set([root]);
    for (const operator of reached) {
      if (!isSink(operator)) for (const consumer of consumersOf(plan, operator.id)) reached.add(consumer);
    }
    const operators = [...reached].map(({ id }) => id).sort((a, b) => positions.get(a)! - positions.get(b)!);
    return { kind: root.kind === "TS" ? "map" : "reduce", root: root.id, operators };
  });

  const holders = verticesByOperator(vertices);
  const ordered = new Set<Omit<Vertex, "name">>();
  const visited = new Set<Omit<Vertex, "name">>();
  const visit = (vertex: Omit<Vertex, "name">): void => {
    if (visited.has(vertex)) return;
    visited.add(vertex);
    for (const sink of sinksInto(plan, vertex)) holders.get(sink.id)?.forEach(visit);
    ordered.add(vertex);
  };
  vertices.forEach(visit);
  return [...ordered];
}

/** The vertices that run each operator: several, for what follows a UNION. */
export function verticesByOperator<V extends Pick<Vertex, "operators">>(vertices: readonly V[]): Map<OperatorId, V[]> {
  const holders = new Map<OperatorId, V[]>();
  for (const vertex of vertices) {
    for (const id of vertex.operators) {
      if (!holders.has(id)) holders.set(id, []);
      holders.get(id)?.push(vertex);
    }
  }
  return holders;
}
