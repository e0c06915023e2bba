// What passes between the coordinator and a worker about users' code. Whatever a worker sends back is untrusted.
import type { CallShape, Origin, UserCall } from "../functions/user-call.ts";
import type { Value } from "../types/value.ts";
import type { Kind } from "./index.ts";

/** A file with its types stripped, as the body of a CommonJS module. */
export interface SourceModule {
  readonly path: string;
  readonly code: string;
  /** The path behind each import that names a file. */
  readonly imports: ReadonlyMap<string, string>;
}

export type Delivery = { readonly module: SourceModule } | { readonly name: string; readonly bytes: Uint8Array };

/** Something that each worker is sent once. A changed file is a new object under the same key. */
export interface Supply {
  readonly key: string;
  pack(): Promise<Delivery>;
}

export type Question =
  | { readonly kind: "describe"; readonly origin: Origin }
  | { readonly kind: "resolve"; readonly origin: Origin; readonly shape: CallShape }
  | {
      readonly kind: "check";
      readonly call: UserCall;
      readonly rows: readonly (readonly Value[])[];
      readonly settings: ReadonlyMap<string, string>;
    };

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

/** What users' code did during one task or question. */
export interface Activity {
  readonly logs: string[];
  /** A name for each instance of a function that was made. */
  readonly instances: string[];
  /** A file's name for each resource that was built. */
  readonly loads: string[];
}

export type Answer = ({ readonly value: unknown } | { readonly failure: string }) & { readonly activity: Activity };

export const MAX_LOG_LINES = 200;
export const MAX_LOG_LENGTH = 2000;
