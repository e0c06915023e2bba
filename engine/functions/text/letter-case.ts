import { casterOf } from "../../types/cast.ts";
import { type HiveType, STRING } from "../../types/hive-type.ts";
import type { FunctionDoc, Implementation, ScalarFunction } from "../definition.ts";
import { ANY_AS_TEXT, matchSignature } from "../signature.ts";
import { textTypeOf } from "./parameters.ts";

/** Cuts what `convert` gives to the length of a char or varchar result. */
export function fitting(type: HiveType, convert: (text: string) => string): Implementation {
  const fit = type.kind === "string" ? undefined : casterOf(STRING, type);
  return fit === undefined ? convert : (text: string) => fit(convert(text));
}

function recasing(names: string[], convert: (text: string) => string, doc: FunctionDoc): ScalarFunction {
  return {
    kind: "scalar",
    name: names[0],
    aliases: names.slice(1),
    doc,
    resolve(call) {
      matchSignature(call, { params: [ANY_AS_TEXT] });
      const returns = textTypeOf(call, 0);
      return { params: [returns], returns, evaluate: fitting(returns, convert) };
    },
  };
}

/** A letter that follows white space in Java's sense, which leaves out the non-breaking spaces. */
const WORD_START = /(?<![^\s]|[\u00a0\u2007\u202f\ufeff])\p{Ll}/gu;

function capitalize(letter: string): string {
  const capital = letter.toUpperCase();
  return capital.length === letter.length ? capital : letter;
}

export const LETTER_CASE: readonly ScalarFunction[] = [
  recasing(["upper", "ucase"], (text) => text.toUpperCase(), {
    signature: "upper(text)",
    summary: "The text in capitals.",
    example: ["SELECT upper('Queen bee')", "QUEEN BEE"],
  }),
  recasing(["lower", "lcase"], (text) => text.toLowerCase(), {
    signature: "lower(text)",
    summary: "The text in small letters.",
    example: ["SELECT lower('Queen BEE')", "queen bee"],
  }),
  recasing(["initcap"], (text) => text.toLowerCase().replace(WORD_START, capitalize), {
    signature: "initcap(text)",
    summary: "Starts each word with a capital and puts the rest in small letters. White space separates words.",
    example: ["SELECT initcap('royal JELLY-jar')", "Royal Jelly-jar"],
  }),
];
