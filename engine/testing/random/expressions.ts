import type { Random } from "../../samples/random.ts";
import { type Kind, LITERALS } from "./tables.ts";

export interface Term {
  readonly sql: string;
  readonly kind: Kind;
}

/** Writes random expressions over the columns in scope, avoiding what the two dialects define differently. */
export class Expressions {
  readonly #random: Random;
  readonly #scope: readonly Term[];

  constructor(random: Random, scope: readonly Term[]) {
    this.#random = random;
    this.#scope = scope;
  }

  column(): Term {
    return this.#random.pick(this.#scope);
  }

  /** A column of the kind if there is one. */
  leaf(kind: Kind): string {
    const columns = this.#scope.filter((term) => term.kind === kind);
    return columns.length > 0 ? this.#random.pick(columns).sql : this.#random.pick(LITERALS[kind]);
  }

  term(): Term {
    const column = this.column();
    return this.#random.chance(0.6) ? column : { sql: this.#computed(column.kind), kind: column.kind };
  }

  predicate(depth = 2): string {
    const random = this.#random;
    if (depth > 0 && random.chance(0.4)) {
      const [a, b] = [this.predicate(depth - 1), this.predicate(depth - 1)];
      return random.pick([`(${a} AND ${b})`, `(${a} AND ${b})`, `(${a} OR ${b})`, `(NOT ${a})`]);
    }
    const { sql, kind } = depth > 0 ? this.term() : this.column();
    const literal = (): string => random.pick(LITERALS[kind]);
    const comparison = random.pick(["=", "=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM"]);
    return random.pick([
      `(${sql} ${comparison} ${literal()})`,
      `(${sql} ${comparison} ${literal()})`,
      `(${sql} ${comparison} ${this.leaf(kind)})`,
      `((${sql}) IS ${random.pick(["", "NOT "])}NULL)`,
      `(${sql} ${random.pick(["", "NOT "])}IN (${literal()}, ${literal()}))`,
      kind === "string" ? `(${sql} LIKE 'a%')` : `(${sql} >= ${literal()} AND ${sql} <= ${literal()})`,
    ]);
  }

  aggregate(): Term {
    const { sql, kind } = this.term();
    const distinct = this.#random.chance(0.2) ? "DISTINCT " : "";
    const choices: Term[] = [
      { sql: "count(*)", kind: "bigint" },
      { sql: `count(${distinct}${sql})`, kind: "bigint" },
      { sql: `min(${sql})`, kind },
      { sql: `max(${sql})`, kind },
    ];
    // Sums of BIGINTs could overflow, which Hive wraps and DuckDB does not.
    const sum = { sql: `sum(${distinct}${sql})`, kind: kind === "int" ? "bigint" : kind };
    return this.#random.pick(["int", "decimal", "double"].includes(kind) ? [...choices, sum, sum] : choices);
  }

  #computed(kind: Kind): string {
    const random = this.#random;
    const [a, b, literal] = [this.leaf(kind), this.leaf(kind), random.pick(LITERALS[kind])];
    const special: Record<Kind, string[]> = {
      int: [`(${a} + ${b})`, `(${a} % 3)`, `abs(${a} - 2)`, `CAST(length(${this.leaf("string")}) AS INT)`, "(1 + 2)"],
      bigint: [`(${a} - ${b})`, `(${a} + ${this.leaf("int")})`, `CAST(${this.leaf("int")} AS BIGINT)`],
      decimal: [`(${a} - ${b})`, `(${a} * 2)`],
      double: [`(${a} + ${b})`],
      string: [`upper(${a})`, `(${a} || ${b})`, `substr(${a}, 2)`],
      date: [],
    };
    return random.pick([
      ...special[kind],
      `coalesce(${a}, ${literal})`,
      `nullif(${a}, ${literal})`,
      `(CASE WHEN ${this.predicate(0)} THEN ${a} ELSE ${b} END)`,
    ]);
  }
}
