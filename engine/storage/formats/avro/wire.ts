// oxlint-disable-next-line typescript/triple-slash-reference -- the page's project needs these types too
/// <reference path="./avsc-types.d.ts" />
import avro, { type AvroType } from "avsc/etc/browser/avsc-types.js";
import type { Exact } from "../../../values/types/exact.ts";
import { bigEndian, endsEarly } from "../columnar/columns.ts";

const written = new DataView(new ArrayBuffer(8));
const writtenBytes = new Uint8Array(written.buffer);

/**
 * The library's own `long` is a double. Asking for a small array's buffer is slow, so neither direction does. The library
 * keeps neither the bytes that it gives nor those that it gets.
 */
const EXACT_LONG = avro.types.LongType.__with({
  fromBuffer: (bytes: Uint8Array) => bigEndian(bytes.reverse()),
  toBuffer(value: Exact) {
    written.setBigInt64(0, BigInt(value), true);
    return writtenBytes;
  },
  fromJSON: Number,
  toJSON: Number,
  isValid: (value: unknown) => typeof value === "number" || typeof value === "bigint",
  compare: (a: Exact, b: Exact) => Number(a > b) - Number(a < b),
});

/** Members that take no bytes, such as nulls, can outnumber the bytes of a block. */
const SPARE_MEMBERS = 2 ** 20;

/** Reads and writes the values of one schema. */
export class Wire {
  readonly type: AvroType;
  readonly #budget = { members: 0 };

  /** An array's members are counted if they are of the logical type `member`. */
  constructor(schema: unknown) {
    const budget = this.#budget;
    // The library would go on for as many members as an array claims, also past the end of the bytes.
    class Member extends avro.types.LogicalType {
      _fromValue(value: unknown): unknown {
        if (--budget.members < 0) endsEarly();
        return value;
      }

      _toValue(value: unknown): unknown {
        return value;
      }
    }
    this.type = avro.Type.forSchema(schema, { registry: { long: EXACT_LONG }, logicalTypes: { member: Member } });
  }

  /** The first `count` values in the bytes, and where they end. */
  read(bytes: Uint8Array, count: number): { values: unknown[]; end: number } {
    this.#budget.members = bytes.length + SPARE_MEMBERS;
    const values: unknown[] = [];
    let end = 0;
    while (values.length < count) {
      const { value, offset } = this.type.decode(bytes, end);
      if (offset < end) endsEarly();
      values.push(value);
      end = offset;
    }
    return { values, end };
  }
}

export const MAGIC = Uint8Array.of(0x4f, 0x62, 0x6a, 1);
export const MARKER_BYTES = 16;

export interface Header {
  readonly magic: Uint8Array;
  readonly facts: readonly { readonly key: string; readonly value: Uint8Array }[];
  /** It follows each block, too. */
  readonly marker: Uint8Array;
}

const fact = [
  { name: "key", type: "string" },
  { name: "value", type: "bytes" },
];

export const HEADER = new Wire({
  type: "record",
  name: "header",
  fields: [
    { name: "magic", type: { type: "fixed", name: "magic", size: MAGIC.length } },
    {
      name: "facts",
      type: { type: "array", items: { type: "record", name: "fact", logicalType: "member", fields: fact } },
    },
    { name: "marker", type: { type: "fixed", name: "marker", size: MARKER_BYTES } },
  ],
});
