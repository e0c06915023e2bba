// What passes between the coordinator and a worker about users' code. Whatever a worker sends back is untrusted.
import type { Span } from "../base/errors.ts";
import type { Message } from "../base/message.ts";
import type { WorkOptions } from "../base/work.ts";
import type { CallShape, Kind, Origin, UserCall } from "../functions/user-call.ts";
import type { Plan } from "../plan/plan.ts";
import type { Value } from "../values/types/value.ts";

/** A file with its types stripped, as the body of a CommonJS module. */
export interface SourceModule {
  readonly path: string;
  readonly code: string;
  /** The path behind each import that names a file. */
  readonly imports: ReadonlyMap<string, string>;
}

/** The working folder in which a Python file runs. Its members have been delivered before it, under their paths. */
export interface Folder {
  /** The file that it is for. */
  readonly entry: string;
  readonly members: readonly { readonly name: string; readonly path: string; readonly isArchive: boolean }[];
}

export type Delivery =
  | { readonly module: SourceModule }
  | { readonly folder: Folder }
  | { readonly name: string; readonly bytes: Uint8Array };

/** The `exportName` of a Python script, and the `file` of one that is not in a file of its own. */
export const PYTHON_MAIN = "__main__";
export const NO_FILE = "-c";

/** What a worker in a browser is sent before it starts Python. */
export const PYTHON_FILES = ["pyodide.asm.wasm", "python_stdlib.zip"];

export function isPython({ file, exportName }: Origin): boolean {
  return exportName === PYTHON_MAIN || file.endsWith(".py");
}

/** Something that each worker is sent once. A changed file is a new object under the same key. */
export interface Supply {
  readonly key: string;
  pack(): Promise<Delivery>;
}

export type Question =
  | RuleQuestion
  /** Python text is only compiled. The answer is a `SyntaxFault`, if it has one. */
  | { readonly kind: "syntax"; readonly text: string }
  | { readonly kind: "describe"; readonly origin: Origin }
  | { readonly kind: "resolve"; readonly origin: Origin; readonly shape: CallShape }
  | {
      readonly kind: "check";
      readonly call: UserCall;
      readonly rows: readonly (readonly Value[])[];
      readonly settings: ReadonlyMap<string, string>;
    };

/** What a rule finds at each operator of a plan. The answer is a list of `RuleFinding`. With no plan, it is only loaded. */
export interface RuleQuestion {
  readonly kind: "rule";
  readonly name: string;
  readonly origin: Origin;
  readonly plan?: Plan;
  readonly estimates?: ReadonlyMap<string, { readonly rows: number; readonly bytes: number }>;
  readonly milliseconds: number;
}

export function originOf(question: Question): Origin | undefined {
  return question.kind === "check" ? question.call.origin : question.kind === "syntax" ? undefined : question.origin;
}

export function isOfPython(question: Question): boolean {
  return question.kind === "syntax" || isPython(originOf(question)!);
}

export interface SyntaxFault {
  readonly span: Span;
  readonly translatable: Message;
}

export interface Description {
  readonly kind: Kind;
  /** A line for each overload, without the function's name. */
  readonly usages: readonly string[];
  /** The files that its resources are built from. */
  readonly resources: readonly string[];
}

/** A resolver's choice, with the types still as the user wrote them. */
export interface Declaration {
  readonly params: readonly string[];
  readonly returns: string | readonly (readonly [name: string, type: string])[];
  readonly partial?: string;
  readonly deterministic: boolean;
  readonly stateful: boolean;
  readonly isBatch: boolean;
  readonly orderDependent: boolean;
  readonly readsConstants: boolean;
  readonly resources: readonly string[];
}

/** Something that users' code did during a task or a question. */
export type Activity =
  /** A line of its console, or the name of a function that begins, of one whose instance was made, or of a resource built. */
  | { readonly kind: "log" | "begin" | "instance" | "load"; readonly text: string }
  /** The function of this name is in a loop. */
  | { readonly kind: "pulse"; readonly text: string; readonly line: string }
  | { readonly kind: "end" };

export interface RunningFunction {
  /** One of these is running. There are several only if none of a task's functions has been seen in a loop. */
  readonly names: readonly string[];
  /** Such as `stats.ts:11`. */
  readonly line?: string;
}

/** Users' code in a statement that is under way. */
export interface FunctionStatus {
  readonly logs: readonly string[];
  readonly running: RunningFunction | undefined;
}

export interface RunWatching extends WorkOptions {
  /** Called whenever a user's function begins, logs or ends, and ten times a second while it is in a loop. */
  readonly onFunctions?: (status: FunctionStatus) => void;
}

export type Answer = { readonly value: unknown } | { readonly failure: Message };

/** The names by which the loops of a module count their turns, and report. */
export const FUEL = "__glasshiveFuel";
export const PULSE = "__glasshivePulse";

export const MAX_LOG_LINES = 200;
export const MAX_LOG_LENGTH = 2000;

/** What CHECK FUNCTION found of one law. */
export interface LawVerdict {
  readonly law: Message;
  /** The fewest rows found that break it. */
  readonly counterexample?: Message;
  /** The calls on those rows, or why the law does not bind this aggregate. */
  readonly remark?: Message;
}
