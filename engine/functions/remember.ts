/** Enough for the few patterns that a column or a CASE usually holds. */
const CAPACITY = 64;

/** Keeps what `compile` made of recent patterns. The common case, the same pattern again, costs one comparison. */
export function remember<Compiled>(compile: (pattern: string) => Compiled): (pattern: string) => Compiled {
  const known = new Map<string, Compiled>();
  let lastPattern: string | undefined;
  let last: Compiled;
  const lookUp = (pattern: string): Compiled => {
    if (!known.has(pattern)) {
      if (known.size === CAPACITY) known.clear();
      known.set(pattern, compile(pattern));
    }
    lastPattern = pattern;
    return (last = known.get(pattern) as Compiled);
  };
  return (pattern) => (pattern === lastPattern ? last : lookUp(pattern));
}
