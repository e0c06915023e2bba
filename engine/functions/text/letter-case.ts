import type { ByteSpan } from "../../columns/byte-span.ts";
import { casterOf } from "../../types/cast.ts";
import { type HiveType, STRING } from "../../types/hive-type.ts";
import type { FunctionDoc, ScalarFunction } from "../definition.ts";
import { ANY_AS_TEXT, matchSignature } from "../signature.ts";
import { NOT_ASCII } from "./characters.ts";
import { textTypeOf } from "./parameters.ts";

const SPACE = 32;
const CAPITAL_A = 65;
const SMALL_A = 97;

/** Cuts what `convert` gives to the length of a char or varchar result. */
export function fitting(type: HiveType, convert: (text: string) => string): (text: string) => string {
  const fit = type.kind === "string" ? undefined : casterOf(STRING, type);
  return fit === undefined ? convert : (text: string) => fit(convert(text)) as string;
}

/** Writes ASCII text with the 26 letters from `first` on in their other case. False for any other text. */
function flipLetters(out: ByteSpan, text: ByteSpan, first: number): boolean {
  const { length } = text;
  // Padding makes whole words. Adding to a byte carries into its top bit once it has reached the first, or the last.
  out.clear().append(text).extend(4);
  const { view } = out;
  view.setInt32(length, 0);
  const [toFirst, pastLast] = [(0x80 - first) * 0x01010101, (0x80 - first - 26) * 0x01010101];
  for (let at = 0; at < length; at += 4) {
    const word = view.getInt32(at, true);
    if ((word & NOT_ASCII) !== 0) return false;
    view.setInt32(at, word ^ (((word + toFirst) & ~(word + pastLast) & NOT_ASCII) >>> 2), true);
  }
  out.end = length;
  return true;
}

function capitalizeWords(out: ByteSpan, text: ByteSpan): boolean {
  if (!flipLetters(out, text, CAPITAL_A)) return false;
  const { view, end } = out;
  for (let at = 0, before = SPACE; at < end; at++) {
    const code = view.getUint8(at);
    const startsWord = before === SPACE || (before >= 9 && before <= 13);
    if (startsWord && code >= SMALL_A && code < SMALL_A + 26) view.setUint8(at, code - SMALL_A + CAPITAL_A);
    before = code;
  }
  return true;
}

/** Beyond ASCII, only JavaScript knows the rules of case. */
function recasing(
  names: string[],
  convertAscii: (out: ByteSpan, text: ByteSpan) => boolean,
  convert: (text: string) => string,
  doc: FunctionDoc,
): ScalarFunction {
  return {
    kind: "scalar",
    name: names[0],
    aliases: names.slice(1),
    doc,
    resolve(call) {
      matchSignature(call, { params: [ANY_AS_TEXT] });
      const returns = textTypeOf(call, 0);
      const recase = fitting(returns, convert);
      const evaluate = (out: ByteSpan, text: ByteSpan): ByteSpan =>
        convertAscii(out, text) ? out : out.clear().appendString(recase(text.toString()));
      return { params: [returns], returns, spans: "all", evaluate };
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
  recasing(
    ["upper", "ucase"],
    (out, text) => flipLetters(out, text, SMALL_A),
    (text) => text.toUpperCase(),
    {
      signature: "upper(text)",
      summary: "The text in capitals.",
      example: ["SELECT upper('Queen bee')", "QUEEN BEE"],
    },
  ),
  recasing(
    ["lower", "lcase"],
    (out, text) => flipLetters(out, text, CAPITAL_A),
    (text) => text.toLowerCase(),
    {
      signature: "lower(text)",
      summary: "The text in small letters.",
      example: ["SELECT lower('Queen BEE')", "queen bee"],
    },
  ),
  recasing(["initcap"], capitalizeWords, (text) => text.toLowerCase().replace(WORD_START, capitalize), {
    signature: "initcap(text)",
    summary: "Starts each word with a capital and puts the rest in small letters. White space separates words.",
    example: ["SELECT initcap('royal JELLY-jar')", "Royal Jelly-jar"],
  }),
];
