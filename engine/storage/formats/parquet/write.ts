import { gzipSync } from "fflate";
import { ByteWriter, ParquetWriter } from "hyparquet-writer";
import { type Column, totalRows } from "../../../values/columns/column.ts";
import { concatColumns } from "../../../values/columns/concat.ts";
import { valuesOf } from "../../../values/columns/read.ts";
import { bytesOfBinary } from "../../../values/types/binary.ts";
import { SECONDS_PER_DAY } from "../../../values/types/calendar.ts";
import {
  type DecimalType,
  type HiveType,
  isComplex,
  isFloating,
  TINYINT,
  typeName,
} from "../../../values/types/hive-type.ts";
import { type Instant, instantToNanos, nanosOf, secondsOf } from "../../../values/types/instant.ts";
import type { Value } from "../../../values/types/value.ts";
import { stretchesOf, type TimeNeeds, timeNeedsOf, writable } from "../columnar/writable.ts";
import type { BytePiece, WriteRequest } from "../writer.ts";
import { canWriteFlat, type Chunk, type SchemaElement, writeFlat } from "./write-flat.ts";

/** A type as Parquet's elements, and how its values are handed to the library. */
interface Shape {
  readonly elements: SchemaElement[];
  readonly convert?: (value: never) => unknown;
}

type Leaf = Omit<SchemaElement, "name">;

/** Of memory. The library makes objects of all the values in a chunk. */
const GROUP_BYTES = 16 * 2 ** 20;
const JULIAN_DAY_OF_1970 = 2_440_588;
const CODECS = ["SNAPPY", "GZIP", "UNCOMPRESSED"] as const;
const FACTS = [
  { key: "writer.time.zone", value: "UTC" },
  { key: "writer.date.proleptic", value: "true" },
];

const LEAVES: Partial<Record<HiveType["kind"], Leaf>> = {
  boolean: { type: "BOOLEAN" },
  tinyint: { type: "INT32", converted_type: "INT_8" },
  smallint: { type: "INT32", converted_type: "INT_16" },
  int: { type: "INT32" },
  float: { type: "FLOAT" },
  double: { type: "DOUBLE" },
  date: { type: "INT32", converted_type: "DATE" },
};
const TEXT: Leaf = { type: "BYTE_ARRAY", converted_type: "UTF8" };

/** The library has no INT96, but writes twelve plain bytes in just the same way. They are renamed in the footer. */
const INT96_TO_BE: Leaf = { type: "FIXED_LEN_BYTE_ARRAY", type_length: 12 };

function isInt96(element: SchemaElement): boolean {
  return element.type === "FIXED_LEN_BYTE_ARRAY" && !element.converted_type;
}

/** Shared, since asking for a small array's buffer is slow. */
const int96Words = new Uint32Array(3);
const int96Bytes = new Uint8Array(int96Words.buffer);

function int96Of(instant: Instant): Uint8Array {
  const days = Math.floor(secondsOf(instant) / SECONDS_PER_DAY);
  const nanos = (secondsOf(instant) - days * SECONDS_PER_DAY) * 1e9 + nanosOf(instant);
  int96Words.set([nanos % 2 ** 32, nanos / 2 ** 32, days + JULIAN_DAY_OF_1970]);
  return int96Bytes.slice();
}

/** Hive reads only INT96. Arrow garbles that for far years, so those are in microseconds if no digit is lost. */
function timeLeaf({ kind }: HiveType, { unitNanos, isNear }: TimeNeeds): [Leaf, (instant: Instant) => unknown] {
  const isAdjustedToUTC = kind === "timestamplocaltz";
  if (isNear ? !isAdjustedToUTC : unitNanos === 1) return [INT96_TO_BE, int96Of];
  const [unit, nanos] = unitNanos === 1 ? (["NANOS", 1n] as const) : (["MICROS", 1000n] as const);
  const leaf: Leaf = { type: "INT64", logical_type: { type: "TIMESTAMP", isAdjustedToUTC, unit } };
  return [leaf, (instant) => instantToNanos(instant) / nanos];
}

/** Hive stores every decimal in the fewest bytes that its precision allows. */
function decimalLeaf({ precision, scale }: DecimalType): Leaf {
  const length = Math.ceil((precision * Math.log2(10) + 1) / 8);
  return { type: "FIXED_LEN_BYTE_ARRAY", type_length: length, converted_type: "DECIMAL", precision, scale };
}

function converted({ convert }: Shape, value: Value | undefined): unknown {
  return value === null || value === undefined ? null : convert ? convert(value as never) : value;
}

function shapeOf(name: string, type: HiveType, needs: TimeNeeds): Shape {
  const own = { name, repetition_type: "OPTIONAL" } as const;
  const leaf = (element: Leaf, convert?: Shape["convert"]): Shape => ({ elements: [{ ...own, ...element }], convert });
  const repeating = (converted_type: "LIST" | "MAP", entry: string, members: readonly Shape[]): SchemaElement[] => [
    { ...own, converted_type, num_children: 1 },
    { name: entry, repetition_type: "REPEATED", num_children: members.length },
    ...members.flatMap(({ elements }) => elements),
  ];
  switch (type.kind) {
    case "bigint":
      return leaf({ type: "INT64" }, BigInt);
    case "decimal":
      return leaf(decimalLeaf(type), BigInt);
    case "binary":
      return leaf({ type: "BYTE_ARRAY" }, bytesOfBinary);
    case "timestamp":
    case "timestamplocaltz":
      return leaf(...timeLeaf(type, needs));
    case "array": {
      const item = shapeOf("element", type.element, needs);
      const convert = (items: Value[]): unknown => items.map((value) => converted(item, value));
      return { elements: repeating("LIST", "list", [item]), convert };
    }
    case "map": {
      const [key, item] = [shapeOf("key", type.key, needs), shapeOf("value", type.value, needs)];
      key.elements[0].repetition_type = "REQUIRED";
      // As in Hive, an entry whose key is NULL is left out.
      const convert = (map: Map<Value, Value>): unknown =>
        [...map].flatMap(([k, v]) => (k === null ? [] : { key: converted(key, k), value: converted(item, v) }));
      return { elements: repeating("MAP", "key_value", [key, item]), convert };
    }
    case "struct": {
      const members = type.fields.map((field) => shapeOf(field.name, field.type, needs));
      const convert = (values: Value[]): unknown =>
        Object.fromEntries(members.map((member, at) => [type.fields[at].name, converted(member, values[at])]));
      return {
        elements: [{ ...own, num_children: members.length }, ...members.flatMap(({ elements }) => elements)],
        convert,
      };
    }
    case "uniontype": {
      // Parquet has no unions, so one is a struct of its tag and a field for each option.
      const options = type.options.map((option, tag) => ({ name: `field${tag}`, type: option }));
      const struct = shapeOf(name, { kind: "struct", fields: [{ name: "tag", type: TINYINT }, ...options] }, needs);
      const convert = ([tag, value]: [number, Value]): unknown =>
        converted(struct, [tag, ...options.map((_, option) => (option === tag ? value : null))]);
      return { ...struct, convert };
    }
    default:
      return leaf(LEAVES[type.kind] ?? TEXT);
  }
}

/** The library writes whole row groups, so it is given one of just this column, which is then taken from its list. */
function writeValues(file: ParquetWriter, type: HiveType, shape: Shape, column: Column): Chunk[] {
  const data = valuesOf(type, column).map((value) => converted(shape, value));
  // Its dictionary would take -0 for 0.
  const hasSignedZeros = isComplex(type)
    ? /float|double/.test(typeName(type))
    : isFloating(type) && data.some((value) => Object.is(value, -0));
  const source = { name: shape.elements[0].name, data, encoding: hasSignedZeros ? "PLAIN" : undefined } as const;
  void file.write({ columnData: [source], rowGroupSize: data.length });
  return file.row_groups.pop()!.columns;
}

function renameInt96({ schema, row_groups: groups }: ParquetWriter): void {
  for (const [at, element] of schema.filter(({ type }) => type).entries()) {
    if (!isInt96(element)) continue;
    Object.assign(element, { type: "INT96", type_length: undefined });
    for (const { columns } of groups) Object.assign(columns[at].meta_data!, { type: "INT96", statistics: undefined });
  }
}

/** Packed with Snappy, unless the property `parquet.compression` is GZIP or UNCOMPRESSED. */
export function* write(request: WriteRequest): Generator<BytePiece> {
  const rows = writable(request);
  const shapes = rows.columns.map(({ name, type }, at) => shapeOf(name, type, timeNeedsOf(rows, at)));
  const writer = new ByteWriter();
  const file = new ParquetWriter({
    writer,
    schema: [{ name: "hive_schema", num_children: shapes.length }, ...shapes.flatMap(({ elements }) => elements)],
    codec: CODECS.find((name) => name === request.properties?.["parquet.compression"]?.toUpperCase()),
    compressors: { GZIP: (page) => gzipSync(page, { level: 2, mtime: 0 }) },
    kvMetadata: FACTS,
    createdBy: "glasshive version 1",
  });
  let given = 0;
  const written = (fraction: number): BytePiece => ({
    bytes: writer.getBytes().slice(given, (given = writer.offset)),
    fraction,
  });
  for (const { blocks, fractionAt } of stretchesOf(rows.blocks, GROUP_BYTES)) {
    const columns = rows.columns.flatMap(({ type }, at) => {
      const column = concatColumns(
        type,
        blocks.map((block) => block.columns[at]),
      );
      return canWriteFlat(type, column)
        ? writeFlat(file, shapes[at].elements[0], column)
        : writeValues(file, type, shapes[at], column);
    });
    const size = columns.reduce((sum, chunk) => sum + chunk.meta_data!.total_uncompressed_size, 0n);
    file.row_groups.push({ columns, num_rows: BigInt(totalRows(blocks)), total_byte_size: size });
    yield written(fractionAt(1));
  }
  file.num_rows = BigInt(totalRows(rows.blocks));
  renameInt96(file);
  void file.finish();
  yield written(1);
}
