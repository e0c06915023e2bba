import { gather } from "../columns/arrays.ts";
import { Batch } from "../columns/batch.ts";
import { constantColumn } from "../columns/build.ts";
import { type Column, flat, type IndexArray, type Vector } from "../columns/column.ts";
import { isDictionary, take } from "../columns/take.ts";
import { blaming, QueryError, type Span } from "../errors.ts";
import type { Call, FunctionDefinition, QueryContext, ScalarBinding, UserFunctions } from "../functions/definition.ts";
import { functionOfKind } from "../functions/registry.ts";
import { type Code, isTrue, valueOrNull } from "../functions/template.ts";
import { expressionKey } from "../plan/expression-key.ts";
import { type CallExpr, type Expr, type Field, fieldsIn } from "../plan/expression.ts";
import type { HiveType } from "../types/hive-type.ts";
import type { Value } from "../types/value.ts";
import { ColumnReader } from "./column-reader.ts";
import { collectColumn } from "./column-writer.ts";
import { groupedTerms } from "./long-chains.ts";
import { Loop } from "./loop.ts";
import { isDeterministic, isFoldable, isStateful } from "./purity.ts";
import { writeCall, writeConstant } from "./scalar-call.ts";

export interface CallEnvironment {
  readonly context: QueryContext;
  /** Present in a task. */
  readonly userFunctions?: UserFunctions;
  warn(message: string, span?: Span): void;
}

const NO_COLUMNS = Batch.of([], { rows: 1, columns: [] });

/** An expression belongs to one query, so its value can be remembered with it. */
const constants = new WeakMap<Expr, Value>();

/** Turns expressions into loops over batches. One generator serves one task, and holds its call sites' state. */
export class LoopGenerator {
  /** Told the source of each loop that runs. */
  onLoop: ((source: string) => void) | undefined;
  readonly #environment: CallEnvironment;
  readonly #reader = new ColumnReader();
  readonly #bindings = new Map<CallExpr, ScalarBinding>();
  readonly #soleFields = new Map<CallExpr, Field | undefined>();
  readonly #dictionaryResults = new Map<CallExpr, WeakMap<Vector, Column | undefined>>();
  readonly #batchResults = new WeakMap<Batch, Map<CallExpr, Column>>();
  #callSites = 0;

  constructor(environment: CallEnvironment) {
    this.#environment = environment;
  }

  newLoop(rows?: number): Loop {
    return new Loop(this.onLoop, rows);
  }

  get userFunctions(): UserFunctions {
    return this.#environment.userFunctions!;
  }

  /** The built-in or the user's function that a call in the plan names. */
  definitionOf<Kind extends FunctionDefinition["kind"]>(
    kind: Kind,
    { name, user }: Pick<CallExpr, "name" | "user">,
  ): Extract<FunctionDefinition, { kind: Kind }> {
    if (!user) return functionOfKind(kind, name);
    return this.userFunctions.definitionOf(user) as Extract<FunctionDefinition, { kind: Kind }>;
  }

  /** What a function's resolver sees of a call site. */
  call(name: string, args: readonly Expr[], span?: Span, target?: HiveType): Call {
    const environment = this.#environment;
    const seed = (environment.context.seed + Math.imul(this.#callSites++, 0x9e3779b1)) | 0;
    return {
      name,
      target,
      types: args.map((arg) => arg.type),
      context: { ...environment.context, seed },
      warn: (message) => environment.warn(message, span),
      // An argument that fails may stand in a branch that is never taken.
      constant: (position) => {
        const arg = args.at(position);
        if (arg?.kind === "constant") return arg.value;
        return arg && isFoldable(arg) ? unlessItFails(() => this.constant(arg)) : undefined;
      },
    };
  }

  /** The value of an expression that reads no column. */
  constant(expr: Expr): Value {
    if (expr.kind === "constant") return expr.value;
    if (!constants.has(expr)) {
      const loop = new Loop();
      const result: Value[] = [];
      loop.line(`${loop.bind(result, "result")}[0] = ${valueOrNull(this.write(loop, expr, NO_COLUMNS))};`);
      blaming(expr.span, () => loop.run(1));
      constants.set(expr, result[0]);
    }
    return constants.get(expr) ?? null;
  }

  /** The expression's value for each row. */
  column(expr: Expr, batch: Batch): Column {
    if (expr.kind === "constant") return constantColumn(expr.type, expr.value, batch.rows);
    return this.#existingColumn(expr, batch) ?? this.#computeColumn(expr, batch);
  }

  /** The rows, of all or of those in `among`, for which every predicate is true. */
  select(predicates: readonly Expr[], batch: Batch, among: IndexArray | null, room: Int32Array): Int32Array {
    const loop = this.newLoop();
    const row = among ? loop.define(`${loop.bind(among, "among")}[row]`, "candidate") : "row";
    const tests = predicates.map((predicate) => `+${isTrue(this.write(loop, predicate, batch, row))}`);
    // Writing every row and counting only those that pass leaves no branch to mispredict.
    loop.line(`${loop.bind(room, "selected")}[count] = ${row};`);
    loop.line(`count = (count + (${tests.join(" & ")})) | 0;`);
    return room.subarray(
      0,
      blaming(predicates[0].span, () => loop.run(among?.length ?? batch.rows)),
    );
  }

  /** Writes the code for an expression at `row` of a batch, reusing whatever the loop has already computed. */
  write(loop: Loop, expr: Expr, batch: Batch, row = "row"): Code {
    if (expr.kind === "constant") return writeConstant(loop, expr);
    const write = (): Code => {
      const column = this.#existingColumn(expr, batch);
      return column ? this.read(loop, expr.type, column, row) : this.#writeCall(loop, expr as CallExpr, batch, row);
    };
    return isDeterministic(expr) ? loop.once(expressionKey(expr), write) : write();
  }

  read(loop: Loop, type: HiveType, column: Column, row = "row"): Code {
    return this.#reader.read(loop, type, column, row);
  }

  #bindingOf(expr: CallExpr): ScalarBinding {
    let binding = this.#bindings.get(expr);
    if (binding === undefined) {
      const call = this.call(expr.name, expr.args, expr.span, expr.type);
      binding = blaming(expr.span, () => this.definitionOf("scalar", expr).resolve(call));
      this.#bindings.set(expr, binding);
    }
    return binding;
  }

  #writeCall(loop: Loop, expr: CallExpr, batch: Batch, row: string): Code {
    const grouped = groupedTerms(expr);
    // A term that fails may be one that the short circuit would have skipped.
    const columns = grouped && unlessItFails(() => grouped.args.map((group) => this.column(group, batch)));
    if (grouped && columns) {
      const groups = columns.map((column) => () => this.read(loop, expr.type, column, row));
      return writeCall(loop, grouped, this.#bindingOf(grouped), groups);
    }
    const args = expr.args.map((arg) => {
      // No short circuit may skip a stateful call.
      const early = isStateful(arg) ? this.write(loop, arg, batch, row) : undefined;
      return () => early ?? this.write(loop, arg, batch, row);
    });
    return writeCall(loop, expr, this.#bindingOf(expr), args);
  }

  /** A user's function in the batch form is called once for a batch, however often its result is read. */
  #overColumns(expr: CallExpr, batch: Batch): Column {
    const results = this.#batchResults.get(batch) ?? new Map<CallExpr, Column>();
    this.#batchResults.set(batch, results);
    if (!results.has(expr)) {
      const args = expr.args.map((arg) => this.column(arg, batch));
      results.set(
        expr,
        blaming(expr.span, () => this.#bindingOf(expr).overColumns!(args, batch.rows)),
      );
    }
    return results.get(expr)!;
  }

  #computeColumn(expr: Expr, batch: Batch): Column {
    const loop = this.newLoop();
    const code = this.#writeCall(loop, expr as CallExpr, batch, "row");
    return blaming(expr.span, () => collectColumn(loop, expr.type, code, batch.rows));
  }

  /** The expression as a view of a column, if it needs no work for each row. */
  #existingColumn(expr: Expr, batch: Batch): Column | undefined {
    if (expr.kind !== "call") return expr.kind === "column" ? batch.column(expr.field.id) : undefined;
    if (expr.user?.isBatch) return this.#overColumns(expr, batch);
    return this.#structField(expr, batch) ?? this.#overDictionary(expr, batch);
  }

  #structField({ name, args: [struct, field] }: CallExpr, batch: Batch): Column | undefined {
    if (name !== "." || struct.type.kind !== "struct" || field.kind !== "constant") return undefined;
    const column = this.#existingColumn(struct, batch);
    if (column?.vector.kind !== "nested") return undefined;
    const wanted = (field.value as string).toLowerCase();
    const child = column.vector.children[struct.type.fields.findIndex((each) => each.name.toLowerCase() === wanted)];
    return column.index ? take(child, column.index) : child;
  }

  /** A function of one dictionary-coded column runs once for each entry, and its result shares the codes. */
  #overDictionary(expr: CallExpr, batch: Batch): Column | undefined {
    if (!this.#soleFields.has(expr)) {
      const fields = [...fieldsIn([expr]).values()];
      this.#soleFields.set(expr, fields.length === 1 && isDeterministic(expr) ? fields[0] : undefined);
    }
    const field = this.#soleFields.get(expr);
    const column = field && batch.column(field.id);
    if (!field || !column || column.vector.kind === "number" || !isDictionary(column)) return undefined;

    const { vector, index } = column;
    const results = this.#dictionaryResults.get(expr) ?? new WeakMap<Vector, Column | undefined>();
    this.#dictionaryResults.set(expr, results);
    if (!results.has(vector)) {
      const entries = Batch.of([field], { rows: vector.length, columns: [flat(vector)] });
      // An entry that fails may be one that no remaining row uses.
      results.set(
        vector,
        unlessItFails(() => this.#computeColumn(expr, entries)),
      );
    }
    const result = results.get(vector);
    return result && { vector: result.vector, index: result.index ? gather(result.index, index) : index };
  }
}

function unlessItFails<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof QueryError) return undefined;
    throw error;
  }
}
