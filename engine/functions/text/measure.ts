import { BINARY, INT } from "../../types/hive-type.ts";
import type { FunctionDoc, ScalarFunction } from "../definition.ts";
import { matchSignature } from "../signature.ts";
import { countCodePoints } from "./code-points.ts";
import { isBinary, ONLY_TEXT } from "./parameters.ts";

function utf8Length(text: string): number {
  let bytes = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    // Each half of a surrogate pair stands for two of its four bytes.
    if (unit >= 0x80) bytes += unit < 0x800 || (unit & 0xf800) === 0xd800 ? 1 : 2;
  }
  return bytes;
}

/** Counts characters in bytes that hold UTF-8, by the bytes that begin one. */
function countLeadingBytes(bytes: string): number {
  let count = 0;
  for (let index = 0; index < bytes.length; index++) if ((bytes.charCodeAt(index) & 0xc0) !== 0x80) count++;
  return count;
}

function countBytes(bytes: string): number {
  return bytes.length;
}

type Measure = (value: string) => number;

function measuring(names: string[], ofText: Measure, ofBinary: Measure, doc: FunctionDoc): ScalarFunction {
  return {
    kind: "scalar",
    name: names[0],
    aliases: names.slice(1),
    doc,
    resolve(call) {
      const binary = isBinary(call.types[0]);
      const params = matchSignature(call, { params: [binary ? BINARY : ONLY_TEXT] });
      return { params, returns: INT, evaluate: binary ? ofBinary : ofText };
    },
  };
}

export const MEASURES: readonly ScalarFunction[] = [
  measuring(["length"], countCodePoints, countBytes, {
    signature: "length(text | binary)",
    summary: "The number of characters in a text, or of bytes in a binary value.",
    example: ["SELECT length('café')", "4"],
  }),
  measuring(["character_length", "char_length"], countCodePoints, countLeadingBytes, {
    signature: "character_length(text | binary)",
    summary: "The number of characters. A binary value is read as UTF-8.",
    example: ["SELECT character_length(binary('café'))", "4"],
  }),
  measuring(["octet_length"], utf8Length, countBytes, {
    signature: "octet_length(text | binary)",
    summary: "The number of bytes, with text counted as UTF-8.",
    example: ["SELECT octet_length('café')", "5"],
  }),
];
