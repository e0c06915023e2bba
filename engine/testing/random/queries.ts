import type { Random } from "../../samples/random.ts";
import { Expressions, type Term } from "./expressions.ts";
import { COLUMNS, type Kind, TABLES } from "./tables.ts";

interface Source {
  readonly sql: string;
  readonly columns: readonly Term[];
}

export interface RandomQuery {
  readonly sql: string;
  /** Of its columns, which are named c0, c1 and so on. */
  readonly kinds: readonly Kind[];
  readonly isOrdered: boolean;
}

/** Writes random queries that have exactly one right answer, and the same one in HiveQL and in DuckDB's SQL. */
export class Queries {
  readonly #random: Random;
  #aliases = 0;

  constructor(random: Random) {
    this.#random = random;
  }

  next(depth = 2): RandomQuery {
    const random = this.#random;
    const query = depth > 0 && random.chance(0.15) ? this.#setOperation(depth) : this.#select(depth);
    if (!random.chance(0.25)) return query;
    const order = query.kinds.map((_, i) => `c${i} ${this.#direction()}`).join(", ");
    const limit = random.chance(0.7) ? ` LIMIT ${random.between(0, 6)}` : "";
    return {
      ...query,
      sql: `SELECT * FROM (${query.sql}) ${this.#alias()} ORDER BY ${order}${limit}`,
      isOrdered: true,
    };
  }

  #alias(): string {
    return `q${this.#aliases++}`;
  }

  #direction(): string {
    return `${this.#random.pick(["ASC", "DESC"])} NULLS ${this.#random.pick(["FIRST", "LAST"])}`;
  }

  #some<Item>(least: number, most: number, make: () => Item): Item[] {
    return Array.from({ length: this.#random.between(least, most) }, make);
  }

  #over(columns: readonly Term[]): Expressions {
    return new Expressions(this.#random, columns);
  }

  #source(depth: number): Source {
    const alias = this.#alias();
    if (depth > 0 && this.#random.chance(0.4)) {
      const { sql, kinds } = this.next(depth - 1);
      return { sql: `(${sql}) ${alias}`, columns: kinds.map((kind, i) => ({ sql: `${alias}.c${i}`, kind })) };
    }
    const columns = Object.entries(COLUMNS).map(([name, kind]) => ({ sql: `${alias}.${name}`, kind }));
    return { sql: `t_${this.#random.pickSkewed(Object.keys(TABLES), 2.5)} ${alias}`, columns };
  }

  #from(depth: number): Source {
    const random = this.#random;
    return this.#some(0, depth, () => this.#source(depth)).reduce((left, right) => {
      const columns = [...left.columns, ...right.columns];
      const equality = (): string => {
        const { sql, kind } = this.#over(right.columns).term();
        return `(${this.#over(left.columns).leaf(kind)} ${random.chance(0.1) ? "IS NOT DISTINCT FROM" : "="} ${sql})`;
      };
      const terms = [
        ...this.#some(1, random.chance(0.2) ? 2 : 1, equality),
        ...this.#some(0, 1, () => this.#over(columns).predicate(1)),
      ];
      const kind = random.pick(["JOIN", "JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN"]);
      return { sql: `${left.sql} ${kind} ${right.sql} ON ${terms.join(" AND ")}`, columns };
    }, this.#source(depth));
  }

  #subquery(outer: Expressions): string {
    const random = this.#random;
    const source = this.#source(0);
    const inner = this.#over(source.columns);
    const [{ sql, kind }, link] = [outer.column(), outer.column()];
    const correlation = `${inner.leaf(link.kind)} = ${link.sql}`;
    const from = `FROM ${source.sql} WHERE ${inner.predicate(1)}`;
    const not = random.pick(["", "NOT "]);
    return random.pick([
      `${sql} ${not}IN (SELECT ${inner.leaf(kind)} ${from})`,
      `${sql} ${not}IN (SELECT ${inner.leaf(kind)} ${from} AND ${correlation})`,
      `${not}EXISTS (SELECT 1 ${from} AND ${correlation})`,
      `${sql} <= (SELECT max(${inner.leaf(kind)}) ${from}${random.pick(["", ` AND ${correlation}`])})`,
    ]);
  }

  #window(scope: Expressions): Term {
    const random = this.#random;
    const partition = random.pick(["", `PARTITION BY ${scope.column().sql} `]);
    const order = `ORDER BY ${scope.column().sql} ${this.#direction()}`;
    const { sql, kind } = scope.column();
    const frame = random.pick(["", " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING"]);
    return random.pick<Term>([
      { sql: `CAST(${random.pick(["rank", "dense_rank"])}() OVER (${partition}${order}) AS INT)`, kind: "int" },
      { sql: `${random.pick(["min", "max"])}(${sql}) OVER (${partition}${order}${frame})`, kind },
      { sql: `count(${sql}) OVER (${partition})`, kind: "bigint" },
    ]);
  }

  #grouping(scope: Expressions): { terms: Term[]; clause: string } {
    const random = this.#random;
    const keys = [...new Set(this.#some(0, 3, () => scope.column()))];
    const list = keys.map((key) => key.sql).join(", ");
    const sets = keys.length > 0 && random.chance(0.25) ? random.pick(["ROLLUP", "CUBE"]) : undefined;
    // Hive refuses an aggregate of a column that grouping sets make NULL.
    const aggregates = this.#some(1, 3, () => scope.aggregate()).map((term): Term =>
      sets && keys.some((key) => term.sql.includes(key.sql)) ? { sql: "count(*)", kind: "bigint" } : term,
    );
    const terms = [...keys, ...aggregates];
    const having = random.chance(0.3) ? ` HAVING ${this.#over(terms).predicate(0)}` : "";
    return { terms, clause: keys.length === 0 ? "" : ` GROUP BY ${sets ? `${sets}(${list})` : list}${having}` };
  }

  #select(depth: number): RandomQuery {
    const random = this.#random;
    const from = this.#from(depth);
    const scope = this.#over(from.columns);
    const filters = [
      ...this.#some(0, 1, () => scope.predicate()),
      ...(random.chance(0.15) ? [this.#subquery(scope)] : []),
    ];
    const where = filters.length > 0 ? ` WHERE ${filters.join(" AND ")}` : "";
    const shape = random.pick(["plain", "plain", "plain", "grouped", "grouped", "distinct", "windowed"]);
    const grouping = shape === "grouped" ? this.#grouping(scope) : undefined;
    const windows = shape === "windowed" ? this.#some(1, 2, () => this.#window(scope)) : [];
    const terms = grouping?.terms ?? [...this.#some(1, 4, () => scope.term()), ...windows];
    const list = terms.map((term, i) => `${term.sql} AS c${i}`).join(", ");
    return {
      sql: `SELECT ${shape === "distinct" ? "DISTINCT " : ""}${list} FROM ${from.sql}${where}${grouping?.clause ?? ""}`,
      kinds: terms.map((term) => term.kind),
      isOrdered: false,
    };
  }

  #setOperation(depth: number): RandomQuery {
    const left = this.#select(depth - 1);
    const source = this.#source(depth - 1);
    const list = left.kinds.map((kind, i) => `${this.#over(source.columns).leaf(kind)} AS c${i}`).join(", ");
    const operator = this.#random.pick([
      "UNION ALL",
      "UNION ALL",
      "UNION",
      "INTERSECT",
      "EXCEPT",
      "INTERSECT ALL",
      "EXCEPT ALL",
    ]);
    return { ...left, sql: `${left.sql} ${operator} SELECT ${list} FROM ${source.sql}` };
  }
}
