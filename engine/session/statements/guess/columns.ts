// Reads the columns of missing tables off a statement's text: each name that nothing else in its scope explains.
import type { Span } from "../../../base/errors.ts";
import { getOrMake } from "../../../base/memo.ts";
import type { Call, Cte, Expression, LateralView, QualifiedName, Query, SelectBody, Source } from "../../../sql/ast.ts";
import {
  arrayOf,
  BOOLEAN,
  decimal,
  DOUBLE,
  type HiveType,
  INT,
  mapOf,
  STRING,
} from "../../../values/types/hive-type.ts";

/** A column, or a part of one, whose type is learnt from its uses. */
export class Slot {
  /** The places that name it. */
  readonly uses: Span[] = [];
  #type: HiveType | undefined;
  #fields: Map<string, Slot> | undefined;
  #members: { readonly key?: HiveType; readonly slot: Slot } | undefined;
  readonly #exploded: Slot | undefined;

  /** `exploded` is what a lateral view took it from, which is an array of it if it turns out to have fields. */
  constructor(type?: HiveType, exploded?: Slot) {
    this.#type = type;
    this.#exploded = exploded;
  }

  get isOpen(): boolean {
    return !this.#type && !this.#fields && !this.#members;
  }

  get type(): HiveType {
    if (this.#fields)
      return { kind: "struct", fields: Array.from(this.#fields, ([name, { type }]) => ({ name, type })) };
    if (!this.#members) return this.#type ?? STRING;
    const { key, slot } = this.#members;
    return key ? mapOf(key, slot.type) : arrayOf(slot.type);
  }

  suggest(type: HiveType | undefined): void {
    if (this.isOpen) this.#type = type;
  }

  field(name: string): Slot | undefined {
    if (this.#type?.kind === "struct" && !this.#fields)
      this.#fields = new Map(this.#type.fields.map((field) => [field.name, new Slot(field.type)]));
    if (this.isOpen) this.#fields = new Map();
    if (this.#exploded) return this.#exploded.member()?.field(name);
    return this.#fields && getOrMake(this.#fields, name, () => new Slot());
  }

  /** An element or, with the type of a key, a map's value. */
  member(key?: HiveType): Slot | undefined {
    if (this.isOpen) this.#members = { key, slot: new Slot() };
    return this.#members?.slot;
  }
}

export type Columns = Map<string, Slot>;

/** What a source offers: the columns that it names, and all those of the guessed tables that `*` lets through. */
export interface Shape {
  readonly named: ReadonlyMap<string, Slot | undefined>;
  readonly open: readonly Columns[];
}

/** Adds to a guessed table until `*` makes a shape as wide as `wanted`, whose names it borrows. */
export function widen({ named, open }: Shape, wanted: readonly { name: string; type?: HiveType }[]): void {
  for (const [i, { name: given, type }] of open.length > 0 ? wanted.entries() : []) {
    if (open.reduce((width, { size }) => width + size, named.size) >= wanted.length) break;
    const name = given.startsWith("_") ? `col${i + 1}` : given;
    if (!named.has(name) && !open[0].has(name)) open[0].set(name, new Slot(type));
  }
}

interface Scope {
  readonly sources: readonly (Shape & { readonly alias?: string })[];
  readonly aliases?: ReadonlySet<string>;
  readonly outer?: Scope;
  readonly ctes: ReadonlyMap<string, Shape>;
}

const CLOSED: Shape = { named: new Map(), open: [] };
const VIRTUAL = /^(?:input__file__name|block__offset__inside__file|row__id|grouping__id)$/;
const LITERAL_TYPES: Readonly<Record<string, HiveType>> = {
  integer: INT,
  decimal: decimal(18, 4),
  double: DOUBLE,
  boolean: BOOLEAN,
};
// These are the syntax tree's names for operators, and not of functions.
const COMPARISON = /^(?:[<>=]+|in|between)$/;
const CONNECTIVE = /^(?:and|or|not)$/;

const EXPRESSION_KEYS = ["where", "groupBy", "having", "windows"] as const;
const ORDERING_KEYS = ["orderBy", "sortBy", "clusterBy", "distributeBy"] as const;

export class ColumnGuesser {
  /** The columns that meet in a set operation, by the name that it gives them. */
  readonly united = new Map<string, Slot[]>();
  readonly #shapeOf: (table: QualifiedName) => Shape;
  /** A bare name among several guessed tables waits, in case another use says whose it is. */
  #mayChoose = false;

  constructor(shapeOf: (table: QualifiedName) => Shape) {
    this.#shapeOf = shapeOf;
  }

  read(query: Query): Shape {
    const top: Scope = { sources: [], ctes: new Map() };
    this.#mayChoose = false;
    this.#query(query, top);
    this.#mayChoose = true;
    return this.#query(query, top);
  }

  #query(query: Query, outer: Scope): Shape {
    switch (query.kind) {
      case "with":
        return this.#query(query.query, this.#withCtes(query.ctes, outer));
      case "set-operation":
        return this.#union(query.inputs.map((input) => this.#query(input, outer)));
      case "values":
        return CLOSED;
      case "select":
        return this.#select(query, query.from ? this.#from(query.from, outer) : [], outer);
    }
  }

  /** A branch that lists its columns says how many `*` stands for in the others. */
  #union(branches: readonly Shape[]): Shape {
    const listed = branches.find(({ open }) => open.length === 0);
    if (!this.#mayChoose) return branches[0];
    const wanted = Array.from(listed?.named.keys() ?? [], (name) => ({ name }));
    for (const branch of branches) widen(branch, wanted);
    const [first, ...others] = branches.map(({ named, open }) => [
      ...open.flatMap((columns) => [...columns]),
      ...named,
    ]);
    for (const [i, [name, slot]] of first.entries()) {
      const slots = [slot, ...others.map((columns) => columns[i]?.[1])];
      getOrMake(this.united, name, () => []).push(...slots.filter((each) => each !== undefined));
    }
    return branches[0];
  }

  #withCtes(ctes: readonly Cte[], outer: Scope): Scope {
    const scope = { ...outer, ctes: new Map(outer.ctes) };
    for (const { name, query } of ctes)
      scope.ctes.set(name.name, this.#query(query, { sources: [], ctes: scope.ctes }));
    return scope;
  }

  #from(source: Source, outer: Scope): Scope["sources"] {
    const { ctes } = outer;
    switch (source.kind) {
      case "table": {
        const { table, alias = table } = source;
        const cte = table.database === undefined ? ctes.get(table.name) : undefined;
        return [{ ...(cte ?? this.#shapeOf(table)), alias: alias.name }];
      }
      case "subquery": {
        const shape = this.#query(source.query, { sources: [], ctes });
        const renamed = { named: new Map(source.columns.map(({ name }) => [name, undefined])), open: [] };
        return [{ ...(source.columns.length > 0 ? renamed : shape), alias: source.alias.name }];
      }
      case "join": {
        const sides = [this.#from(source.left, outer), this.#from(source.right, outer)];
        for (const name of source.using) for (const sources of sides) this.#column(sources, name.name, name.span, true);
        if (source.on) this.#expression(source.on, { sources: sides.flat(), ctes })?.suggest(BOOLEAN);
        return source.type === "semi" ? sides[0] : sides.flat();
      }
      case "lateral-view":
        return this.#lateral(source, this.#from(source.source, outer), outer);
      case "ptf": {
        const sources = this.#from(source.source, outer);
        this.#within([source.partitionBy, source.orderBy], { sources, ctes });
        return sources.map((each) => ({ ...each, alias: source.alias?.name ?? each.alias }));
      }
    }
  }

  #lateral({ call, alias, columns }: LateralView, sources: Scope["sources"], { ctes }: Scope): Scope["sources"] {
    const [first] = call.args.map((arg) => this.#expression(arg, { sources, ctes }));
    const slot = call.args.length === 1 && columns.length === 1 ? new Slot(undefined, first) : undefined;
    const names = columns.length > 0 ? columns.map(({ name }) => name) : ["col", "key", "value", "pos", "val"];
    return [...sources, { alias: alias.name, named: new Map(names.map((name) => [name, slot])), open: [] }];
  }

  #select(body: SelectBody, from: Scope["sources"], outer: Scope): Shape {
    const sources = body.lateralViews.reduce((before, view) => this.#lateral(view, before, outer), from);
    const scope: Scope = { sources, outer, ctes: outer.ctes };
    const named = new Map<string, Slot | undefined>();
    const open: Columns[] = [];
    for (const [i, { expression, aliases }] of body.items.entries()) {
      if (expression.kind === "star") {
        for (const source of sources.filter(({ alias }) => !expression.table || alias === expression.table.name)) {
          for (const entry of source.named) named.set(...entry);
          open.push(...source.open);
        }
        continue;
      }
      const slot = this.#expression(expression, scope);
      const own = expression.kind === "name" ? expression.name : expression.kind === "field" && expression.field.name;
      for (const { name } of aliases.length > 0 ? aliases : [{ name: own || `_c${i}` }])
        named.set(named.has(name) ? `_c${i}` : name, slot);
    }
    const aliases = new Set(body.items.flatMap((item) => item.aliases.map(({ name }) => name)));
    for (const key of EXPRESSION_KEYS) this.#within(body[key], key === "having" ? { ...scope, aliases } : scope);
    if (body.where) this.#expression(body.where, scope)?.suggest(BOOLEAN);
    const scripted = body.transform?.columns.map(({ name }) => name);
    for (const name of scripted ?? []) aliases.add(name);
    for (const key of ORDERING_KEYS) this.#within(body[key], { ...scope, aliases });
    if (!scripted) return { named, open };
    return {
      named: new Map((scripted.length > 0 ? scripted : ["key", "value"]).map((name) => [name, undefined])),
      open: [],
    };
  }

  /** Reads the outermost expressions in a clause. */
  #within(clause: object | undefined, scope: Scope): void {
    if (clause === undefined) return;
    if (isExpression(clause)) this.#expression(clause, scope);
    else for (const part of Object.values(clause)) if (typeof part === "object" && part) this.#within(part, scope);
  }

  #column(sources: readonly Shape[], name: string, span: Span, mayAdd: boolean): { slot?: Slot } | undefined {
    const known = sources.find(({ named }) => named.has(name));
    const open = sources.flatMap((source) => source.open);
    let slot = known ? known.named.get(name) : open.find((columns) => columns.has(name))?.get(name);
    if (!known && !slot) {
      if (!mayAdd || open.length === 0 || VIRTUAL.test(name) || (open.length > 1 && !this.#mayChoose)) return undefined;
      open[0].set(name, (slot = new Slot()));
    }
    slot?.uses.push(span);
    return { slot };
  }

  #expression(node: Expression, scope: Scope): Slot | undefined {
    switch (node.kind) {
      case "name": {
        if (scope.aliases?.has(node.name)) return undefined;
        const find = (within: Scope | undefined, mayAdd: boolean): { slot?: Slot } | undefined =>
          this.#column(within?.sources ?? [], node.name, node.span, mayAdd);
        return (find(scope, true) ?? find(scope.outer, false))?.slot;
      }
      case "field": {
        const { base, field, span } = node;
        const all = [...scope.sources, ...(scope.outer?.sources ?? [])];
        const source = base.kind === "name" ? all.find(({ alias }) => alias === base.name) : undefined;
        return source
          ? this.#column([source], field.name, span, true)?.slot
          : this.#expression(base, scope)?.field(field.name);
      }
      case "call":
        return this.#call(node, scope);
      case "subquery":
        if (node.form === "in") this.#expression(node.operand, scope);
        this.#query(node.query, scope);
        return undefined;
      case "literal":
      case "star":
        return undefined;
      default:
        this.#within(Object.values(node), scope);
        return undefined;
    }
  }

  #call({ name, args }: Call, scope: Scope): Slot | undefined {
    const slots = args.map((arg) => this.#expression(arg, scope));
    if (name === "index")
      return slots[0]?.member(args[1].kind === "literal" && args[1].form === "string" ? STRING : undefined);
    const literal = args.map((arg) => (arg.kind === "literal" ? LITERAL_TYPES[arg.form] : undefined)).find(Boolean);
    const compared = slots.find((slot) => slot && !slot.isOpen)?.type ?? literal;
    const type = CONNECTIVE.test(name) ? BOOLEAN : COMPARISON.test(name) ? compared : undefined;
    for (const slot of slots) slot?.suggest(type);
    return undefined;
  }
}

const EXPRESSION_KINDS = new Set([
  "literal",
  "name",
  "field",
  "star",
  "call",
  "window",
  "cast",
  "interval",
  "subquery",
]);

export const isExpression = (node: object): node is Expression =>
  "kind" in node && EXPRESSION_KINDS.has(node.kind as string);
