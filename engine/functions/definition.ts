import type { Message } from "../base/message.ts";
import type { Arena } from "../values/columns/arena.ts";
import type { ByteSpan } from "../values/columns/byte-span.ts";
import type { Column } from "../values/columns/column.ts";
import type { HiveType, NamedType } from "../values/types/hive-type.ts";
import type { Value } from "../values/types/value.ts";
import type { Code, LoopWriter, Members } from "./template.ts";
import type { UserCall } from "./user-call.ts";

/** What is the same for every row of a query. Plain data: it travels to each task. */
export interface QueryContext {
  /** When the query began, in milliseconds since the epoch. */
  readonly startedAt: number;
  /** An IANA name, from `hive.local.time.zone`. */
  readonly timeZone: string;
  readonly database: string;
  /** Differs between queries, and between the tasks of a query, but not between attempts. */
  readonly seed: number;
  /** The text of the files that the query's `in_file` calls name. */
  readonly files?: ReadonlyMap<string, string>;
}

/**
 * One call site. It is resolved while the query compiles, and again in each task, where the arguments have already
 * been cast to the binding's `params`. Both times must give the same behaviour.
 */
export interface Call {
  /** The name as it was called, in lower case. */
  readonly name: string;
  readonly types: readonly HiveType[];
  /** An argument's value if it is the same for every row, else undefined. */
  constant(position: number): Value | undefined;
  /** The result type, if already decided: for a cast, and in a task for a scalar call or an aggregate's last phase. */
  readonly target?: HiveType;
  readonly context: QueryContext;
  /** Reports a trap, while compiling or for a row. Repeats of a message are dropped. */
  readonly warn: (message: Message) => void;
}

export interface AggregateCall extends Call {
  readonly isDistinct: boolean;
  readonly isAllColumns: boolean;
  readonly isWindowing: boolean;
  /** Set in a task that groups rows. */
  readonly mode?: "PARTIAL1" | "PARTIAL2" | "FINAL" | "COMPLETE";
}

/** Feeds DESCRIBE FUNCTION, the editor's hover and the reference page. The example runs as a test. */
export interface FunctionDoc {
  /** Such as `substr(text, start[, length])`. */
  readonly signature: string;
  readonly summary: string;
  /** A whole query, and its output as the command line prints it, rows joined by newlines. */
  readonly example: readonly [sql: string, output: string];
}

interface Named {
  readonly name: string;
  readonly aliases?: readonly string[];
  readonly doc: FunctionDoc;
}

interface Typed {
  /** One per argument. The analyzer casts each argument that is not yet of its type. */
  readonly params: readonly HiveType[];
  /** For a user's function: what the plan must carry to its tasks. */
  readonly user?: UserCall;
}

/** A function over `Value`s. Each implementation names its own parameter types. */
export type Implementation<Result = Value | ByteSpan> = (...args: never[]) => Result;

interface Scalar extends Typed {
  readonly returns: HiveType;
  /**
   * Which of its text arguments come as `ByteSpan`s in place of strings. If this is set, a text result is a span too, and
   * `evaluate` gets one to make it in, before its arguments. It must leave those as they are.
   */
  readonly spans?: "all" | "first";
  /** For a function that sees NULLs: set if it gives NULL whenever its first argument is. See `passesNullOn`. */
  readonly isNullWithFirst?: boolean;
  /** Set if the result is the field at this position of its first argument, a struct. */
  readonly picksField?: number;
  /** Set if each result is held just as its one argument is. */
  readonly keepsValue?: boolean;
  /** For a user's function in the batch form, or a built-in that is quicker over a whole column. */
  readonly overColumns?: (args: readonly Column[], rows: number, arena: Arena) => Column;
  /** Used if the first argument is a column of arrays or maps, so that none is built. All its texts are spans. */
  readonly overMembers?: (members: Members, others: readonly Code[], loop: LoopWriter) => Code;
}

export type ScalarBinding = Scalar &
  (
    | {
        /** Called once per row. Unless it `seesNulls`, a NULL argument gives NULL without a call. */
        readonly evaluate: Implementation;
        readonly seesNulls?: boolean;
      }
    | {
        /** For hot operators: writes the code for rows in which no argument is NULL. */
        readonly inline: (args: readonly Code[], loop: LoopWriter) => Code;
      }
    | {
        /** For operators that handle NULL or skip arguments: calling a thunk writes that argument's code there. */
        readonly control: (args: readonly (() => Code)[], loop: LoopWriter) => Code;
      }
  );

/** Whether the result is sure to be NULL when this argument is. Loops call most functions only for rows with no NULL. */
export function passesNullOn(binding: ScalarBinding, position: number): boolean {
  const seesNulls = "control" in binding || ("evaluate" in binding && binding.seesNulls);
  return !seesNulls || (position === 0 && binding.isNullWithFirst === true);
}

/** How one value may stand to another. */
export type Orders = Readonly<Partial<Record<"less" | "equal" | "greater", true>>>;

/** What the compiler and the generator may know of a function, whatever its arguments. `plan/calls.ts` reads these. */
export interface ScalarFacts {
  /** Set when equal arguments can give different results within a query: never folded, moved or shared. */
  readonly nondeterministic?: boolean;
  /** Set when one call can take very long or fail on purpose, so it must run in a task and never while compiling. */
  readonly runsOnlyInTasks?: boolean;
  /** Set if it is there to fail the query on some rows, so that it matters even where its result does not. */
  readonly isCheck?: boolean;
  /** For a comparison: it is true just when its first argument stands to each further one in one of these orders. */
  readonly compares?: readonly Orders[];
  /** For a comparison that takes NULL as a value like any other. */
  readonly isNullSafe?: boolean;
  /** Set if it is true just when its first argument equals one of the others. */
  readonly searchesList?: boolean;
  /** Set if it tells only whether its argument is NULL, or is not. */
  readonly testsNull?: "is" | "is not";
  /** For a test: the share of rows that pass, as a guess for when nothing is known of them. */
  readonly selectivity?: number;
  /** For a choice, whose arguments from this position on are pairs of a test and a result, then perhaps a fallback. */
  readonly firstArm?: number;
  /** Set if Hive refuses a stateful function among its arguments. */
  readonly refusesState?: boolean;
}

export interface ScalarFunction extends Named, ScalarFacts {
  readonly kind: "scalar";
  /** Fetches a large library that only tasks need. They wait for it before they make any call. */
  readonly load?: () => Promise<void>;
  /** Picks the types and the implementation, or throws a `QueryError`. */
  resolve(call: Call): ScalarBinding;
}

/** Hive's `GenericUDAFEvaluator`: one buffer per group. */
export interface Evaluator<Buffer = unknown> {
  getNewAggregationBuffer(): Buffer;
  /** Sees every row, NULLs too. */
  iterate(buffer: Buffer, ...args: never[]): void;
  /** Writes code that does what `iterate` does, with a call less. */
  writeIterate?(loop: LoopWriter, buffer: string, args: readonly Code[]): void;
  /** Makes a used buffer as good as new. */
  reset?(buffer: Buffer): void;
  /** Says that this step is about to be taken for each of these buffers in turn, so that it can be done in batches. */
  expect?(step: "terminatePartial" | "terminate", buffers: readonly Buffer[]): void;
  terminatePartial(buffer: Buffer): Value;
  /** Never sees a NULL partial. */
  merge(buffer: Buffer, partial: never): void;
  /** May be called again after more rows, in a window: the result must not share anything mutable with the buffer. */
  terminate(buffer: Buffer): Value;
}

/** The same life cycle for all of a task's groups at once, with its state in typed arrays. */
export interface Accumulator {
  /** Whether its texts come as `ByteSpan`s in place of strings. */
  readonly takesSpans?: boolean;
  /** What it holds besides a few numbers for each group. */
  extraBytes?(): number;
  /** Makes room for this many groups, before a loop is written. A loop feeds it once, as that may change its arrays. */
  reserve(groups: number): void;
  iterate(loop: LoopWriter, group: string, args: readonly Code[]): void;
  /** `partial` holds the one value, or its fields if it is a struct that is not also the result. */
  merge(loop: LoopWriter, group: string, partial: readonly Code[]): void;
  terminatePartial(groups: number): Column;
  terminate(groups: number): Column;
}

/**
 * Lets the aggregates of one GROUP BY keep common state once, as `sum(x)` and `avg(x)` do their sum. The state is the
 * same for all calls, or for those with the same arguments. Only its owner, the first to ask for it, feeds it.
 */
export type Sharing = <State>(name: string, among: "all" | "arguments", make: () => State) => Shared<State>;

export interface Shared<State> {
  readonly state: State;
  readonly isOwner: boolean;
}

/** Which of a group's values that are not NULL. */
export type Keep = "all" | "distinct" | "first";

/** For an aggregate that keeps an array of each argument. Its partial result is that array, or a struct of them. */
export interface Collecting {
  readonly keeps: readonly Keep[];
  /** The results for flat columns of those arrays. With none, the first array is the result. */
  readonly summarize?: (lists: readonly Column[], arena: Arena) => Column;
}

export type AggregateBinding = Typed & { readonly partial: HiveType; readonly returns: HiveType } & (
    | { readonly evaluator: Evaluator }
    | { readonly collecting: Collecting }
    | { readonly accumulator: (arena: Arena, sharing?: Sharing) => Accumulator }
  );

export interface AggregateFacts extends Pick<ScalarFacts, "isCheck"> {
  /** Its result for no rows, if that is not NULL. */
  readonly ofNoRows?: Value;
  /** For an aggregate that rules can work out in another way: what it is of its arguments that are not NULL. */
  readonly computes?: "count" | "sum" | "mean" | "extreme";
}

export interface AggregateFunction extends Named, AggregateFacts {
  readonly kind: "aggregate";
  /** Set for a table aggregate, whose result is an array of rows. */
  readonly makesRows?: boolean;
  resolve(call: AggregateCall): AggregateBinding;
}

export type TableBinding = Typed & { readonly columns: readonly NamedType[] } & (
    | {
        /** The rows for one input row, which may hold NULLs. */
        readonly process: Implementation<Iterable<readonly Value[]>>;
        /** In place of `process`, for a whole batch. What it gives is called for each row in turn. */
        readonly overBatch?: (args: readonly Column[], rows: number) => (row: number) => Iterable<readonly Value[]>;
        /** The rows that follow a task's last input row. */
        readonly close?: () => Iterable<readonly Value[]>;
      }
    | {
        /** For a function that makes exactly one row from each: its columns for a whole batch. */
        readonly rowForRow: (args: readonly Column[], rows: number, arena: Arena) => readonly Column[];
      }
    | {
        /** For the explode family: maps the members of the one array or map argument to columns, copying nothing. */
        readonly unnest: (members: readonly Column[], positions: () => Column, arena: Arena) => readonly Column[];
      }
  );

export interface TableFunction extends Named {
  readonly kind: "table";
  resolve(call: Call): TableBinding;
}

/** Ranges of rows, with exclusive ends. Neither array ever decreases, and no range ends before it starts. */
export interface Frames {
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

/** Whole partitions, sorted and laid end to end, so that a window function takes many small ones in one loop. */
export interface WindowRows {
  readonly arena: Arena;
  readonly rows: number;
  readonly args: readonly Column[];
  /** The row at which each partition starts, and then `rows`. */
  readonly partitions: Int32Array;
  /** The same for each run of a partition's rows whose ORDER BY values are equal. */
  peers(): Int32Array;
  /** Each row's frame. */
  frames(): Frames;
}

export interface WindowBinding extends Typed {
  readonly returns: HiveType;
  /** A value for each row. */
  evaluate(window: WindowRows): Column;
}

export interface WindowFacts {
  /** Set if it counts up from 1 by what comes before a row, rows or different values, so that a bound keeps the first few. */
  readonly ranksBy?: "rows" | "values";
  /** Set if it may stand with no OVER among another window function's arguments, whose window it then shares. */
  readonly mayNest?: boolean;
}

export interface WindowFunction extends Named, WindowFacts {
  readonly kind: "window";
  /** False for ranking, lead and lag, which Hive refuses to give a frame. */
  readonly takesFrame: boolean;
  resolve(call: Call): WindowBinding;
}

/** Users' code in one task. Each `resolve` of a definition makes an instance. */
export interface UserFunctions {
  definitionOf(call: UserCall): FunctionDefinition;
  /** The task may pause at each step. */
  runScript(call: UserCall, streams: ScriptStreams): Iterable<void>;
}

/** A script's standard input and output. Either may throw, and the script should then end. */
export interface ScriptStreams {
  readonly operatorId: string;
  /** Some whole lines, which last until the next call. Undefined at the end. */
  read(): Uint8Array | undefined;
  write(bytes: Uint8Array): void;
}

export type FunctionDefinition = ScalarFunction | AggregateFunction | TableFunction | WindowFunction;
