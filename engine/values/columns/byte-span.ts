import { viewOf } from "./extents.ts";
import { bytesOf } from "./quads.ts";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

const NOTHING: DataView = new DataView(new ArrayBuffer(0));

/** Beyond this many bytes, a call into the runtime is quicker than a loop. */
const SHORT = 128;
const POINT = 46;
const ZERO = 48;
export const DIGIT_PAIRS = Uint16Array.from({ length: 100 }, (_, n) => ((ZERO + n / 10) << 8) | (ZERO + (n % 10)));

/**
 * A text as the UTF-8 bytes from `start` up to `end` of a view, which is how positions in it are counted too.
 * One span serves a whole loop: for each row it is pointed at other bytes, or cleared and written in its own room.
 */
export class ByteSpan {
  view = NOTHING;
  start = 0;
  end = 0;
  #room = NOTHING;
  #capacity = 0;

  static over(bytes: Uint8Array): ByteSpan {
    const span = new ByteSpan();
    span.view = viewOf(bytes);
    return span.at(0, bytes.length);
  }

  static of(text: string): ByteSpan {
    return ByteSpan.over(encoder.encode(text));
  }

  /** In bytes. */
  get length(): number {
    return this.end - this.start;
  }

  /** How many more bytes its room can take. */
  get free(): number {
    return this.#capacity - this.end;
  }

  /** The byte at a position, or 0 past the end. */
  byteAt(position: number): number {
    return position < this.end ? this.view.getUint8(position) : 0;
  }

  /** Counts from the start and must stay inside, so that a parser of ASCII can take a span as it does a string. */
  charCodeAt(index: number): number {
    return this.view.getUint8(this.start + index);
  }

  toBytes(): Uint8Array {
    return bytesOf(this.view, this.start, this.end);
  }

  toString(): string {
    return decoder.decode(this.toBytes());
  }

  /** Moves within the same view. */
  at(start: number, end: number): this {
    this.start = start;
    this.end = end;
    return this;
  }

  /** Becomes a part of another text, without copying it. */
  slice(text: ByteSpan, start: number, end: number): this {
    this.view = text.view;
    return this.at(start, end);
  }

  /** Becomes empty, and ready to be appended to. */
  clear(): this {
    this.view = this.#room;
    return this.at(0, 0);
  }

  /** Goes on writing in a larger room. */
  moveTo(room: Uint8Array): void {
    room.set(this.toBytes());
    this.view = this.#room = viewOf(room);
    this.#capacity = room.length;
  }

  /** Grows by `size` bytes, which the caller must write, and gives the position of the first. */
  extend(size: number): number {
    const { end } = this;
    if (end + size > this.#capacity) this.#grow(end + size);
    this.end = end + size;
    return end;
  }

  #grow(needed: number): void {
    this.moveTo(new Uint8Array(Math.max(needed, this.#capacity * 2, SHORT)));
  }

  append(text: ByteSpan, start = text.start, end = text.end): this {
    const size = end - start;
    const to = this.extend(size);
    const source = text.view;
    const { view } = this;
    // In a generated loop, this is a tenth quicker than a call of `copyQuads`.
    if (size < 4) for (let i = 0; i < size; i++) view.setUint8(to + i, source.getUint8(start + i));
    else if (size > SHORT) bytesOf(view, to, to + size).set(bytesOf(source, start, end));
    else {
      for (let i = 0; i < size - 4; i += 4) view.setInt32(to + i, source.getInt32(start + i, true), true);
      // The last word overlaps the one before it.
      view.setInt32(to + size - 4, source.getInt32(end - 4, true), true);
    }
    return this;
  }

  appendByte(byte: number): this {
    const to = this.extend(1);
    this.view.setUint8(to, byte);
    return this;
  }

  appendString(text: string): this {
    const { length } = text;
    const to = this.extend(length * 3);
    const { view } = this;
    let code = length > SHORT ? 0x80 : 0;
    for (let i = 0; i < length && code < 0x80; i++) view.setUint8(to + i, (code = text.charCodeAt(i)));
    this.end = to + (code < 0x80 ? length : encoder.encodeInto(text, bytesOf(view, to, this.end)).written);
    return this;
  }

  /** A 32-bit integer that is not negative, with zeros before it up to `width` digits. */
  appendDigits(value: number, width: number): this {
    let digits = 1;
    for (let power = 10; power <= value; power *= 10) digits++;
    const at = this.extend(Math.max(digits, width));
    const { view } = this;
    let rest = value | 0;
    let end = this.end;
    for (; end - at >= 2; rest = (rest / 100) | 0) view.setUint16((end -= 2), DIGIT_PAIRS[rest % 100]);
    if (end > at) view.setUint8(at, ZERO + rest);
    return this;
  }

  /** A point and `width` digits, less the zeros at their end. Nothing for zero. */
  appendFraction(digits: number, width: number): this {
    if (digits === 0) return this;
    this.appendByte(POINT).appendDigits(digits, width);
    while (this.view.getUint8(this.end - 1) === ZERO) this.end--;
    return this;
  }
}
