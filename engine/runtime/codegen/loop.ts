import { type Atom, bracketed, type LoopWriter } from "../../functions/template.ts";
import type { IndexArray } from "../../values/columns/column.ts";

type CompiledLoop = (bound: readonly unknown[], start: number, end: number) => number;

/** By source. The source names each array's type, so V8 sees one shape per loop. */
const compiled = new Map<string, CompiledLoop>();
const MAX_COMPILED = 2000;

/** When a smaller share of rows goes the other way, a branch is cheaper than avoiding one. */
const RARE = 0.04;
/** V8 records types only after a function's first few calls, and drops code that meets a line with no record. */
const IDLE_CALLS = 16;
const INDENTS = Array.from({ length: 13 }, (_, depth) => "  ".repeat(depth));

const stems = new Map<string, string>();

/** Beyond this many, bound values are read from their array, so that a huge expression's frame fits the stack. */
const MAX_BOUND_LOCALS = 256;

/**
 * A JavaScript loop over `row`, written anew for each batch to suit its encodings and compiled once per distinct text.
 * The body may count things in `count`, which `run` returns.
 */
export class Loop implements LoopWriter {
  readonly rows: number | undefined;
  readonly #bound: unknown[] = [];
  readonly #boundNames = new Map<unknown, Atom>();
  readonly #prologue: string[] = [];
  readonly #body: string[] = [];
  readonly #epilogue: string[] = [];
  /** What has been computed in each open block, innermost last. */
  readonly #scopes: Map<unknown, unknown>[] = [new Map()];
  readonly #onCompile: ((source: string) => void) | undefined;
  #names = 0;

  constructor(onCompile?: (source: string) => void, rows?: number) {
    this.rows = rows;
    this.#onCompile = onCompile;
  }

  /** Whether the next line would run for every row. */
  get isUnconditional(): boolean {
    return this.#scopes.length === 1;
  }

  name(hint: string): Atom {
    let stem = stems.get(hint);
    if (stem === undefined) stems.set(hint, (stem = hint.replaceAll(/\W|\d/g, "") || "v"));
    return (stem + this.#names++) as Atom;
  }

  bind(value: unknown, hint: string): Atom {
    const isShared = typeof value === "object" || typeof value === "function";
    const known = isShared ? this.#boundNames.get(value) : undefined;
    if (known !== undefined) return known;
    const place = `bound[${this.#bound.push(value) - 1}]`;
    if (this.#bound.length > MAX_BOUND_LOCALS) return bracketed(place);
    const name = this.name(hint);
    const shape = ArrayBuffer.isView(value) ? (value as Int32Array)[Symbol.toStringTag] : typeof value;
    this.#prologue.push(`const ${name} = ${place}; // ${shape}`);
    if (isShared) this.#boundNames.set(value, name);
    return name;
  }

  define(expression: string, hint = "v"): Atom {
    const name = this.name(hint);
    this.line(`const ${name} = ${expression};`);
    return name;
  }

  /** Like `define`, for what is the same in every row. */
  before(expression: string, hint: string): Atom {
    const name = this.name(hint);
    this.#prologue.push(`const ${name} = ${expression};`);
    return name;
  }

  carry(item: string): Atom {
    const name = this.name("carried");
    this.#prologue.push(`let ${name} = ${item};`);
    this.#epilogue.push(`${item} = ${name};`);
    return name;
  }

  line(statement: string): void {
    this.#body.push(INDENTS[Math.min(this.#scopes.length, INDENTS.length - 1)] + statement);
  }

  block(header: string, body: () => void): void {
    this.line(`${header} {`);
    this.#scopes.push(new Map());
    body();
    this.#scopes.pop();
    this.line("}");
  }

  /** Calls `write` unless what it wrote for this key is still in scope. */
  once<Written>(key: unknown, write: () => Written): Written {
    for (const scope of this.#scopes) if (scope.has(key)) return scope.get(key) as Written;
    const written = write();
    this.#scopes[this.#scopes.length - 1].set(key, written);
    return written;
  }

  /** Runs the rows from `start` up to `end`. */
  run(end: number, start = 0): number {
    return this.compile()(start, end);
  }

  /** The row at hand, in a loop over all rows or over those in `among`. */
  candidate(among: IndexArray | null): string {
    return among ? this.define(`${this.bind(among, "among")}[row]`, "candidate") : "row";
  }

  /**
   * Ends the loop by listing in `room` each candidate for which all the tests give 1, runs it, and gives that list.
   * `share` is how many are expected to pass.
   */
  runSelecting(candidate: string, tests: readonly string[], room: Int32Array, rows: number, share = 0.5): Int32Array {
    const keep = `${this.bind(room, "selected")}[count] = ${candidate};`;
    if (Math.min(share, 1 - share) < RARE) this.line(`if (${tests.join(" && ")}) { ${keep} count = (count + 1) | 0; }`);
    else {
      // Writing every row and counting only those that pass leaves no branch to mispredict.
      this.line(keep);
      this.line(`count = (count + (${tests.join(" & ")})) | 0;`);
    }
    return room.subarray(0, this.run(rows));
  }

  /** For a loop that is run a stretch at a time. */
  compile(): (start: number, end: number) => number {
    const head = ["let count = 0;", "for (let row = start; row < end; row++) {"];
    const source = this.#prologue.concat(head, this.#body, "}", this.#epilogue, "return count;").join("\n");
    let loop = compiled.get(source);
    if (loop === undefined) {
      if (compiled.size === MAX_COMPILED) compiled.clear();
      // oxlint-disable-next-line typescript/no-implied-eval
      loop = new Function("bound", "start", "end", `"use strict";\n${source}`) as CompiledLoop;
      for (let call = 0; call < IDLE_CALLS; call++) loop(this.#bound, 0, 0);
      compiled.set(source, loop);
    }
    this.#onCompile?.(source);
    return (start, end) => loop(this.#bound, start, end);
  }
}
