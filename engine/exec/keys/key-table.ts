import type { LoopGenerator } from "../../codegen/generator.ts";
import { intRoom, ints, outsideArena } from "../../columns/arena.ts";
import type { Column, TextVector } from "../../columns/column.ts";
import { TextInterner } from "../../columns/text-interner.ts";
import type { HiveType } from "../../types/hive-type.ts";
import { type Assignment, assignByCodes } from "./codes.ts";
import { type Lane, lanesOf, writeLanes } from "./lanes.ts";

const FIRST_CAPACITY = 512;
const BUCKETS_PER_KEY = 2;
const HEADER = 2;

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
  /** Each stored lane's place in an entry. */
  readonly #places = new Map<number, number>();
  #capacity = FIRST_CAPACITY;
  /** For each slot: the next in its chain, its hash, then its lanes. Side by side, they cost one cache miss. */
  #entries = ints(0);
  #width = HEADER;
  /** Chains of slot + 1, ended by 0. */
  #heads = ints(FIRST_CAPACITY * BUCKETS_PER_KEY);

  constructor(types: readonly HiveType[]) {
    this.#types = types;
    this.#dictionaries = types.map(() => new WeakMap());
  }

  get byteLength(): number {
    const text = this.#interners.reduce((sum, interner) => sum + (interner?.byteLength ?? 0), 0);
    return text + this.#entries.byteLength + this.#heads.byteLength;
  }

  /** Finds each row's key, adding those that are new. */
  assign(generator: LoopGenerator, columns: readonly Column[], rows: number): Assignment {
    const assignEach = (keys: readonly Column[], count: number): Assignment => this.#assignEach(generator, keys, count);
    return assignByCodes(generator, columns, rows, assignEach) ?? assignEach(columns, rows);
  }

  #assignEach(generator: LoopGenerator, columns: readonly Column[], rows: number): Assignment {
    const lanes = this.#lanes(columns, true);
    this.#makePlaces(lanes);
    const [slots, newRows] = [intRoom(rows), intRoom(rows)];
    const before = this.size;
    for (let start = 0; ; this.#grow(before + ((this.size - before) * rows) / Math.max(1, start))) {
      this.size += this.#search(generator, lanes, slots, start, newRows.subarray(this.size - before));
      if (this.size < this.#capacity) return { slots, newRows: newRows.subarray(0, this.size - before) };
      start = newRows[this.size - before - 1] + 1;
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
    const entries = loop.bind(this.#entries, "entries");
    const part = (place: number): string => `${entries}[(Math.imul(slot, ${this.#width}) + ${place}) | 0]`;
    const storedAt = (id: number): string => (this.#places.has(id) ? part(this.#places.get(id)!) : "0");
    const laneIds = [...new Set([...this.#places.keys(), ...given.keys()])];
    const differs = laneIds.map((id) => `${storedAt(id)} !== ${given.get(id) ?? 0}`).join(" || ") || "false";
    const heads = loop.bind(this.#heads, "heads");
    const shift = loop.bind(Math.clz32(this.#heads.length - 1), "shift");
    loop.line(
      `const bucket = (${hash} + (Math.imul(${hash} >>> ${RUN_BITS}, ${SCATTER}) >>> ${shift})) & (-1 >>> ${shift});`,
    );
    loop.line(`let slot = ${heads}[bucket] - 1;`);
    loop.line(`while (slot >= 0 && (${differs})) slot = ${part(0)} - 1;`);
    const result = `${loop.bind(slots, "slots")}[row] = slot;`;
    if (newRows) {
      loop.block("if (slot < 0)", () => {
        loop.line(`slot = ${loop.bind(this.size, "size")} + count;`);
        loop.line(`${part(0)} = ${heads}[bucket];`);
        loop.line(`${part(1)} = ${hash};`);
        for (const id of laneIds) loop.line(`${storedAt(id)} = ${given.get(id) ?? 0};`);
        loop.line(`${heads}[bucket] = slot + 1;`);
        loop.line(`${loop.bind(newRows, "newRows")}[count++] = row;`);
        loop.line(`if (slot + 1 === ${loop.bind(this.#capacity, "capacity")}) { ${result} break; }`);
      });
    }
    loop.line(result);
    return loop.run(slots.length, start);
  }

  /** Widens the entries for lanes that no key has had so far. Those keys have zeros there. */
  #makePlaces(lanes: readonly Lane[]): void {
    for (const { id } of lanes) if (!this.#places.has(id)) this.#places.set(id, HEADER + this.#places.size);
    const [old, oldWidth, width] = [this.#entries, this.#width, HEADER + this.#places.size];
    if (old.length === this.#capacity * width) return;
    const entries = ints(this.#capacity * width);
    for (let slot = 0; slot < this.size; slot++) {
      for (let place = 0; place < oldWidth; place++) entries[slot * width + place] = old[slot * oldWidth + place];
    }
    [this.#entries, this.#width] = [entries, width];
  }

  /** `expected` is the size that the batch would bring it to at its rate so far. */
  #grow(expected: number): void {
    this.#capacity = Math.max(this.#capacity * 2, Math.min(this.#capacity * 16, 2 ** Math.ceil(Math.log2(expected))));
    const entries = intRoom(this.#capacity * this.#width);
    entries.set(this.#entries);
    [this.#entries, this.#heads] = [entries, ints(this.#capacity * BUCKETS_PER_KEY)];
    rechain(entries, this.#width, this.size, this.#heads);
  }
}

function rechain(entries: Int32Array, width: number, size: number, heads: Int32Array): void {
  const shift = Math.clz32(heads.length - 1);
  for (let slot = 0, at = 0; slot < size; slot++, at += width) {
    const hash = entries[at + 1];
    const bucket = (hash + (Math.imul(hash >>> RUN_BITS, SCATTER) >>> shift)) & (-1 >>> shift);
    entries[at] = heads[bucket];
    heads[bucket] = slot + 1;
  }
}
