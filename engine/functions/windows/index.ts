import type { FunctionDefinition } from "../definition.ts";

export const WINDOW_FUNCTIONS: readonly FunctionDefinition[] = [];
