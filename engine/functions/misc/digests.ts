import { md5, sha1 } from "@noble/hashes/legacy.js";
import { sha224, sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { BIGINT, type HiveType, INT, isNumeric, STRING } from "../../types/hive-type.ts";
import type { Value } from "../../types/value.ts";
import type { FunctionDoc, ScalarFunction } from "../definition.ts";
import { expectConstant, matchSignature } from "../signature.ts";
import { bytesAt } from "./bytes.ts";

type Digest = (bytes: Uint8Array) => Uint8Array;

function digesting(
  names: string[],
  returns: HiveType,
  digest: (bytes: Uint8Array) => Value,
  doc: FunctionDoc,
): ScalarFunction {
  return {
    kind: "scalar",
    name: names[0],
    aliases: names.slice(1),
    doc,
    resolve(call) {
      const { type, toBytes } = bytesAt(call, 0);
      const params = matchSignature(call, { params: [type] });
      return { params, returns, evaluate: (value: string) => digest(toBytes(value)) };
    },
  };
}

const SHA2 = new Map<Value, Digest>([
  [0, sha256],
  [224, sha224],
  [256, sha256],
  [384, sha384],
  [512, sha512],
]);

const sha2: ScalarFunction = {
  kind: "scalar",
  name: "sha2",
  doc: {
    signature: "sha2(text | binary, bits)",
    summary: "The SHA-2 digest in hexadecimal. Bits is a constant 224, 256 (or 0), 384 or 512; any other gives NULL.",
    example: ["SELECT sha2('abc', 224)", "23097d223405d8228642a477bda255b32aadbce4bda0b3f7e36c9da7"],
  },
  resolve(call) {
    const { type, toBytes } = bytesAt(call, 0);
    const params = matchSignature(call, { params: [type, { type: INT, wanted: "a number", accepts: isNumeric }] });
    expectConstant(call, 1);
    const evaluate = (value: string, bits: number): string | null => {
      const digest = SHA2.get(bits);
      return digest === undefined ? null : bytesToHex(digest(toBytes(value)));
    };
    return { params, returns: STRING, evaluate };
  },
};

const CRC_POLYNOMIAL = 0xedb88320;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let remainder = byte;
  for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (remainder & 1 ? CRC_POLYNOMIAL : 0);
  return remainder;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (const byte of bytes) crc = CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

export const DIGESTS: readonly ScalarFunction[] = [
  digesting(["md5"], STRING, (bytes) => bytesToHex(md5(bytes)), {
    signature: "md5(text | binary)",
    summary: "The MD5 digest, as 32 hexadecimal digits.",
    example: ["SELECT md5('abc')", "900150983cd24fb0d6963f7d28e17f72"],
  }),
  digesting(["sha1", "sha"], STRING, (bytes) => bytesToHex(sha1(bytes)), {
    signature: "sha1(text | binary)",
    summary: "The SHA-1 digest, as 40 hexadecimal digits.",
    example: ["SELECT sha1('abc')", "a9993e364706816aba3e25717850c26c9cd0d89d"],
  }),
  sha2,
  digesting(["crc32"], BIGINT, crc32, {
    signature: "crc32(text | binary)",
    summary: "The CRC-32 checksum.",
    example: ["SELECT crc32('123456789')", "3421780262"],
  }),
];
