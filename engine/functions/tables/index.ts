import type { FunctionDefinition } from "../definition.ts";

export const TABLE_FUNCTIONS: readonly FunctionDefinition[] = [];
