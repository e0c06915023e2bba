import { operatorTitle } from "../describe.ts";
import type { Destination, Operator } from "../operators.ts";
import { operatorById } from "../plan.ts";
import type { RunReport } from "../run-report.ts";
import type { Stage, StagedPlan, Vertex } from "../stages.ts";
import { isSink } from "../vertices.ts";
import { indent, operatorTree } from "./operator-tree.ts";

/** Hive prints what follows a lateral view under both of its branches, which doubles the text each time. */
const MOST_REPEATED_FORKS = 5;

class StagePrinter {
  readonly #staged: StagedPlan;
  readonly #run: RunReport | undefined;

  constructor(staged: StagedPlan, run: RunReport | undefined) {
    this.#staged = staged;
    this.#run = run;
  }

  body(stage: Stage): string[] {
    switch (stage.title) {
      case "Map Reduce":
        return this.#mapReduce(stage);
      case "Map Reduce Local Work":
        return ["Alias -> Map Local Operator Tree:", ...indent(this.#trees(stage.vertices), 4)];
      case "Tez":
      case "Spark":
        return this.#dag(stage);
      case "Fetch Operator":
        return this.#fetch(stage);
      case "Move Operator":
        return this.#move();
    }
  }

  #title(operator: Operator): string {
    const { engine } = this.#staged;
    if (engine === "tez" && operator.kind === "JOIN") return "Merge Join Operator";
    return `${engine === "spark" && operator.kind === "HASHTABLESINK" ? "Spark " : ""}${operatorTitle(operator)}`;
  }

  #statistics({ id }: Operator): string[] {
    const estimate = this.#staged.estimates?.[id];
    if (estimate === undefined) return [];
    const actual = this.#run === undefined ? "" : `/${this.#run.rows[id] ?? 0}`;
    return [`Statistics: Num rows: ${estimate.rows}${actual} Data size: ${estimate.bytes}`];
  }

  #countForks({ operators }: Vertex): number {
    return operators.filter((id) => operatorById(this.#staged.plan, id).kind === "LVF").length;
  }

  #trees(vertices: readonly Vertex[]): string[] {
    const { plan, engine } = this.#staged;
    return vertices.flatMap((vertex) =>
      operatorTree(plan, operatorById(plan, vertex.root), {
        title: (operator) => this.#title(operator),
        annotate: (operator) => this.#statistics(operator),
        continues: (operator) => !isSink(operator),
        seen: this.#countForks(vertex) > MOST_REPEATED_FORKS ? new Set() : undefined,
        hides: (operator) => operator.kind === "UNION" && engine !== "mr",
      }),
    );
  }

  #section(kind: Vertex["kind"], vertices: readonly Vertex[]): string[] {
    const lines = this.#trees(vertices.filter((vertex) => vertex.kind === kind));
    if (lines.length === 0) return [];
    return kind === "map"
      ? ["Map Operator Tree:", ...indent(lines, 4)]
      : ["Reduce Operator Tree:", ...indent(lines, 2)];
  }

  #mapReduce({ vertices }: Stage): string[] {
    return [...this.#section("map", vertices), ...this.#section("reduce", vertices)];
  }

  #edges({ edges, vertices }: Stage): string[] {
    const { plan, engine } = this.#staged;
    const names = new Set(vertices.map((vertex) => vertex.name));
    const into = new Map<string, string[]>();
    for (const { from, to, label, sink } of edges.filter((edge) => names.has(edge.from))) {
      const shuffle = operatorById(plan, sink);
      const count = engine === "spark" && shuffle.kind === "RS" ? `, ${shuffle.reducers}` : "";
      if (!into.has(to)) into.set(to, []);
      into.get(to)?.push(`${from} (${label}${count})`);
    }
    return Array.from(into, ([to, sources]) => `${to} <- ${sources.join(", ")}`).sort();
  }

  #dag(stage: Stage): string[] {
    const edges = this.#edges(stage);
    const vertices = stage.vertices
      .toSorted((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((vertex) => [vertex.name, ...indent(this.#section(vertex.kind, [vertex]), 4)]);
    return [...(edges.length > 0 ? ["Edges:", ...indent(edges, 2)] : []), "Vertices:", ...indent(vertices, 2)];
  }

  #destinations(): Destination[] {
    return this.#staged.plan.operators.flatMap((operator) => ("destination" in operator ? [operator.destination] : []));
  }

  #fetch({ vertices }: Stage): string[] {
    const limit = this.#destinations().find((destination) => destination.kind === "result")?.limit;
    const tree = vertices.length > 0 ? this.#trees(vertices) : ["ListSink"];
    return [`limit: ${limit ?? -1}`, "Processor Tree:", ...indent(tree, 2)];
  }

  #move(): string[] {
    return this.#destinations().flatMap((destination) => {
      if (destination.kind === "directory") return ["files:", `    destination: ${destination.path}`];
      if (destination.kind !== "table") return [];
      const { overwrite, table } = destination;
      return ["tables:", `    replace: ${overwrite}`, "    table:", `        name: ${table.database}.${table.name}`];
    });
  }
}

/** Hive's text layout: the stages' dependencies, then their operators. A run adds actual rows to the estimates. */
export function explainStages(staged: StagedPlan, run?: RunReport): string[] {
  const printer = new StagePrinter(staged, run);
  const dependencies = staged.stages.map(({ name, dependsOn }) =>
    dependsOn.length === 0 ? `${name} is a root stage` : `${name} depends on stages: ${dependsOn.join(", ")}`,
  );
  const plans = staged.stages.flatMap((stage) => [
    `  Stage: ${stage.name}`,
    `    ${stage.title}`,
    ...indent(printer.body(stage), 6),
    "",
  ]);
  return ["STAGE DEPENDENCIES:", ...indent(dependencies, 2), "", "STAGE PLANS:", ...plans];
}
