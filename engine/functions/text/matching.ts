import { powerOfTwoFor } from "../../base/powers-of-two.ts";
// Comparing and searching in spans, four bytes at a time. UTF-8 never matches in the middle of a character.
import { ByteSpan } from "../../values/columns/byte-span.ts";

const SIGN = 1 << 31;
const EACH_BYTE = 0x01010101;

export function occursAt(text: ByteSpan, at: number, part: ByteSpan): boolean {
  const { view, start, end } = part;
  const size = end - start;
  if (at + size > text.end) return false;
  const other = text.view;
  if (size < 4) {
    for (let i = 0; i < size; i++) if (other.getUint8(at + i) !== view.getUint8(start + i)) return false;
    return true;
  }
  for (let i = 0; i < size - 4; i += 4) {
    if (other.getInt32(at + i, true) !== view.getInt32(start + i, true)) return false;
  }
  return other.getInt32(at + size - 4, true) === view.getInt32(end - 4, true);
}

/** Like `occursAt` for a word of small ASCII letters, but capitals match too. */
export function spellsAt(text: ByteSpan, at: number, word: ByteSpan): boolean {
  for (let i = 0; i < word.length; i++) if ((text.byteAt(at + i) | 0x20) !== word.charCodeAt(i)) return false;
  return true;
}

export function spansEqual(a: ByteSpan, b: ByteSpan): boolean {
  return a.length === b.length && occursAt(a, a.start, b);
}

/** Negative when `a` comes first, zero when they are equal. */
export function compareSpans(a: ByteSpan, b: ByteSpan): number {
  const shared = Math.min(a.length, b.length);
  let i = 0;
  // Read with its first byte highest, a word orders as its bytes do. The last may overlap the one before it.
  for (; i < shared && shared >= 4; i += 4) {
    const at = Math.min(i, shared - 4);
    const first = a.view.getInt32(a.start + at) ^ SIGN;
    const second = b.view.getInt32(b.start + at) ^ SIGN;
    if (first !== second) return Number(first > second) * 2 - 1;
  }
  for (; i < shared; i++) {
    const order = a.view.getUint8(a.start + i) - b.view.getUint8(b.start + i);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}

/** The first position of `part` at or after `from`, or -1. */
export function find(text: ByteSpan, part: ByteSpan, from = text.start): number {
  const reach = part.length - 1;
  const last = text.end - part.length;
  if (reach < 0) return from <= last ? from : -1;
  const { view } = text;
  const head = part.view.getUint8(part.start);
  const heads = Math.imul(head, EACH_BYTE);
  const tails = Math.imul(part.view.getUint8(part.end - 1), EACH_BYTE);
  for (let at = from; at <= last; at++) {
    // Tries four places at once: a zero byte marks one where the part's first and last bytes both fit.
    for (; at + 3 <= last; at += 4) {
      const misfits = (view.getInt32(at, true) ^ heads) | (view.getInt32(at + reach, true) ^ tails);
      const zeros = (misfits - EACH_BYTE) & ~misfits & (EACH_BYTE << 7);
      if (zeros === 0) continue;
      at += (31 - Math.clz32(zeros & (0 - zeros))) >> 3;
      break;
    }
    if (at <= last && view.getUint8(at) === head && (reach === 0 || occursAt(text, at, part))) return at;
  }
  return -1;
}

/** The last position of `part` at or before `from`, or -1. */
export function findLast(text: ByteSpan, part: ByteSpan, from: number): number {
  for (let at = from; at >= text.start; at--) if (occursAt(text, at, part)) return at;
  return -1;
}

export function hashOfSpan({ view, start, end }: ByteSpan): number {
  let hash = end - start;
  let at = start;
  for (; at + 4 <= end; at += 4) hash = Math.imul(hash ^ (hash >>> 15) ^ view.getInt32(at, true), 0x9e3779b1);
  for (; at < end; at++) hash = Math.imul(hash ^ view.getUint8(at), 0x9e3779b1);
  return hash ^ (hash >>> 15);
}

/**
 * A test of whether a span is one of some texts, by a table that is probed in a line from the low bits of a hash:
 *
 *     slots   | 0 | 2 | 0 | 0 | 1 | ...      a text's position among `members` + 1, or 0 for a free slot
 */
export function membershipIn(texts: readonly string[]): (text: ByteSpan) => boolean {
  // With most slots free, most other texts are turned away without a comparison.
  const slots = new Int32Array(powerOfTwoFor(texts.length * 4 + 256));
  const mask = slots.length - 1;
  const members = Array.from(new Set(texts), (text) => ByteSpan.of(text));
  members.forEach((member, position) => {
    let slot = hashOfSpan(member) & mask;
    while (slots[slot] !== 0) slot = (slot + 1) & mask;
    slots[slot] = position + 1;
  });
  return (text) => {
    for (let slot = hashOfSpan(text) & mask; slots[slot] !== 0; slot = (slot + 1) & mask) {
      if (spansEqual(text, members[slots[slot] - 1])) return true;
    }
    return false;
  };
}
