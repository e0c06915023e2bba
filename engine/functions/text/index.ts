import type { FunctionDefinition } from "../definition.ts";
import { CONCATENATION } from "./concat.ts";
import { ENCODING } from "./encoding.ts";
import { EXTRACTION } from "./extract.ts";
import { FORMATTING } from "./formatting.ts";
import { inFile } from "./in-file.ts";
import { LANGUAGE } from "./language.ts";
import { LETTER_CASE } from "./letter-case.ts";
import { LIKE_FUNCTIONS } from "./like.ts";
import { MASKING } from "./mask.ts";
import { MEASURES } from "./measure.ts";
import { REGEXP_FUNCTIONS } from "./regexp.ts";
import { REWRITING } from "./rewrite.ts";
import { SEARCHING } from "./search.ts";
import { SLICING } from "./slice.ts";
import { XPATH_FUNCTIONS } from "./xpath.ts";

export const TEXT_FUNCTIONS: readonly FunctionDefinition[] = [
  ...CONCATENATION,
  ...SLICING,
  ...MEASURES,
  ...LETTER_CASE,
  ...SEARCHING,
  inFile,
  ...REWRITING,
  ...LIKE_FUNCTIONS,
  ...REGEXP_FUNCTIONS,
  ...FORMATTING,
  ...ENCODING,
  ...LANGUAGE,
  ...MASKING,
  ...EXTRACTION,
  ...XPATH_FUNCTIONS,
];
