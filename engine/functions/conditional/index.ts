import type { FunctionDefinition } from "../definition.ts";

export const CONDITIONAL_FUNCTIONS: readonly FunctionDefinition[] = [];
