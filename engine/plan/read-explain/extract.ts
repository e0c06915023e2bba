/** The layouts that are made of lines, each with a line that it prints at its left margin. */
const LANDMARKS = [
  ["spark-sql", /== Physical Plan ==/],
  ["text", /STAGE PLANS:/],
  ["user", /Plan (?:not )?optimized by CBO|Vertex dependency in /],
  ["user", /(?<=^[ |>"']{0,40})Stage-\d+[ |"']*$/],
] as const;

const withoutDigits = (text: string): string => text.replaceAll(/\d/g, "0");

/** Beeline's CSV formats quote some lines. */
function unquote(line: string): string {
  return /^(["']).*\1$/.test(line) ? line.slice(1, -1).replaceAll('""', '"') : line;
}

/**
 * Takes off what stands before the landmark on every line: a table's border, a logger's timestamp or plain indentation.
 * Lines without it are not part of the plan.
 */
function withoutMargin(lines: readonly string[], landmark: number, width: number): readonly string[] {
  const margin = withoutDigits(lines[landmark].slice(0, width));
  const hasMargin = (line: string): boolean => withoutDigits(line.slice(0, width)) === margin;
  if (!lines.slice(landmark + 1, landmark + 4).some(hasMargin)) return lines;
  const isBoxed = lines[landmark].endsWith("|");
  return lines
    .filter(hasMargin)
    .map((line) => line.slice(width, isBoxed && line.endsWith("|") ? -1 : undefined).trimEnd());
}

/** Finds which layout a pasted text holds, and gives its lines as Hive printed them. Log lines may remain. */
export function extractLines(
  text: string,
): { layout: (typeof LANDMARKS)[number][0]; lines: readonly string[] } | undefined {
  const lines = text
    .replaceAll("\u00A0", " ")
    .split(/\r\n?|\n/)
    .map((line) => unquote(line.trimEnd()));
  for (const [layout, pattern] of LANDMARKS) {
    const landmark = lines.findIndex((line) => pattern.test(line));
    if (landmark >= 0) return { layout, lines: withoutMargin(lines, landmark, lines[landmark].search(pattern)) };
  }
  return undefined;
}
