import type { FunctionDefinition } from "../definition.ts";
import { DATE_ARITHMETIC } from "./arithmetic.ts";
import { CLOCK_FUNCTIONS } from "./clock.ts";
import { DATE_FIELDS } from "./fields.ts";
import { DATE_FORMATTING } from "./formatting.ts";
import { TRUNCATION } from "./truncate.ts";

export const DATE_FUNCTIONS: readonly FunctionDefinition[] = [
  ...DATE_FIELDS,
  ...DATE_ARITHMETIC,
  ...TRUNCATION,
  ...DATE_FORMATTING,
  ...CLOCK_FUNCTIONS,
];
