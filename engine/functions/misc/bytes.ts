import { bytesOfBinary } from "../../types/binary.ts";
import { BINARY, type HiveType, STRING } from "../../types/hive-type.ts";
import type { Call } from "../definition.ts";
import { isBinary } from "../text/parameters.ts";

/** An argument that is either binary or a text, which stands for its UTF-8. */
export interface ByteSource {
  readonly type: HiveType;
  /** The bytes are good only until the next call. */
  readonly toBytes: (value: string) => Uint8Array;
}

const encoder = new TextEncoder();

export function bytesAt(call: Call, position: number): ByteSource {
  if (isBinary(call.types[position])) return { type: BINARY, toBytes: bytesOfBinary };
  // Allocating a buffer for each row would cost more than digesting it.
  let buffer = new Uint8Array(0);
  const toBytes = (text: string): Uint8Array => {
    if (buffer.length < text.length * 3) buffer = new Uint8Array(text.length * 4);
    return buffer.subarray(0, encoder.encodeInto(text, buffer).written);
  };
  return { type: STRING, toBytes };
}
