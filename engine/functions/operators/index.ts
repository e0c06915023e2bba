import type { FunctionDefinition } from "../definition.ts";

export const OPERATORS: readonly FunctionDefinition[] = [];
