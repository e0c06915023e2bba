/** The members of Java's named character sets, written as they would be inside JavaScript's brackets. */

const range = (first: string, last: string): string => `\\u{${first}}-\\u{${last}}`;

export const LINE_ENDS = String.raw`\n\r\x85\u2028\u2029`;
const SPACE = String.raw`\t-\r\x20`;

/** By the small letter of the escape: `\d`, `\s` and so on. The capital means the opposite. */
export const SHORTHANDS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    d: "0-9",
    w: "a-zA-Z0-9_",
    s: SPACE,
    h: String.raw`\t\x20\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000`,
    v: String.raw`\x0b\f${LINE_ENDS}`,
  }),
);

/** The same under the flag `(?U)`. */
export const UNICODE_SHORTHANDS: ReadonlyMap<string, string> = new Map([
  ...SHORTHANDS,
  ["d", String.raw`\p{Nd}`],
  ["w", String.raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}`],
  ["s", String.raw`\p{White_Space}`],
]);

const NAMED: ReadonlyMap<string, string> = new Map(
  Object.entries({
    Lower: "a-z",
    Upper: "A-Z",
    Alpha: "a-zA-Z",
    Digit: "0-9",
    Alnum: "a-zA-Z0-9",
    XDigit: "0-9a-fA-F",
    ASCII: range("0", "7f"),
    L1: range("0", "ff"),
    all: range("0", "10ffff"),
    Punct: range("21", "2f") + range("3a", "40") + range("5b", "60") + range("7b", "7e"),
    Graph: range("21", "7e"),
    Print: range("20", "7e"),
    Blank: String.raw`\t\x20`,
    Cntrl: String.raw`\x00-\x1f\x7f`,
    Space: SPACE,
    LD: String.raw`\p{L}\p{Nd}`,
    javaLowerCase: String.raw`\p{Lowercase}`,
    javaUpperCase: String.raw`\p{Uppercase}`,
    javaLetter: String.raw`\p{L}`,
    javaDigit: String.raw`\p{Nd}`,
    javaLetterOrDigit: String.raw`\p{L}\p{Nd}`,
    javaAlphabetic: String.raw`\p{Alphabetic}`,
    javaSpaceChar: String.raw`\p{Z}`,
    javaWhitespace: String.raw`${SPACE}\x1c-\x1f\u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000`,
  }),
);

/** JavaScript knows scripts but not blocks, so the blocks that people use are listed. */
const BLOCKS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    basiclatin: range("0", "7f"),
    latin1supplement: range("80", "ff"),
    combiningdiacriticalmarks: range("300", "36f"),
    greek: range("370", "3ff"),
    cyrillic: range("400", "4ff"),
    hebrew: range("590", "5ff"),
    arabic: range("600", "6ff"),
    devanagari: range("900", "97f"),
    thai: range("e00", "e7f"),
    generalpunctuation: range("2000", "206f"),
    cjksymbolsandpunctuation: range("3000", "303f"),
    hiragana: range("3040", "309f"),
    katakana: range("30a0", "30ff"),
    cjkunifiedideographs: range("4e00", "9fff"),
    hangulsyllables: range("ac00", "d7af"),
    halfwidthandfullwidthforms: range("ff00", "ffef"),
    emoticons: range("1f600", "1f64f"),
  }),
);

function firstKnown(...properties: string[]): string | undefined {
  return properties
    .map((property) => `\\p{${property}}`)
    .find((escape) => {
      try {
        return new RegExp(escape, "u").unicode;
      } catch {
        return false;
      }
    });
}

/** The set that `\p{name}` stands for, if we know it. */
export function propertyMembers(name: string): string | undefined {
  const match = /^(Is|In|(?:sc|script|blk|block|gc|general_category)=)?([\w -]+)$/.exec(name);
  if (match === null) return undefined;
  const [, prefix = "", bare] = match;
  if (/^(?:In|b)/.test(prefix)) return BLOCKS.get(bare.toLowerCase().replaceAll(/[ _-]/g, ""));
  if (prefix === "" || prefix.startsWith("g")) return NAMED.get(bare) ?? firstKnown(`gc=${bare}`);
  const titled = bare.toLowerCase().replaceAll(/(?<![a-z])[a-z]/g, (letter) => letter.toUpperCase());
  const spelled = titled === "Whitespace" ? "White_Space" : titled === "Digit" ? "Nd" : titled;
  return firstKnown(`gc=${bare}`, spelled, `sc=${spelled}`) ?? NAMED.get(bare);
}
