import type { FunctionDefinition } from "../definition.ts";

export const MATH_FUNCTIONS: readonly FunctionDefinition[] = [];
