import type { FunctionDefinition } from "../definition.ts";
import { NAVIGATION } from "./navigation.ts";
import { RANKINGS } from "./ranking.ts";

export const WINDOW_FUNCTIONS: readonly FunctionDefinition[] = [...RANKINGS, ...NAVIGATION];
