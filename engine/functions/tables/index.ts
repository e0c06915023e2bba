import type { FunctionDefinition } from "../definition.ts";
import { explode, inline, posexplode } from "./explode.ts";
import { stack } from "./stack.ts";
import { jsonTuple, parseUrlTuple } from "./tuples.ts";

export const TABLE_FUNCTIONS: readonly FunctionDefinition[] = [
  explode,
  posexplode,
  inline,
  stack,
  jsonTuple,
  parseUrlTuple,
];
