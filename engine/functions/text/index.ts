import type { FunctionDefinition } from "../definition.ts";

export const TEXT_FUNCTIONS: readonly FunctionDefinition[] = [];
