/** The line on which each row starts. It takes room only where lines and rows fall out of step. */
export class LineMap {
  /** Each step's row and gap, one after the other. */
  readonly steps: number[] = [];
  #gap = -1;

  add(row: number, line: number): void {
    if (this.#gap !== line - row) this.steps.push(row, (this.#gap = line - row));
  }

  /** Adds the steps of a later chunk. */
  append(steps: readonly number[], rowShift: number, lineShift: number): void {
    for (let at = 0; at < steps.length; at += 2) this.add(steps[at] + rowShift, steps[at] + steps[at + 1] + lineShift);
  }

  lineOf(row: number): number {
    return row + this.steps[this.steps.findLastIndex((first, at) => at % 2 === 0 && first <= row) + 1];
  }
}
