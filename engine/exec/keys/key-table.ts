import type { LoopGenerator } from "../../codegen/generator.ts";
import { intRoom, ints, outsideArena } from "../../columns/arena.ts";
import { withRoom } from "../../columns/arrays.ts";
import type { Column, TextVector } from "../../columns/column.ts";
import { TextInterner } from "../../columns/text-interner.ts";
import type { HiveType } from "../../types/hive-type.ts";
import { type Assignment, assignByCodes } from "./codes.ts";
import { type Lane, lanesOf, writeLanes } from "./lanes.ts";

const FIRST_CAPACITY = 512;
const BUCKETS_PER_KEY = 2;

/** Neighbouring keys, in runs of this many bits, share a stretch of buckets: clustered data then stays in the cache. */
const RUN_BITS = 10;
const SCATTER = 0x9e3779b1 | 0;

/** Gives each distinct key a slot, counting from 0 in order of appearance. NULL is a key like any other. */
export class KeyTable {
  size = 0;
  readonly #types: readonly HiveType[];
  readonly #interners: (TextInterner | undefined)[] = [];
  /** The ids of whole vectors, which recur when they are dictionaries. */
  readonly #dictionaries: WeakMap<TextVector, Int32Array>[];
  readonly #stored = new Map<number, Int32Array>();
  #hashes: Int32Array = ints(FIRST_CAPACITY);
  /** Chains of slot + 1, ended by 0. */
  #heads = ints(FIRST_CAPACITY * BUCKETS_PER_KEY);
  #next = ints(FIRST_CAPACITY);

  constructor(types: readonly HiveType[]) {
    this.#types = types;
    this.#dictionaries = types.map(() => new WeakMap());
  }

  get byteLength(): number {
    const text = this.#interners.reduce((sum, interner) => sum + (interner?.byteLength ?? 0), 0);
    return text + this.#next.byteLength * (2 + BUCKETS_PER_KEY + this.#stored.size);
  }

  /** Finds each row's key, adding those that are new. */
  assign(generator: LoopGenerator, columns: readonly Column[], rows: number): Assignment {
    const assignEach = (keys: readonly Column[], count: number): Assignment => this.#assignEach(generator, keys, count);
    return assignByCodes(generator, columns, rows, assignEach) ?? assignEach(columns, rows);
  }

  #assignEach(generator: LoopGenerator, columns: readonly Column[], rows: number): Assignment {
    const lanes = this.#lanes(columns, true);
    for (const { id } of lanes) if (!this.#stored.has(id)) this.#stored.set(id, ints(this.#next.length));
    const [slots, newRows] = [intRoom(rows), intRoom(rows)];
    const before = this.size;
    for (let start = 0; ; this.#grow(before + ((this.size - before) * rows) / Math.max(1, start))) {
      const size = this.size;
      this.size += this.#search(generator, lanes, slots, start, newRows.subarray(size - before));
      if (this.size < this.#next.length) return { slots, newRows: newRows.subarray(0, this.size - before) };
      start = this.size > size ? newRows[this.size - before - 1] + 1 : start;
    }
  }

  /** Each row's slot, or -1. No key may be added afterwards. */
  find(generator: LoopGenerator, columns: readonly Column[], rows: number): Int32Array {
    const slots = intRoom(rows);
    this.#search(generator, this.#lanes(columns, false), slots, 0, null);
    return slots;
  }

  #lanes(columns: readonly Column[], add: boolean): Lane[] {
    return lanesOf(this.#types, columns, (key, vector, positions) => {
      const interner = (this.#interners[key] ??= new TextInterner());
      if (positions !== null || columns[key].index === null) return interner.idsOf(vector, positions, add);
      const ids = this.#dictionaries[key].get(vector) ?? outsideArena(() => interner.idsOf(vector, null, add));
      this.#dictionaries[key].set(vector, ids);
      return ids;
    });
  }

  /** With `newRows`, adds keys and stops once the table is full. Gives the number added. */
  #search(
    generator: LoopGenerator,
    lanes: readonly Lane[],
    slots: Int32Array,
    start: number,
    newRows: Int32Array | null,
  ): number {
    const loop = generator.newLoop();
    const { names, hash } = writeLanes(loop, lanes);
    const given = new Map(lanes.map((lane, i) => [lane.id, names[i]]));
    const storedAt = (id: number): string => {
      const stored = this.#stored.get(id);
      return stored ? `${loop.bind(stored, "stored")}[slot]` : "0";
    };
    const laneIds = [...new Set([...this.#stored.keys(), ...given.keys()])];
    const differs = laneIds.map((id) => `${storedAt(id)} !== ${given.get(id) ?? 0}`).join(" || ") || "false";
    const [heads, next] = [loop.bind(this.#heads, "heads"), loop.bind(this.#next, "next")];
    const shift = loop.bind(Math.clz32(this.#heads.length - 1), "shift");
    loop.line(
      `const bucket = (${hash} + (Math.imul(${hash} >>> ${RUN_BITS}, ${SCATTER}) >>> ${shift})) & (-1 >>> ${shift});`,
    );
    loop.line(`let slot = ${heads}[bucket] - 1;`);
    loop.line(`while (slot >= 0 && (${differs})) slot = ${next}[slot] - 1;`);
    const result = `${loop.bind(slots, "slots")}[row] = slot;`;
    if (newRows) {
      loop.block("if (slot < 0)", () => {
        loop.line(`slot = ${loop.bind(this.size, "size")} + count;`);
        for (const [id, name] of given) loop.line(`${storedAt(id)} = ${name};`);
        loop.line(`${loop.bind(this.#hashes, "hashes")}[slot] = ${hash};`);
        loop.line(`${next}[slot] = ${heads}[bucket];`);
        loop.line(`${heads}[bucket] = slot + 1;`);
        loop.line(`${loop.bind(newRows, "newRows")}[count++] = row;`);
        loop.line(`if (slot + 1 === ${next}.length) { ${result} break; }`);
      });
    }
    loop.line(result);
    return loop.run(slots.length, start);
  }

  /** `expected` is the size that the batch would bring it to at its rate so far. */
  #grow(expected: number): void {
    const capacity = Math.max(
      this.#next.length * 2,
      Math.min(this.#next.length * 8, 2 ** Math.ceil(Math.log2(expected))),
    );
    for (const [id, stored] of this.#stored) this.#stored.set(id, withRoom(stored, capacity));
    const hashes = (this.#hashes = withRoom(this.#hashes, capacity));
    const heads = (this.#heads = ints(capacity * BUCKETS_PER_KEY));
    const next = (this.#next = ints(capacity));
    const shift = Math.clz32(heads.length - 1);
    for (let slot = 0, size = this.size; slot < size; slot++) {
      const bucket = (hashes[slot] + (Math.imul(hashes[slot] >>> RUN_BITS, SCATTER) >>> shift)) & (-1 >>> shift);
      next[slot] = heads[bucket];
      heads[bucket] = slot + 1;
    }
  }
}
