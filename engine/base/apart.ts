/**
 * Keeps V8 from building a hot loop into its callers. It would compile the loop again for each, and leave it in their
 * slower tier, since they themselves are seldom hot.
 */
export function apart<Args extends readonly unknown[], Result>(
  loop: (...args: Args) => Result,
): (...args: Args) => Result {
  const box = [loop];
  return (...args) => box[0](...args);
}
