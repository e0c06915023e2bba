import type { FunctionDefinition } from "../definition.ts";

export const DATE_FUNCTIONS: readonly FunctionDefinition[] = [];
