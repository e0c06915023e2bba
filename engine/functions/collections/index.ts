import type { FunctionDefinition } from "../definition.ts";

export const COLLECTION_FUNCTIONS: readonly FunctionDefinition[] = [];
