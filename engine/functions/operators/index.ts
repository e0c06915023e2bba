import type { FunctionDefinition } from "../definition.ts";
import { ARITHMETIC } from "./arithmetic.ts";
import { BITWISE } from "./bitwise.ts";
import { CASTS } from "./cast.ts";
import { COMPARISONS } from "./comparison.ts";
import { IN } from "./in.ts";
import { LOGIC } from "./logic.ts";
import { MEMBERS } from "./members.ts";

export const OPERATORS: readonly FunctionDefinition[] = [
  ...ARITHMETIC,
  ...BITWISE,
  ...COMPARISONS,
  IN,
  ...LOGIC,
  ...CASTS,
  ...MEMBERS,
];
