import type { Documents, RestoreReport } from "../../engine/index.ts";

/** Why something is not saved, and the keys of what is not. */
export interface Unsaved {
  readonly cause: "full" | "conflict" | "newer" | "unavailable";
  readonly keys: readonly string[];
}

export interface Opened extends RestoreReport {
  readonly documents: Documents;
}
