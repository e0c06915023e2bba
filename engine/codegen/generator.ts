import { gather } from "../columns/arrays.ts";
import { Batch } from "../columns/batch.ts";
import { columnOf, constantColumn, isStoredAsText } from "../columns/build.ts";
import { type Column, flat, type IndexArray, type NumberVector, type Vector } from "../columns/column.ts";
import { flatten, isDictionary, take } from "../columns/take.ts";
import { blaming, QueryError, type Span } from "../errors.ts";
import type { Call, FunctionDefinition, QueryContext, ScalarBinding, UserFunctions } from "../functions/definition.ts";
import { functionOfKind } from "../functions/registry.ts";
import { type Code, isTrue, valueOrNull } from "../functions/template.ts";
import { expressionKey } from "../plan/expression-key.ts";
import { type CallExpr, type Expr } from "../plan/expression.ts";
import type { HiveType } from "../types/hive-type.ts";
import type { Value } from "../types/value.ts";
import { ColumnReader } from "./column-reader.ts";
import { collectColumn, collectSpans } from "./column-writer.ts";
import { choiceOfLabels, dictionaryOfNumbers, factored, soleField } from "./few-values.ts";
import { groupedTerms } from "./long-chains.ts";
import { Loop } from "./loop.ts";
import { buildsValues, isDeterministic, isFoldable, isStateful } from "./purity.ts";
import { convertText, writeCall, writeConstant } from "./scalar-call.ts";

export interface CallEnvironment {
  readonly context: QueryContext;
  /** Present in a task. */
  readonly userFunctions?: UserFunctions;
  warn(message: string, span?: Span): void;
}

const NO_COLUMNS = Batch.of([], { rows: 1, columns: [] });

/** Below this many rows, a further loop costs more than it saves. */
const FEW_ROWS = 256;

/** An expression belongs to one query, so its value can be remembered with it. */
const constants = new WeakMap<Expr, Value>();

/** Turns expressions into loops over batches. One generator serves one task, and holds its call sites' state. */
export class LoopGenerator {
  /** Told the source of each loop that runs. */
  onLoop: ((source: string) => void) | undefined;
  readonly #environment: CallEnvironment;
  readonly #reader = new ColumnReader();
  readonly #bindings = new Map<CallExpr, ScalarBinding>();
  readonly #dictionaryResults = new Map<CallExpr, WeakMap<Vector, Column | undefined>>();
  readonly #batchResults = new WeakMap<Batch, Map<CallExpr, Column | undefined>>();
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
    return this.#existingColumn(expr, batch) ?? this.#computeColumn(expr as CallExpr, batch);
  }

  /** The rows, of all or of those in `among`, for which every predicate is true. */
  select(predicates: readonly Expr[], batch: Batch, among: IndexArray | null, room: Int32Array): Int32Array {
    const loop = this.newLoop();
    const candidate = among ? loop.define(`${loop.bind(among, "among")}[row]`, "candidate") : "row";
    // Text and arrays may be made for a whole batch at once, so that must hold only the candidates.
    const picked = among && predicates.some(buildsValues) ? batch.pick(among) : undefined;
    const codes = predicates.map((predicate) =>
      this.write(loop, predicate, picked ?? batch, picked ? "row" : candidate),
    );
    const tests = codes.map((code) => `+${isTrue(code)}`);
    // Writing every row and counting only those that pass leaves no branch to mispredict.
    loop.line(`${loop.bind(room, "selected")}[count] = ${candidate};`);
    loop.line(`count = (count + (${tests.join(" & ")})) | 0;`);
    return room.subarray(
      0,
      blaming(predicates[0].span, () => loop.run(among?.length ?? batch.rows)),
    );
  }

  /**
   * Writes the code for an expression at `row` of a batch, reusing whatever the loop has already computed.
   * A text is a string, unless the caller `takesSpans`.
   */
  write(loop: Loop, expr: Expr, batch: Batch, row = "row", takesSpans = false): Code {
    const asSpan = takesSpans && isStoredAsText(expr.type);
    if (expr.kind === "constant") return writeConstant(loop, expr, asSpan);
    const write = (): Code => {
      let column = this.#existingColumn(expr, batch);
      if (column) return this.read(loop, expr.type, column, row, asSpan);
      const call = expr as CallExpr;
      if (this.#givesSpan(call, batch) === asSpan) return this.#writeCall(loop, call, batch, row);
      // Decoding a column at once is many times faster than decoding each row.
      if (!asSpan && row === "row" && loop.isUnconditional && batch.rows > FEW_ROWS && isDeterministic(expr)) {
        column = this.#perBatch(call, batch, () => unlessItFails(() => this.column(expr, batch)));
      }
      if (column) return this.read(loop, expr.type, column, row);
      return convertText(loop, this.write(loop, expr, batch, row, !asSpan), asSpan);
    };
    return isDeterministic(expr) ? loop.once(asSpan ? `span ${expressionKey(expr)}` : expressionKey(expr), write) : write();
  }

  read(loop: Loop, type: HiveType, column: Column, row = "row", takesSpans = false): Code {
    return this.#reader.read(loop, type, column, row, takesSpans);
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
    const binding = this.#bindingOf(expr);
    const collections = this.#collectionsOf(expr, batch);
    if (collections) {
      const others = expr.args.slice(1).map((arg) => this.write(loop, arg, batch, row, true));
      return binding.overMembers!(this.#reader.members(loop, expr.args[0].type, collections, row), others, loop);
    }
    const args = expr.args.map((arg, position) => {
      const takesSpan = binding.spans === "all" || (binding.spans === "first" && position === 0);
      const write = (): Code => this.write(loop, arg, batch, row, takesSpan);
      // No short circuit may skip a stateful call.
      const early = isStateful(arg) ? write() : undefined;
      return () => early ?? write();
    });
    return writeCall(loop, expr, binding, args);
  }

  /** The column of arrays or maps that a call can look into where they lie. */
  #collectionsOf(expr: CallExpr, batch: Batch): Column | undefined {
    const column = this.#bindingOf(expr).overMembers && this.#existingColumn(expr.args[0], batch);
    return column?.vector.kind === "nested" ? column : undefined;
  }

  #givesSpan(expr: CallExpr, batch: Batch): boolean {
    return isStoredAsText(expr.type) && (this.#bindingOf(expr).spans ?? this.#collectionsOf(expr, batch)) !== undefined;
  }

  #perBatch(expr: CallExpr, batch: Batch, compute: () => Column | undefined): Column | undefined {
    const results = this.#batchResults.get(batch) ?? new Map<CallExpr, Column | undefined>();
    this.#batchResults.set(batch, results);
    if (!results.has(expr)) results.set(expr, compute());
    return results.get(expr);
  }

  /** A function in the batch form is called once for a batch, however often its result is read. */
  #overColumns(expr: CallExpr, batch: Batch): Column | undefined {
    const { overColumns } = this.#bindingOf(expr);
    if (overColumns === undefined || !(expr.user ? expr.user.isBatch : isDeterministic(expr))) return undefined;
    const compute = (): Column => {
      const args = expr.args.map((arg) => this.column(arg, batch));
      return blaming(expr.span, () => overColumns(args, batch.rows));
    };
    // A built-in's argument may fail for a row that a condition would have kept from it.
    return this.#perBatch(expr, batch, expr.user ? compute : () => unlessItFails(compute));
  }

  #computeColumn(expr: CallExpr, batch: Batch): Column {
    const few = isStoredAsText(expr.type) && batch.rows > FEW_ROWS ? this.#fewValues(expr, batch) : undefined;
    return few ?? this.#loopOver(expr, batch);
  }

  #loopOver(expr: CallExpr, batch: Batch): Column {
    const loop = this.newLoop();
    const code = this.#writeCall(loop, expr, batch, "row");
    const { rows } = batch;
    return blaming(expr.span, () =>
      this.#givesSpan(expr, batch) ? collectSpans(loop, code, rows) : collectColumn(loop, expr.type, code, rows),
    );
  }

  #fewValues(expr: CallExpr, batch: Batch): Column | undefined {
    const labelled = choiceOfLabels(expr);
    if (labelled) {
      const { values } = flatten(this.column(labelled.choice, batch)) as NumberVector;
      return { vector: columnOf(expr.type, labelled.labels).vector, index: values as Int32Array };
    }
    const factors = factored(expr);
    if (factors === undefined) return undefined;
    const { input, field, rest } = factors;
    const inputs = this.column(input, batch);
    const few = dictionaryOfNumbers(field.type, inputs);
    const [rows, columns] = few ? [few.vector.length, [flat(few.vector)]] : [batch.rows, [inputs]];
    const results = this.#loopOver(rest, Batch.of([field], { rows, columns }));
    return few ? take(results, few.index) : results;
  }

  /** The expression as a view of a column, if it needs no work for each row. */
  #existingColumn(expr: Expr, batch: Batch): Column | undefined {
    if (expr.kind !== "call") return expr.kind === "column" ? batch.column(expr.field.id) : undefined;
    if (expr.user?.isBatch) return this.#overColumns(expr, batch);
    return this.#structField(expr, batch) ?? this.#overDictionary(expr, batch) ?? this.#overColumns(expr, batch);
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
    const field = soleField(expr);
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
        unlessItFails(() => this.column(expr, entries)),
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
