// Rewrites a statement so that the analyzer gets as far as the hole in it.
import type { Span } from "../../base/errors.ts";
import { spanOver } from "../../compiler/analyze/syntax.ts";
import type { Cte, Name, Statement } from "../../sql/ast.ts";
import { parseStatement, quoteName } from "../../sql/index.ts";
import { nodesIn } from "../../sql/trees.ts";
import { FILLER, HOLE } from "./mend.ts";

/** The members that matter here, of any node of the tree. */
interface Node {
  readonly span: Span;
  readonly kind?: string;
  readonly name?: Name | string;
  readonly alias?: Name;
  readonly aliases?: readonly Name[];
  readonly columns?: readonly Name[];
  readonly table?: Name;
  readonly items?: readonly Node[];
  readonly ctes?: readonly Cte[];
  readonly query?: Node;
  readonly source?: Node;
  readonly call?: Node;
}

const EXPRESSIONS = new Set(["literal", "name", "field", "star", "call", "window", "cast", "interval", "subquery"]);

function covers(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export class Focus {
  readonly text: string;
  readonly statement: Statement;
  /** Each comes before those inside it. */
  readonly #nodes: readonly Node[];
  readonly #hole: Span;

  /** Throws unless the text parses. */
  constructor(text: string) {
    this.text = text;
    this.statement = parseStatement(text);
    this.#nodes = nodesIn(this.statement).filter((node): node is Node => "span" in node);
    const start = text.indexOf(HOLE);
    this.#hole = { start, end: start + HOLE.length };
  }

  #textOf({ span }: Pick<Node, "span">): string {
    return this.text.slice(span.start, span.end);
  }

  #replacing({ start, end }: Span, other: string): string {
    return this.text.slice(0, start) + other + this.text.slice(end);
  }

  #holdsHole({ span }: Pick<Node, "span">): boolean {
    return covers(span, this.#hole);
  }

  /** A query that stands alone, with the CTEs that the hole can see. */
  #withCtes(query: string): string {
    const ctes = this.#nodes.flatMap((node) => (node.ctes && this.#holdsHole(node) ? node.ctes : []));
    const byName = new Map(ctes.map((cte) => [cte.name.name, this.#textOf(cte)]));
    return byName.size === 0 ? query : `WITH ${[...byName.values()].join(" , ")} ${query}`;
  }

  /** The analyzer reads only the CTEs that are used, so one that holds the hole is made the query. */
  onCte(): string | undefined {
    const cte = this.#nodes.flatMap((node) => node.ctes ?? []).findLast(({ query }) => this.#holdsHole(query));
    return cte && this.#withCtes(`SELECT * FROM ${quoteName(cte.name.name)}`);
  }

  /** Only the query, without a target or another branch of a UNION that may be at fault. */
  onQuery(): string | undefined {
    const select = this.#nodes.find((node) => node.kind === "select" && this.#holdsHole(node));
    return this.onCte() ?? (select && this.#withCtes(this.#textOf(select)));
  }

  /** A query that reads a source, and has the hole where its columns and alias are known. */
  #reading(source: string, written: string): string {
    return `${this.#withCtes(`SELECT * FROM ${source}`).replaceAll(HOLE, () => written)} WHERE ${HOLE}`;
  }

  /** With the hole in place of the CTE `written`: a query that shows its columns. */
  onColumnsOf(written: string): string {
    return this.#reading(written, written);
  }

  /** If the hole is where a name is given: a query that gives it `written`, and has the hole where it is used. */
  onDeclaration(written: string): string | undefined {
    const source = this.#nodes.find(
      ({ alias, columns = [] }) => alias && [alias, ...columns].some(({ name }) => name === HOLE),
    );
    if (source) return this.#reading(this.#textOf(source), written);
    if (this.#nodes.some(({ ctes }) => ctes?.some(({ name }) => name.name === HOLE)))
      return this.#withCtes("SELECT * FROM ").replace(HOLE, () => written) + HOLE;
    if (!this.#nodes.some(({ aliases }) => aliases?.some(({ name }) => name === HOLE))) return undefined;
    const select = this.#nodes.findLast((node) => node.kind === "select" && this.#holdsHole(node));
    return select && this.#reading(`( ${this.#textOf(select)} ) ${FILLER}`, written);
  }

  /** The statement without the smallest part of it that has a fault at `span`. */
  without(span: Span): string | undefined {
    // One item of a select list cannot see another, so all the others go at once.
    const items = this.#nodes.find((node) => node.items?.some((item) => covers(item.span, span)))?.items ?? [];
    const own = items.find((item) => this.#holdsHole(item) && !covers(item.span, span));
    if (own) return this.#replacing(spanOver(items), this.#textOf(own));
    const calls = new Set(this.#nodes.map(({ call }) => call));
    for (const node of this.#nodes.toReversed()) {
      const other = covers(node.span, span) && !calls.has(node) ? this.#standIn(node) : undefined;
      if (other !== undefined && other !== this.#textOf(node)) return this.#replacing(node.span, other);
    }
    return undefined;
  }

  #standIn(node: Node): string | undefined {
    const { kind = "", alias, table, source } = node;
    const isExpression = EXPRESSIONS.has(kind) && alias === undefined;
    if (this.#holdsHole(node)) {
      const isInOwnQuery = nodesIn(node).some((each: Partial<Node>) => each.query && this.#holdsHole(each.query));
      const path = this.#nodes.findLast((each) => /^(name|field)$/.test(each.kind ?? "") && this.#holdsHole(each));
      return isExpression && path && !isInOwnQuery ? this.#textOf(path) : undefined;
    }
    if (isExpression) return "NULL";
    if (kind === "lateral-view") return this.#textOf(source!);
    const isSource = kind === "subquery" || (kind === "table" && !("overwrite" in node));
    return isSource ? `( SELECT NULL ${FILLER} ) ${quoteName((alias ?? table)!.name)}` : undefined;
  }
}
