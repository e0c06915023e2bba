import { unlessItFails } from "../../base/attempt.ts";
import { blaming } from "../../base/errors.ts";
import { getOrMake } from "../../base/memo.ts";
import type { ScalarBinding } from "../../functions/definition.ts";
import type { CallExpr, Expr, Field } from "../../plan/expression.ts";
import { gather } from "../../values/columns/arrays.ts";
import { Batch } from "../../values/columns/batch.ts";
import { columnOf, isStoredAsText } from "../../values/columns/build.ts";
import { type Column, flat, type NumberVector, type Vector } from "../../values/columns/column.ts";
import { flatten, isDictionary, take } from "../../values/columns/take.ts";
import { choiceOfLabels, dictionaryOfNumbers, factored, isCountable, soleField } from "./few-values.ts";
import { buildsValues, isDeterministic, isHarmless } from "./purity.ts";

/** Below this many rows, a further loop costs more than it saves. */
const FEW_ROWS = 256;

/** The rows for which a call has been wanted, and the column that was counted last. */
interface Use {
  rows: number;
  latest?: Column;
}

/** The ways to get an expression's column without running it for each row. One serves one task. */
export class Shortcuts {
  readonly #column: (expr: Expr, batch: Batch) => Column;
  readonly #bindingOf: (expr: CallExpr) => ScalarBinding;
  readonly #tryColumn: (expr: CallExpr, batch: Batch) => Column | undefined;
  /** A call's column for a whole batch, or for the entries of a dictionary. */
  readonly #results = new WeakMap<Batch | Vector, Map<CallExpr, Column | undefined>>();
  /** Many batches can point into one vector, as into the small side of a join. */
  readonly #uses = new WeakMap<Vector, Map<CallExpr, Use>>();
  readonly #codedNumbers = new WeakMap<Column, Column | undefined>();

  /** `tryColumn` gives nothing where `column` would fail or warn. */
  constructor(
    column: (expr: Expr, batch: Batch) => Column,
    bindingOf: (expr: CallExpr) => ScalarBinding,
    tryColumn: (expr: CallExpr, batch: Batch) => Column | undefined,
  ) {
    this.#tryColumn = tryColumn;
    this.#column = column;
    this.#bindingOf = bindingOf;
  }

  /** The expression as a view of a column, if it needs no work for each row. */
  existing(expr: Expr, batch: Batch): Column | undefined {
    if (expr.kind !== "call") return expr.kind === "column" ? batch.column(expr.field.id) : undefined;
    if (expr.user?.isBatch) return this.#overColumns(expr, batch);
    if (this.#bindingOf(expr).keepsValue) return this.existing(expr.args[0], batch);
    const view = this.#structField(expr, batch) ?? this.#overDictionary(expr, batch);
    return view ?? (isHarmless(expr) ? this.#overColumns(expr, batch) : undefined);
  }

  /** A user's function that has both forms is given a batch only where no condition keeps any row from it. */
  forEveryRow(expr: CallExpr, batch: Batch): Column | undefined {
    return expr.user && this.#overColumns(expr, batch);
  }

  /** A text that has few values, as a dictionary. */
  fewTexts(expr: CallExpr, batch: Batch): Column | undefined {
    if (!isStoredAsText(expr.type) || batch.rows <= FEW_ROWS) return undefined;
    const labelled = choiceOfLabels(expr);
    if (labelled) {
      const { values } = flatten(this.#column(labelled.choice, batch), batch.arena) as NumberVector;
      return { vector: columnOf(expr.type, labelled.labels).vector, index: values as Int32Array };
    }
    const factors = factored(expr);
    if (factors === undefined) return undefined;
    const { input, field, rest } = factors;
    const inputs = Batch.of([field], { rows: batch.rows, columns: [this.#column(input, batch)] }, batch.arena);
    return this.#column(rest, inputs);
  }

  /** The call's column, if it is large enough to be worth a loop of its own, and safe to work out apart. */
  inAdvance(expr: CallExpr, batch: Batch): Column | undefined {
    if (batch.rows <= FEW_ROWS || !isDeterministic(expr)) return undefined;
    return this.#once(expr, batch, () => unlessItFails(() => this.#column(expr, batch)));
  }

  #once(expr: CallExpr, input: Batch | Vector, compute: () => Column | undefined): Column | undefined {
    const results = getOrMake(this.#results, input, () => new Map());
    return getOrMake(results, expr, compute);
  }

  /** A function in the batch form is called once for a batch, however often its result is read. */
  #overColumns(expr: CallExpr, batch: Batch): Column | undefined {
    const { overColumns } = this.#bindingOf(expr);
    if (overColumns === undefined) return undefined;
    const compute = (): Column => {
      const args = expr.args.map((arg) => this.#column(arg, batch));
      return blaming(expr.span, () => overColumns(args, batch.rows, batch.arena));
    };
    // A built-in's argument may fail for a row that a condition would have kept from it.
    return this.#once(expr, batch, expr.user ? compute : () => unlessItFails(compute));
  }

  #structField(expr: CallExpr, batch: Batch): Column | undefined {
    const { picksField } = this.#bindingOf(expr);
    if (picksField === undefined) return undefined;
    const column = this.existing(expr.args[0], batch);
    if (column?.vector.kind !== "nested") return undefined;
    const child = column.vector.children[picksField];
    return column.index ? take(child, column.index, batch.arena) : child;
  }

  /** Counts the column's rows, and tells whether the call has by now been wanted for twice as many as it has entries. */
  #countUse(expr: CallExpr, column: Column): boolean {
    const { vector, index } = column;
    if (index === null) return false;
    const uses = getOrMake(this.#uses, vector, () => new Map());
    const use = getOrMake(uses, expr, (): Use => ({ rows: 0 }));
    if (use.latest !== column) use.rows += index.length;
    use.latest = column;
    return use.rows >= vector.length * 2;
  }

  /** The column, if the call is to run for all its entries. Those include values that no remaining row has. */
  #dictionaryFor(expr: CallExpr, { id, type }: Field, batch: Batch): Column | undefined {
    const column = batch.column(id);
    // The manual warns users of dropped values only for texts.
    if (!isHarmless(expr)) return isStoredAsText(type) && isDictionary(column) ? column : undefined;
    const isNumber = column.vector.kind === "number";
    if (isNumber && batch.rows <= FEW_ROWS) return undefined;
    if (!isNumber || !buildsValues(expr)) return this.#countUse(expr, column) ? column : undefined;
    // A number can ask for a value of any size, so these are coded afresh, from the rows.
    if (!isCountable(type)) return undefined;
    return getOrMake(this.#codedNumbers, column, () => dictionaryOfNumbers(type, column, batch.arena));
  }

  /** A function of one dictionary-coded column runs once for each entry, and its result shares the codes. */
  #overDictionary(expr: CallExpr, batch: Batch): Column | undefined {
    const field = soleField(expr);
    const column = field && this.#dictionaryFor(expr, field, batch);
    if (!field || !column?.index) return undefined;

    const { vector, index } = column;
    const result = this.#once(expr, vector, () => {
      const entries = Batch.of([field], { rows: vector.length, columns: [flat(vector)] }, batch.arena);
      // An entry that fails or warns may be one that no remaining row uses.
      return this.#tryColumn(expr, entries);
    });
    return result && { vector: result.vector, index: result.index ? gather(result.index, index, batch.arena) : index };
  }
}
