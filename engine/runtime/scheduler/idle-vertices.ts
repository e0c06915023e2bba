// Once some sinks are known to be empty, other vertices may have nothing to give, or nobody to give it to.
import { factsOf, groupFactsOf } from "../../plan/calls.ts";
import { someNode } from "../../plan/expression.ts";
import { expressionsOf } from "../../plan/operator-expressions.ts";
import type { Operator, OperatorId } from "../../plan/operators.ts";
import { operatorById, type Plan } from "../../plan/plan.ts";
import type { Vertex } from "../../plan/stages.ts";
import { isBroadcast, isFinalSink, isSink, sinksInto } from "../../plan/vertices.ts";
import { sizeOf } from "../../storage/catalog/partitions.ts";
import type { CatalogReader } from "../../storage/catalog/table.ts";
import { BLOCK_ROWS } from "../../values/columns/column.ts";

const SMALL_TABLE_ROWS = 2 * BLOCK_ROWS;

function givesNothing(operator: Operator, areEmpty: readonly boolean[]): boolean {
  const areAllEmpty = areEmpty.length > 0 && !areEmpty.includes(false);
  switch (operator.kind) {
    case "GBY":
      return areAllEmpty && operator.keys.length > 0 && !operator.groupingSets;
    case "JOIN":
    case "MAPJOIN":
      return operator.steps.reduce((isEmpty, { kind }, i) => {
        if (kind === "left") return isEmpty;
        if (kind === "right") return areEmpty[i + 1];
        return kind === "full" ? isEmpty && areEmpty[i + 1] : isEmpty || areEmpty[i + 1];
      }, areEmpty[0]);
    case "UDTF":
    case "SCR":
    case "LVJ":
      return false;
    default:
      return areAllEmpty;
  }
}

/** A table is written even if it gets no row. */
const writesTable = (sink: Operator): boolean => isFinalSink(sink) && sink.destination.kind !== "result";

function holdsCheck(operator: Operator): boolean {
  if (operator.kind === "GBY" && operator.aggregations.some((call) => groupFactsOf(call).isCheck)) return true;
  return expressionsOf(operator).some((expr) => someNode(expr, (node) => factsOf(node).isCheck === true));
}

/** The vertices of a query over a large table that need not run. */
export class IdleVertices {
  /** The filtered scans of small tables for map joins. All other vertices wait for these, so timing decides nothing. */
  readonly scouts: readonly Vertex[];
  readonly #plan: Plan;
  readonly #vertices: readonly Vertex[];
  #foreseen: ReadonlySet<Vertex> | undefined;

  private constructor(plan: Plan, vertices: readonly Vertex[], scouts: readonly Vertex[]) {
    [this.#plan, this.#vertices, this.scouts] = [plan, vertices, scouts];
  }

  /** Over small tables every task runs, to be looked at. `vertices` each come after those that they read. */
  static of(plan: Plan, vertices: readonly Vertex[], catalog: CatalogReader): IdleVertices | undefined {
    const rowsOf = ({ root }: Vertex): number => {
      const scan = operatorById(plan, root);
      const table = scan.kind === "TS" && scan.source.kind === "table" && catalog.relation(scan.source.table);
      return table && table.kind === "table" ? sizeOf(table.partitions).rows : NaN;
    };
    if (!vertices.some((vertex) => rowsOf(vertex) > SMALL_TABLE_ROWS)) return undefined;
    const scouts = vertices.filter((vertex) => {
      const operators = vertex.operators.map((id) => operatorById(plan, id));
      const isFiltered = operators.some(({ kind }) => kind === "FIL") && operators.filter(isSink).every(isBroadcast);
      return isFiltered && rowsOf(vertex) <= SMALL_TABLE_ROWS && sinksInto(plan, vertex).length === 0;
    });
    return new IdleVertices(plan, vertices, scouts);
  }

  /**
   * Ask when the vertex is due. `isEmpty` answers for sinks whose writers are all done. The first vertex after the scouts
   * settles the forecast for all.
   */
  has(vertex: Vertex, isEmpty: (sink: OperatorId) => boolean): boolean {
    if (this.scouts.includes(vertex)) return false;
    this.#foreseen ??= this.#foresee(isEmpty);
    return this.#foreseen.has(vertex) || this.#effectsOf(vertex, isEmpty).length === 0;
  }

  /** From what the scouts alone have found. */
  #foresee(isEmpty: (sink: OperatorId) => boolean): Set<Vertex> {
    const filled = new Set<OperatorId>();
    const live = new Map<Vertex, readonly Operator[]>();
    for (const vertex of this.#vertices) {
      const effects = this.#effectsOf(vertex, (sink) => !filled.has(sink));
      live.set(
        vertex,
        this.scouts.includes(vertex) ? effects.filter(isSink).filter(({ id }) => !isEmpty(id)) : effects,
      );
      for (const { id } of live.get(vertex)!) filled.add(id);
    }
    const [idle, read] = [new Set<Vertex>(), new Set<Operator>()];
    for (const vertex of this.#vertices.toReversed()) {
      if (!live.get(vertex)!.some((effect) => !isSink(effect) || isFinalSink(effect) || read.has(effect)))
        idle.add(vertex);
      else for (const sink of sinksInto(this.#plan, vertex)) read.add(sink);
    }
    return idle;
  }

  /** Its sinks and checks that may be given a row, and the sinks that must be written anyway. */
  #effectsOf(vertex: Vertex, isEmpty: (sink: OperatorId) => boolean): Operator[] {
    const live = new Set<OperatorId>();
    const operators = vertex.operators.map((id) => operatorById(this.#plan, id));
    for (const operator of operators) {
      // What another branch of a UNION gives is its own vertex's affair.
      const areEmpty = operator.inputs.map((id) =>
        isSink(operatorById(this.#plan, id)) ? isEmpty(id) : !live.has(id),
      );
      if (!givesNothing(operator, areEmpty)) live.add(operator.id);
    }
    return operators.filter(
      (operator) => writesTable(operator) || (live.has(operator.id) && (isSink(operator) || holdsCheck(operator))),
    );
  }
}
