import type { FunctionDefinition } from "../definition.ts";
import { avg, count, sum } from "./basic.ts";
import { max, min } from "./extremes.ts";

export const AGGREGATES: readonly FunctionDefinition[] = [count, sum, avg, min, max];
