/** The line on which each row starts. It takes room only where lines and rows fall out of step. */
export class LineMap {
  readonly #rows: number[] = [];
  readonly #gaps: number[] = [];

  add(row: number, line: number): void {
    if (this.#gaps.at(-1) === line - row) return;
    this.#rows.push(row);
    this.#gaps.push(line - row);
  }

  lineOf(row: number): number {
    return row + this.#gaps[this.#rows.findLastIndex((first) => first <= row)];
  }
}
