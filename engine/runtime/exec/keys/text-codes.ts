import { apart } from "../../../base/apart.ts";
import type { Arena } from "../../../values/columns/arena.ts";
import { asInts, gather, scatter } from "../../../values/columns/arrays.ts";
import type { IndexArray, TextColumn, TextVector } from "../../../values/columns/column.ts";
import { seemsAscending } from "../../../values/columns/fetch-ahead.ts";
import { isDictionary } from "../../../values/columns/take.ts";
import { TextInterner } from "../../../values/columns/text-interner.ts";
import type { Word } from "./lanes.ts";
import { firstUnseen, UNSEEN } from "./shared-codes.ts";

/** The interner's ids start at 0, and it gives -1 for a string that it lacks. */
const NULL_CODE = -2;
/** With this many rows for each entry, it is quicker to code all the entries than to find those that are used. */
const ROWS_PER_ENTRY = 8;

const markNulls = apart((codes: Int32Array, nulls: Uint8Array): void => {
  for (let i = 0; i < codes.length; i++) if (nulls[i] === 1) codes[i] = NULL_CODE;
});

/** Numbers the strings of one key. An entry of a vector that recurs, such as a join's small side, is read only once. */
export class TextCodes {
  readonly #interner: TextInterner;
  readonly #arena: Arena;
  /** Null for a vector that has been met only once. */
  readonly #known = new WeakMap<TextVector, { readonly codes: Int32Array; isWhole: boolean } | null>();

  constructor(arena: Arena) {
    this.#arena = arena;
    this.#interner = new TextInterner(arena);
  }

  get byteLength(): number {
    return this.#interner.byteLength;
  }

  /** Without `add`, a new string gets a code that no added one has. */
  laneOf(column: TextColumn, add: boolean, arena: Arena): Word {
    const { vector, index } = column;
    // Entries in order are those that a filter left, and will not come again.
    const recurs = index !== null && (isDictionary(column) || (this.#known.has(vector) && !seemsAscending(index)));
    if (index !== null && !recurs) this.#known.set(vector, null);
    const values = recurs ? this.#ofEntries(vector, index, add, arena) : this.#code(vector, index, add, arena);
    const bounds = { min: vector.nulls ? NULL_CODE : 0, max: Math.max(0, this.#interner.size - 1) };
    return { values, index: recurs ? index : null, bounds };
  }

  #ofEntries(vector: TextVector, index: IndexArray, add: boolean, arena: Arena): Int32Array {
    const known = this.#known.get(vector) ?? { codes: this.#arena.intRoom(vector.length).fill(UNSEEN), isWhole: false };
    this.#known.set(vector, known);
    const { codes } = known;
    if (known.isWhole) return codes;
    known.isWhole = vector.length * ROWS_PER_ENTRY <= index.length;
    if (known.isWhole) codes.set(this.#code(vector, null, add, arena));
    else {
      const used = index instanceof Int32Array ? index : asInts(index, arena);
      const unseen = gather(used, firstUnseen(used, codes, arena.intRoom(used.length)), arena);
      scatter(codes, unseen, this.#code(vector, unseen, add, arena));
    }
    return codes;
  }

  #code(vector: TextVector, positions: IndexArray | null, add: boolean, arena: Arena): Int32Array {
    const codes = this.#interner.idsOf(vector, positions, add, arena);
    if (vector.nulls) markNulls(codes, gather(vector.nulls, positions, arena));
    return codes;
  }
}
