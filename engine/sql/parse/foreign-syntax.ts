/** Syntax of other dialects, by the last token that Hive can read and the first that it cannot. */
const ADVICE: readonly (readonly [tokens: RegExp, advice: string])[] = [
  [/^top /, "Hive has no TOP. Use LIMIT."],
  [/^fetch (first|next)$| fetch$/, "Hive has no FETCH. Use LIMIT."],
  [/^qualify | qualify$/, "Hive 3.1 has no QUALIFY. Filter on the window function in an outer query."],
  [/^filter \($/, "Hive 3.1 has no FILTER. Put a CASE inside the aggregate."],
  [
    /^(ignore|respect) nulls$| ignore$/,
    "To skip NULLs in Hive 3.1, write first_value(x, true) or last_value(x, true).",
  ],
  [/^within group$/, "Hive 3.1 has no WITHIN GROUP."],
  [/^(un)?pivot \($| (un)?pivot$/, "Hive has no PIVOT or UNPIVOT. Use aggregates of CASE, or stack."],
  [/^ilike | ilike$/, "Hive has no ILIKE. Use lower(text) LIKE."],
];

export function foreignSyntaxAdvice(previous: string, next: string, afterNext: string): string | undefined {
  if (next === ":" && afterNext === ":") return "Hive has no :: operator. Use CAST.";
  return ADVICE.find(([tokens]) => tokens.test(`${previous} ${next}`))?.[1];
}
