import { COMMENT, QUOTED } from "./tokens.ts";

const PROMPT = /^\s*(?:hive|beeline|spark-sql|\d+: jdbc:hive2:\S*?)(?:\s*\([\w.]*\))?> ?/;
const CONTINUATION = /^[\s.]*> ?/;
const ODD_SPACE = /[\u00a0\u2000-\u200a\u202f\u3000]/g;
const INVISIBLE = /[\u200b-\u200d\u2060\ufeff]/g;

/** In order: what is kept, a raw command, a string in curly or full-width quotes, a name, and any other character. */
const PIECE = new RegExp(
  `(${COMMENT.source}|${QUOTED.source})` +
    String.raw`|((?:set|add)(?<=(?:^|[;；]|--.*\n)\s*...)\s[^;；\n]*)` +
    String.raw`|[‘’＇]([^‘’＇\n]*)[‘’＇]|[“”＂]([^“”＂\n]*)[“”＂]|([\p{L}\p{M}\p{N}_]+)|[^\0-\x7f]`,
  "giu",
);

/** In a console's transcript, what follows a finished statement without a prompt is output. It becomes a comment. */
function withoutPrompts(text: string): string {
  const lines = text.split("\n");
  let state: "outside" | "typing" | "output" = "outside";
  const cleaned = lines.map((line) => {
    const prompt = PROMPT.exec(line) ?? (state === "typing" ? CONTINUATION.exec(line) : null);
    if (!prompt && state === "outside") return line;
    if (!prompt && state === "output") {
      if (line.trim() === "") state = "outside";
      return /^\s*(--|$)/.test(line) ? line : `-- ${line}`;
    }
    const typed = line.slice(prompt?.[0].length);
    state = /[;；]\s*(--.*)?$/.test(typed) ? "output" : "typing";
    return typed;
  });
  return cleaned.join("\n");
}

function plainCharacters(text: string): string {
  return text
    .replaceAll(ODD_SPACE, " ")
    .replaceAll(INVISIBLE, "")
    .replaceAll(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
}

/** Makes SQL from a blog or a console fit to run. Strings, comments and the values of settings stay as they are. */
export function cleanPastedSql(text: string): string {
  return withoutPrompts(text).replaceAll(PIECE, (piece: string, ...groups: (string | undefined)[]) => {
    const [kept, command, single, double, name] = groups;
    if (kept !== undefined) return kept;
    if (command !== undefined) return command.replace(/^[^=＝]*[=＝]?/, plainCharacters);
    if (single !== undefined) return `'${single.replaceAll(/(?<!\\)'/g, "\\'")}'`;
    if (double !== undefined) return `"${double.replaceAll(/(?<!\\)"/g, '\\"')}"`;
    const plain = plainCharacters(piece);
    return name === undefined || /^\w+$/.test(plain) ? plain : `\`${name}\``;
  });
}
