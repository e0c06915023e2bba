import type { FunctionDefinition } from "../definition.ts";

export const MISC_FUNCTIONS: readonly FunctionDefinition[] = [];
