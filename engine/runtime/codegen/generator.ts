import { unlessItFails } from "../../base/attempt.ts";
import { blaming, type Span } from "../../base/errors.ts";
import { getOrMake } from "../../base/memo.ts";
import type { Message } from "../../base/message.ts";
import type {
  Call,
  FunctionDefinition,
  QueryContext,
  ScalarBinding,
  UserFunctions,
} from "../../functions/definition.ts";
import { functionOfKind } from "../../functions/registry.ts";
import { type Code, isTrue, valueOrNull } from "../../functions/template.ts";
import { expressionKey } from "../../plan/expression-key.ts";
import { type CallExpr, connectiveOf, type Expr } from "../../plan/expression.ts";
import { type Arena, HEAP } from "../../values/columns/arena.ts";
import { Batch } from "../../values/columns/batch.ts";
import { constantColumn, isStoredAsText } from "../../values/columns/build.ts";
import type { Column, IndexArray } from "../../values/columns/column.ts";
import type { HiveType } from "../../values/types/hive-type.ts";
import type { Value } from "../../values/types/value.ts";
import { inZone } from "../../values/types/zoned.ts";
import { isFewCheapTests } from "./cheap-tests.ts";
import { ColumnReader } from "./column-reader.ts";
import { collectColumn, collectSpans } from "./column-writer.ts";
import { groupedTerms } from "./long-chains.ts";
import { Loop } from "./loop.ts";
import { narrowComparison } from "./narrow-comparison.ts";
import { buildsValues, isDeterministic, isFoldable, isHarmless, isStateful, readsText } from "./purity.ts";
import { convertText, writeCall, writeConstant } from "./scalar-call.ts";
import { Shortcuts } from "./shortcuts.ts";

export interface CallEnvironment {
  readonly context: QueryContext;
  /** Present in a task. */
  readonly userFunctions?: UserFunctions;
  /** Present in a task. Without it, arrays are fresh ones. */
  readonly arena?: Arena;
  warn(message: Message, span?: Span): void;
}

/** For work that belongs to no query. */
export const NO_QUERY: CallEnvironment = {
  context: { startedAt: 0, timeZone: "UTC", database: "", seed: 0 },
  warn() {},
};

const NO_COLUMNS = Batch.of([], { rows: 1, columns: [] });

/** An expression belongs to one query, so its value can be remembered with it. */
const constants = new WeakMap<Expr, Value>();

/** Turns expressions into loops over batches. One generator serves one task, and holds its call sites' state. */
export class LoopGenerator {
  /** Told the source of each loop that runs. */
  onLoop: ((source: string) => void) | undefined;
  /** How much of the task's input has been read, with the batch in hand. */
  shareRead = 1;
  /** Where the columns that it makes lie, and whatever else its loops need. */
  readonly arena: Arena;
  readonly #environment: CallEnvironment;
  readonly #reader = new ColumnReader();
  readonly #bindings = new Map<CallExpr, ScalarBinding>();
  readonly #shortcuts = new Shortcuts(
    (expr, batch) => this.column(expr, batch),
    (expr) => this.#bindingOf(expr),
    (expr, batch) => this.#unlessItWarns(expr, batch),
  );
  #trial: { warned: boolean } | undefined;
  #callSites = 0;

  constructor(environment: CallEnvironment) {
    this.#environment = environment;
    this.arena = environment.arena ?? HEAP;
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
    const local = (type: HiveType): HiveType => inZone(type, this.#environment.context.timeZone);
    const call = { ...user, params: user.params.map(local), returns: local(user.returns) };
    return this.userFunctions.definitionOf(call) as Extract<FunctionDefinition, { kind: Kind }>;
  }

  /** What a function's resolver sees of a call site. */
  call(name: string, args: readonly Expr[], span?: Span, target?: HiveType): Call {
    const environment = this.#environment;
    const seed = (environment.context.seed + Math.imul(this.#callSites++, 0x9e3779b1)) | 0;
    /** A loop may raise one warning for every row, which then costs only this comparison. */
    let lastWarning: unknown;
    return {
      name,
      target,
      types: args.map((arg) => arg.type),
      context: { ...environment.context, seed },
      warn: (message) => {
        if (this.#trial) this.#trial.warned = true;
        else if (message !== lastWarning) environment.warn((lastWarning = message), span);
      },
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
    return getOrMake(constants, expr, () => {
      const loop = new Loop();
      const result: Value[] = [];
      loop.line(`${loop.bind(result, "result")}[0] = ${valueOrNull(this.write(loop, expr, NO_COLUMNS))};`);
      blaming(expr.span, () => loop.run(1));
      return result[0];
    });
  }

  /** The expression's value for each row. */
  column(expr: Expr, batch: Batch): Column {
    if (expr.kind === "constant") return constantColumn(expr.type, expr.value, batch.rows);
    return (
      this.#shortcuts.existing(expr, batch) ??
      this.#shortcuts.fewTexts(expr as CallExpr, batch) ??
      this.#shortcuts.forEveryRow(expr as CallExpr, batch) ??
      this.#loopOver(expr as CallExpr, batch)
    );
  }

  /** The rows, of all or of those in `among`, for which the predicate is true. */
  select(predicate: Expr, batch: Batch, among: IndexArray | null, room: Int32Array): Int32Array {
    const loop = this.newLoop();
    const candidate = loop.candidate(among);
    // Text, arrays and users' results may be made for a whole batch at once, so that must hold only the candidates.
    const picked =
      among && (readsText(predicate) || buildsValues(predicate) || !isHarmless(predicate))
        ? batch.pick(among)
        : undefined;
    const rows = picked ?? batch;
    // A few cheap tests are all made, since a short circuit that is hard to predict costs more than they do.
    const isCheap = isFewCheapTests(predicate, (id) => rows.column(id));
    const passes = (term: Expr): string => {
      const connective = isCheap && connectiveOf(term);
      if (connective) return `(${(term as CallExpr).args.map(passes).join(connective === "or" ? " | " : " & ")})`;
      return `+${isTrue(this.write(loop, term, rows, picked ? "row" : candidate))}`;
    };
    const test = passes(predicate);
    return blaming(predicate.span, () => loop.runSelecting(candidate, [test], room, among?.length ?? batch.rows));
  }

  /**
   * Writes the code for an expression at `row` of a batch, reusing whatever the loop has already computed.
   * A text is a string, unless the caller `takesSpans`.
   */
  write(loop: Loop, expr: Expr, batch: Batch, row = "row", takesSpans = false): Code {
    const asSpan = takesSpans && isStoredAsText(expr.type);
    if (expr.kind === "constant") return writeConstant(loop, expr, asSpan);
    const write = (): Code => {
      const call = expr as CallExpr;
      const isForEveryRow = row === "row" && loop.isUnconditional;
      let column = this.#shortcuts.existing(expr, batch);
      if (isForEveryRow) column ??= this.#shortcuts.forEveryRow(call, batch);
      if (column) return this.read(loop, expr.type, column, row, asSpan);
      if (this.#givesSpan(call, batch) === asSpan) {
        // A call's code may be a changed copy of its argument's, and must not keep what is known of that alone.
        const { value, isNull, limit } = this.#writeCall(loop, call, batch, row);
        return { value, isNull, limit };
      }
      // Decoding a column at once is many times faster than decoding each row.
      if (!asSpan && isForEveryRow) column = this.#shortcuts.inAdvance(call, batch);
      if (column) return this.read(loop, expr.type, column, row);
      return convertText(loop, this.write(loop, expr, batch, row, !asSpan), asSpan);
    };
    return isDeterministic(expr)
      ? loop.once(asSpan ? `span ${expressionKey(expr)}` : expressionKey(expr), write)
      : write();
  }

  read(loop: Loop, type: HiveType, column: Column, row = "row", takesSpans = false): Code {
    return this.#reader.read(loop, type, column, row, takesSpans);
  }

  #bindingOf(expr: CallExpr): ScalarBinding {
    return getOrMake(this.#bindings, expr, () => {
      const call = this.call(expr.name, expr.args, expr.span, expr.type);
      return blaming(expr.span, () => this.definitionOf("scalar", expr).resolve(call));
    });
  }

  /** For values that no row may have: what they fail with or warn of is not the user's concern. */
  #unlessItWarns(expr: CallExpr, batch: Batch): Column | undefined {
    const [outer, trial] = [this.#trial, { warned: false }];
    this.#trial = trial;
    const column = unlessItFails(() => this.column(expr, batch));
    this.#trial = outer;
    if (!trial.warned) return column;
    // A call site may remember a value that it has warned of, so those that can start afresh do.
    for (const call of this.#bindings.keys()) if (isHarmless(call)) this.#bindings.delete(call);
    return undefined;
  }

  #writeCall(loop: Loop, expr: CallExpr, batch: Batch, row: string): Code {
    const narrowed = narrowComparison(expr);
    if (narrowed) return this.#writeCall(loop, narrowed, batch, row);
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
    const column = this.#bindingOf(expr).overMembers && this.#shortcuts.existing(expr.args[0], batch);
    return column?.vector.kind === "nested" ? column : undefined;
  }

  #givesSpan(expr: CallExpr, batch: Batch): boolean {
    return isStoredAsText(expr.type) && (this.#bindingOf(expr).spans ?? this.#collectionsOf(expr, batch)) !== undefined;
  }

  #loopOver(expr: CallExpr, batch: Batch): Column {
    const loop = this.newLoop();
    const code = this.#writeCall(loop, expr, batch, "row");
    const { rows } = batch;
    return blaming(expr.span, () =>
      this.#givesSpan(expr, batch)
        ? collectSpans(loop, code, rows, this.arena)
        : collectColumn(loop, expr.type, code, rows, this.arena),
    );
  }
}
