import type { Phase } from "./rule.ts";

export const PHASES: readonly Phase[] = [];
