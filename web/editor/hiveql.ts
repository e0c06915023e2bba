import { KEYWORDS } from "../../engine/index.ts";
import { monaco } from "./monaco.ts";

export const LANGUAGE = "hiveql";

const keywords = [...KEYWORDS];
const PAIRS = ["()", "[]", "''", '""', "``"].map(([open, close]) => ({ open, close }));

function quoted(quote: string): monaco.languages.IMonarchLanguageRule[] {
  return [
    [/\\./, "string"],
    [new RegExp(quote), "string", "@pop"],
    [/./, "string"],
  ];
}

monaco.languages.register({ id: LANGUAGE });

monaco.languages.setLanguageConfiguration(LANGUAGE, {
  comments: { lineComment: "--" },
  brackets: [
    ["(", ")"],
    ["[", "]"],
  ],
  autoClosingPairs: PAIRS.map((pair) => ({ ...pair, notIn: ["string", "comment"] })),
  surroundingPairs: PAIRS,
});

monaco.languages.setMonarchTokensProvider(LANGUAGE, {
  ignoreCase: true,
  keywords,
  tokenizer: {
    root: [
      [/--.*/, "comment"],
      [/\/\*/, "comment", "@comment"],
      [/'/, "string", "@single"],
      [/"/, "string", "@double"],
      [/`[^`]*`/, "identifier"],
      [/\$\{[^}]*\}/, "variable"],
      [/\d+(\.\d*)?(e[+-]?\d+)?(bd|[ysld])?\b/, "number"],
      [/\.\w+/, "identifier"],
      [/\w+(?=\()/, { cases: { "@keywords": "keyword", "@default": "function" } }],
      [/\w+/, { cases: { "@keywords": "keyword", "@default": "identifier" } }],
    ],
    comment: [
      [/\*\//, "comment", "@pop"],
      [/./, "comment"],
    ],
    single: quoted("'"),
    double: quoted('"'),
  },
});
