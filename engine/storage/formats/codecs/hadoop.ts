// Hadoop frames Snappy, LZ4 and LZO alike, and says which only in the file's name. Each length is four bytes:
//   block = unpacked length, then chunks until that is reached     chunk = packed length, then a bare block of the codec
import { Damage } from "../damage.ts";
import { say } from "../messages.ts";
import { lz4Block } from "./lz4.ts";
import type { PackedBytes, Unpack } from "./packed.ts";
import { snappyBlock } from "./snappy.ts";

/** Hadoop's buffers are far smaller. A block is larger only if one line is. */
const MOST_BLOCK_BYTES = 64 * 2 ** 20;

function snappyChunk(packed: Uint8Array, output: Uint8Array, start: number): number {
  const bytes = snappyBlock(packed);
  output.set(bytes, start);
  return start + bytes.length;
}

function blocksOf(unpackChunk: typeof lz4Block): Unpack {
  return async function* (input: PackedBytes) {
    while (!input.isOver) {
      const length = await input.uint32("big");
      if (length > MOST_BLOCK_BYTES) throw new Error("a block is too long");
      const output = new Uint8Array(length);
      for (let end = 0; end < length;) end = unpackChunk(await input.take(await input.uint32("big")), output, end);
      yield output;
    }
  };
}

export const unpackSnappy = blocksOf(snappyChunk);
export const unpackLz4 = blocksOf(lz4Block);

/** A page of Parquet's codec LZ4. Some writers leave out Hadoop's framing, and then its lengths do not add up. */
export function lz4Page(packed: Uint8Array, length: number): Uint8Array {
  const [view, output] = [new DataView(packed.buffer, packed.byteOffset, packed.length), new Uint8Array(length)];
  let [at, end] = [0, 0];
  const word = (): number => ((at += 4) <= packed.length ? view.getUint32(at - 4) : Infinity);
  try {
    while (at < packed.length) {
      const blockEnd = end + word();
      if (blockEnd > length) throw new RangeError();
      while (end < blockEnd) {
        const size = word();
        if (at + size > packed.length) throw new RangeError();
        end = lz4Block(packed.subarray(at, (at += size)), output, end);
      }
    }
  } catch {
    end = lz4Block(packed, output, 0);
  }
  if (end < length) throw new Damage(say("formats.shortPage"));
  return output;
}
