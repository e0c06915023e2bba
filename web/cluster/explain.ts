export function isExplain(statement: string): boolean {
  return /^explain\b/i.test(statement);
}
