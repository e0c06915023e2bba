import type { FunctionDefinition } from "../definition.ts";

export const AGGREGATES: readonly FunctionDefinition[] = [];
