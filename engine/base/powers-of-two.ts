/** The least power of two that is no less than `count`. */
export function powerOfTwoFor(count: number): number {
  return 2 ** Math.ceil(Math.log2(count));
}

/** The bits of a position in a table that is a power of two long. */
export function bitsOf(table: Int32Array): number {
  return 31 - Math.clz32(table.length);
}
