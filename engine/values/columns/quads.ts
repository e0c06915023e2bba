// A string of four bytes or more is read in quads of four words, which overlap where it is short or ends:
//
//   10 bytes   abcdefghij        21 bytes   abcdefghijklmnopqrstu
//   quad 0     11112222          quad 0     1111222233334444
//                33334444        quad 5          1111222233334444
//
// Most strings are one quad, so they are copied with no branch that depends on their length.

/** A string of up to this many bytes has no word. */
const TINY = 3;

/** Where a quad's fourth word starts. Its first starts at 0. */
const fourthIn = (length: number): number => (length < 16 ? (length - 4) | 0 : 12);

/** The third is as far before the fourth as this is after the first, so that the four leave no gap. */
const secondBefore = (fourth: number): number => ((fourth + 4) >> 3) << 2;

/** Where the quad after this one starts, or -1. */
export const quadAfter = (quad: number, length: number): number =>
  quad >= ((length - 16) | 0) ? -1 : Math.min((quad + 16) | 0, (length - 16) | 0);

/** Only for strings of 16 bytes or more. */
export function equalQuads(one: DataView, start: number, other: DataView, otherStart: number, length: number): boolean {
  let differences = 0;
  for (let quad = 0; quad >= 0; quad = quadAfter(quad, length)) {
    const at = (start + quad) | 0;
    const place = (otherStart + quad) | 0;
    differences |=
      (one.getInt32(at, true) ^ other.getInt32(place, true)) |
      (one.getInt32((at + 4) | 0, true) ^ other.getInt32((place + 4) | 0, true)) |
      (one.getInt32((at + 8) | 0, true) ^ other.getInt32((place + 8) | 0, true)) |
      (one.getInt32((at + 12) | 0, true) ^ other.getInt32((place + 12) | 0, true));
  }
  return differences === 0;
}

/** Only for strings that are longer than `TINY`. */
export function copyQuads(from: DataView, start: number, to: DataView, toStart: number, length: number): void {
  const fourth = fourthIn(length);
  const second = secondBefore(fourth);
  for (let quad = 0; quad >= 0; quad = quadAfter(quad, length)) {
    const at = (start + quad) | 0;
    const place = (toStart + quad) | 0;
    to.setInt32(place, from.getInt32(at, true), true);
    to.setInt32((place + second) | 0, from.getInt32((at + second) | 0, true), true);
    to.setInt32((place + fourth - second) | 0, from.getInt32((at + fourth - second) | 0, true), true);
    to.setInt32((place + fourth) | 0, from.getInt32((at + fourth) | 0, true), true);
  }
}

export function bytesOf(view: DataView, start: number, end: number): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset + start, end - start);
}

/** Beyond this many bytes, a call into the runtime is quicker than a loop. */
const SHORT_COPY = 256;

export function copyBytes(from: DataView, start: number, to: DataView, toStart: number, length: number): void {
  if (length <= TINY) for (let i = 0; i < length; i++) to.setUint8(toStart + i, from.getUint8(start + i));
  else if (length <= SHORT_COPY) copyQuads(from, start, to, toStart, length);
  else bytesOf(to, toStart, toStart + length).set(bytesOf(from, start, start + length));
}
