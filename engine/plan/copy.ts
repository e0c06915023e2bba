import type { Field } from "./expression.ts";

/** The members of operators and expressions that hold no column. */
const SHARED = new Set(["type", "span", "value", "source", "user"]);

function isField(part: object): part is Field {
  return "id" in part && typeof part.id === "number";
}

/**
 * A copy of an operator or an expression, with another column in place of each one that it names. `onPart` is called
 * for each object on the way.
 */
export function withOtherFields<T>(part: T, replace: (field: Field) => Field, onPart?: () => void): T {
  if (typeof part !== "object" || part === null) return part;
  onPart?.();
  if (Array.isArray(part)) return part.map((item: unknown) => withOtherFields(item, replace, onPart)) as T;
  if (isField(part)) return replace(part) as T;
  const copy = { ...part } as Record<string, unknown>;
  for (const key in copy) if (!SHARED.has(key)) copy[key] = withOtherFields(copy[key], replace, onPart);
  return copy as T;
}
