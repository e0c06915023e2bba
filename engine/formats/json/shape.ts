import { arrayOf, BOOLEAN, type HiveType, mapOf, STRING } from "../../types/hive-type.ts";
import { CellList } from "../cells/cells.ts";
import { plainName } from "../csv/names.ts";
import { arePrintedDoubles, emptyShape, measure, numberType } from "../csv/number-type.ts";
import { isNumber } from "./parse.ts";

export type Kind = "null" | "boolean" | "number" | "string" | "array" | "object" | "mixed";

/** An object with more keys than this, over all rows, is a map. */
const MAX_FIELDS = 100;
/** Deeper values stay JSON text. */
const MAX_DEPTH = 16;

export function kindOf(json: unknown): Kind {
  if (typeof json !== "object") return typeof json === "string" ? "string" : "boolean";
  return json === null ? "null" : isNumber(json) ? "number" : Array.isArray(json) ? "array" : "object";
}

export function unite(a: Kind, b: Kind): Kind {
  return a === b || b === "null" ? a : a === "null" ? b : "mixed";
}

const encoder = new TextEncoder();
const cell = new CellList();

/** What all the values at one place in the records have in common. */
export class Shape {
  #kind: Kind = "null";
  readonly #numbers = emptyShape();
  #areDoubles = true;
  /** Undefined once the keys have shown themselves to be data rather than names. */
  #fields: Map<string, Shape> | undefined = new Map();
  /** An array's items, or a map's values. */
  #members: Shape | undefined;

  add(json: unknown, depth = 0): void {
    this.#kind = unite(this.#kind, depth > MAX_DEPTH ? "mixed" : kindOf(json));
    if (json === null || this.#kind === "mixed") return;
    if (isNumber(json)) {
      cell.reset(encoder.encode(json.value));
      cell.push(0, cell.bytes.length);
      measure(cell, this.#numbers);
      this.#areDoubles &&= arePrintedDoubles(cell) && Number.isFinite(Number(json.value));
    } else if (Array.isArray(json)) {
      for (const item of json) (this.#members ??= new Shape()).add(item, depth + 1);
    } else if (typeof json === "object") {
      for (const [key, member] of Object.entries(json)) this.#shapeFor(key).add(member, depth + 1);
    }
  }

  async type(): Promise<HiveType> {
    switch (this.#kind) {
      case "boolean":
        return BOOLEAN;
      case "number":
        return (await numberType(this.#numbers, () => Promise.resolve(this.#areDoubles))) ?? STRING;
      case "array":
        return arrayOf((await this.#members?.type()) ?? STRING);
      case "object": {
        if (!this.#fields?.size) return mapOf(STRING, (await this.#members?.type()) ?? STRING);
        const fields = Array.from(this.#fields, async ([key, shape]) => ({
          name: plainName(key),
          type: await shape.type(),
        }));
        return { kind: "struct", fields: await Promise.all(fields) };
      }
      default:
        return STRING;
    }
  }

  #shapeFor(key: string): Shape {
    const fields = this.#fields;
    const known = fields?.get(key);
    if (known) return known;
    const name = fields ? plainName(key) : "";
    if (
      fields &&
      fields.size < MAX_FIELDS &&
      /^\D/.test(name) &&
      ![...fields.keys()].some((other) => plainName(other) === name)
    ) {
      const shape = new Shape();
      fields.set(key, shape);
      return shape;
    }
    return this.#asMap();
  }

  /** Gives the shape of the map's values. */
  #asMap(): Shape {
    const members = (this.#members ??= new Shape());
    for (const shape of this.#fields?.values() ?? []) members.#absorb(shape);
    this.#fields = undefined;
    return members;
  }

  #absorb(other: Shape): void {
    this.#kind = unite(this.#kind, other.#kind);
    this.#areDoubles &&= other.#areDoubles;
    const [own, more] = [this.#numbers, other.#numbers];
    for (const key of ["wholeDigits", "scale"] as const) own[key] = Math.max(own[key], more[key]);
    for (const key of ["hasFraction", "exceedsInt", "exceedsBigint", "hasOthers"] as const) own[key] ||= more[key];
    for (const [key, shape] of other.#fields ?? []) this.#shapeFor(key).#absorb(shape);
    if (other.#members) (other.#fields ? (this.#members ??= new Shape()) : this.#asMap()).#absorb(other.#members);
  }
}
