/** Only the part that tasks have reached takes up memory. */
const ARENA_BYTES = 128 * 2 ** 20;

export interface ArrayType<Items> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): Items;
  new (buffer: ArrayBuffer, offset: number, length: number): Items;
}

/** The buffers of released arenas, waiting for the next. */
const spares: Uint8Array<ArrayBuffer>[] = [];
const NO_ROOM = new Uint8Array(0);
const arenaBuffers = new WeakSet<ArrayBufferLike>();

/**
 * Memory for the typed arrays of one task or query, which the thread's next uses again. A fresh array costs about as much
 * as a pass over it, in page faults and garbage collection; one from here costs a twentieth of that. An arena that is
 * full gives fresh arrays.
 */
export class Arena {
  #bytes: Uint8Array<ArrayBuffer>;
  #used = 0;
  #more: ((bytes: number) => ArrayBuffer) | undefined;

  constructor(bytes = spares.pop() ?? new Uint8Array(ARENA_BYTES)) {
    this.#bytes = bytes;
    arenaBuffers.add(bytes.buffer);
  }

  /** An arena that is never full, since it goes on in a buffer from `more`. Its arrays outlive any task. */
  static growing(more: (bytes: number) => ArrayBuffer): Arena {
    const arena = new Arena(NO_ROOM);
    arena.#more = more;
    return arena;
  }

  /** Every array from the arena is void from here on. A cancelled task that still asks for more gets fresh ones. */
  release(): void {
    this.#used = Infinity;
    spares.push(this.#bytes);
  }

  zeros<Items>(type: ArrayType<Items>, length: number): Items {
    return this.#claim(type, length, true);
  }

  ints(length: number): Int32Array {
    return this.#claim<Int32Array>(Int32Array, length, true);
  }

  /** Room may hold anything, and so is for a caller that writes each item before it is read. */
  roomLike<Items extends ArrayBufferView>(array: Items, length: number): Items {
    return this.#claim(array.constructor as ArrayType<Items>, length, false);
  }

  intRoom(length: number): Int32Array {
    return this.#claim<Int32Array>(Int32Array, length, false);
  }

  #claim<Items>(type: ArrayType<Items>, length: number, clears: boolean): Items {
    const size = length * type.BYTES_PER_ELEMENT;
    if (size === 0 || this.#used + size > this.#bytes.length) {
      if (size === 0 || this.#more === undefined) return new type(length);
      this.#bytes = new Uint8Array(this.#more(size));
      this.#used = 0;
    }
    const start = this.#used;
    this.#used += Math.ceil(size / 8) * 8;
    if (clears) this.#bytes.fill(0, start, start + size);
    return new type(this.#bytes.buffer, start, length);
  }
}

/** An arena with no room, whose arrays are all fresh: for work outside any task, and for what must outlive one. */
export const HEAP: Arena = new Arena(NO_ROOM);

/** Plain data, such as a block, with a copy in place of each array that lies in a task's or a query's arena. */
export function outOfArena<Data>(data: Data, into = HEAP): Data {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map((part: unknown) => outOfArena(part, into)) as Data;
  if (ArrayBuffer.isView(data)) {
    const array = data as Data & Uint8Array;
    if (!arenaBuffers.has(array.buffer)) return data;
    const copy = into.roomLike(array, array.length);
    copy.set(array);
    return copy;
  }
  const copy = { ...data };
  for (const key in copy) copy[key] = outOfArena(copy[key], into);
  return copy;
}

/** Gives the memory back, for a thread that has nothing to do. */
export function dropSpareArenas(): void {
  spares.length = 0;
}
