import type { ByteSpan } from "../../values/columns/byte-span.ts";
import { BOOLEAN, STRING } from "../../values/types/hive-type.ts";
import { fixed, scalar } from "../define.ts";
import type { Call, Implementation, ScalarBinding, ScalarFunction } from "../definition.ts";
import { remember } from "../remember.ts";
import { matchSignature } from "../signature.ts";
import { likeColumn } from "./like-column.ts";
import { compileLike, innerLiterals, type Matcher } from "./like-pattern.ts";
import { ONLY_TEXT } from "./parameters.ts";

function resolveLike(call: Call): ScalarBinding {
  const typed = {
    params: matchSignature(call, { params: [STRING, STRING] }),
    returns: BOOLEAN,
    spans: "first",
  } as const;
  const constant = call.constant(1);
  if (typeof constant !== "string") {
    const matcherOf = remember(compileLike);
    return { ...typed, evaluate: (text: ByteSpan, pattern: string) => matcherOf(pattern)(text) };
  }
  const [evaluate, literals] = [compileLike(constant), innerLiterals(constant)];
  if (literals.length === 0) return { ...typed, evaluate };
  return { ...typed, evaluate, overColumns: ([texts], _rows, arena) => likeColumn(texts, evaluate, literals, arena) };
}

/** Tries patterns from the left until one gives `decisive`. As in Hive, any NULL pattern makes the answer NULL. */
function prepareQuantified(call: Call, decisive: boolean): Implementation {
  const matcherOf = remember(compileLike);
  const constants = call.types.slice(1).map((_, index): Matcher | undefined => {
    const pattern = call.constant(index + 1);
    return typeof pattern === "string" ? compileLike(pattern) : undefined;
  });
  return (text: ByteSpan, ...patterns: string[]) => {
    for (let index = 0; index < patterns.length; index++) {
      if ((constants[index] ?? matcherOf(patterns[index]))(text) === decisive) return decisive;
    }
    return !decisive;
  };
}

const QUANTIFIED = {
  params: [ONLY_TEXT, ONLY_TEXT],
  repeats: true,
  returns: BOOLEAN,
  spans: "first",
} as const;

export const LIKE_FUNCTIONS: readonly ScalarFunction[] = [
  scalar({
    name: "like",
    arity: 2,
    selectivity: 0.1,
    signature: "text LIKE pattern",
    summary:
      "Whether the whole text fits a pattern in which % is any run of characters and _ is any one. Case matters.",
    example: ["SELECT 'beehive' LIKE 'b_e%'", "true"],
    resolve: resolveLike,
  }),
  fixed({
    ...QUANTIFIED,
    name: "likeany",
    signature: "text LIKE ANY (pattern, ...)",
    summary: "Whether the text fits at least one of the LIKE patterns.",
    example: ["SELECT 'beehive' LIKE ANY ('wasp%', '%hive')", "true"],
    prepare: (call) => prepareQuantified(call, true),
  }),
  fixed({
    ...QUANTIFIED,
    name: "likeall",
    signature: "text LIKE ALL (pattern, ...)",
    summary: "Whether the text fits every one of the LIKE patterns.",
    example: ["SELECT 'beehive' LIKE ALL ('wasp%', '%hive')", "false"],
    prepare: (call) => prepareQuantified(call, false),
  }),
];
