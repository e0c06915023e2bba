import type { FunctionDefinition } from "../definition.ts";
import { CONCATENATION } from "./concat.ts";
import { LETTER_CASE } from "./letter-case.ts";
import { LIKE_FUNCTIONS } from "./like.ts";
import { MEASURES } from "./measure.ts";
import { REWRITING } from "./rewrite.ts";
import { SEARCHING } from "./search.ts";
import { SLICING } from "./slice.ts";

export const TEXT_FUNCTIONS: readonly FunctionDefinition[] = [
  ...CONCATENATION,
  ...SLICING,
  ...MEASURES,
  ...LETTER_CASE,
  ...SEARCHING,
  ...REWRITING,
  ...LIKE_FUNCTIONS,
];
