import { QueryError } from "../errors.ts";
import type { Cells } from "./cells/cells.ts";
import { counted, quoted } from "./wording.ts";

/** Counts each kind of problem in a file, and remembers the line where it first came up. */
export class Problems {
  readonly #found = new Map<string, { count: number; first: string }>();
  #lineEnds: Int32Array = new Int32Array(0);
  #firstLine = 1;

  /** Positions refer to these lines from now on. */
  enter(lines: Cells, firstLine: number): void {
    this.#lineEnds = lines.ends;
    this.#firstLine = firstLine;
  }

  readonly complain = (problem: string, position: number, text: string): void => {
    const known = this.#found.get(problem);
    if (known) known.count++;
    else this.#found.set(problem, { count: 1, first: this.#place(position, text) });
  };

  readonly refuse = (problem: string, position: number, text: string): never => {
    throw new QueryError(`${problem}: ${this.#place(position, text)}.`);
  };

  warnings(): string[] {
    return Array.from(
      this.#found,
      ([problem, { count, first }]) => `${problem}: ${counted(count, "case")}, starting with ${first}.`,
    );
  }

  #place(position: number, text: string): string {
    return `${quoted(text)} on line ${this.#firstLine + this.#lineEnds.findIndex((end) => end >= position)}`;
  }
}
