import { expect, test } from "vitest";
import { createSession } from "../../../node/index.ts";
import { readAsTable as read } from "../../../testing/files.ts";
import { load } from "../../../testing/load-file.ts";
import { ByteSink, zigzag } from "../columnar/varint.ts";
import { HEADER, MAGIC, Wire } from "./wire.ts";

const record = (...fields) => ({ type: "record", name: "r", fields });

/** One record, of numbers as Avro's varints and of texts with their lengths. */
function fileOf(schema, items, stated = {}) {
  const written = (values) => {
    const sink = new ByteSink();
    for (const value of values) {
      sink.varint(zigzag(value.length ?? value));
      if (value.length) sink.bytes(Buffer.from(value));
    }
    return sink.finish();
  };
  const facts = Object.entries({ "avro.schema": JSON.stringify(schema), ...stated }).map(([key, text]) => ({
    key,
    value: Buffer.from(text),
  }));
  const marker = new Uint8Array(16).fill(7);
  return new Blob([HEADER.type.toBuffer({ magic: MAGIC, facts, marker }), written([1, written(items)]), marker]);
}

test("named types, enums, unions and names in any script are read", async () => {
  const colour = { type: "enum", name: "colour", namespace: "paint", symbols: ["RED", "BLUE"] };
  const schema = record(
    { name: "蜂", type: colour },
    { name: "b", type: ["int", "null", "paint.colour"] },
    { name: "c", type: { type: "int", logicalType: "time-millis" } },
  );
  expect(await read(fileOf(schema, [1, 2, 0, 1500]))).toMatchObject({
    schema: "蜂 string, b uniontype<int,string>, c string",
    rows: ['BLUE|{1:"RED"}|00:00:01.5'],
  });
});

test.each([0n, 255n, 2n ** 31n, 2n ** 52n, 2n ** 53n + 1n, 2n ** 63n - 1n].flatMap((long) => [long, -long - 1n]))(
  "the long %s is read and written with every digit",
  async (long) => {
    expect((await read(fileOf("long", [long]))).rows).toEqual([String(long)]);
    const sink = new ByteSink();
    sink.varint(zigzag(long));
    expect([...new Wire("long").type.toBuffer(long)]).toEqual([...sink.finish()]);
  },
);

test("a table shows a timestamp on the writer's clock or its own, or as the number that is stored", async () => {
  const schema = record({ name: "a", type: { type: "long", logicalType: "timestamp-millis" } });
  const rows = async (type, facts, properties) =>
    (await load(type, fileOf(schema, [1000], facts), properties, { zone: "Asia/Tokyo" })).rows;
  expect(await rows("timestamp")).toEqual(["1970-01-01 09:00:01"]);
  expect(await rows("timestamp", { "writer.time.zone": "Europe/Paris" })).toEqual(["1970-01-01 01:00:01"]);
  expect(await rows("timestamp", {}, { "hive.avro.timestamp.skip.conversion": "true" })).toEqual([
    "1970-01-01 00:00:01",
  ]);
  expect(await rows("bigint")).toEqual(["1000"]);
});

test.each([
  [record({ name: "next", type: ["null", "r"] }), [0], {}, 'in the header: the type "r" contains itself'],
  [record({ name: "a", type: "text" }), [0], {}, '"text" is not a type'],
  [record({ name: "a", type: "int" }), [0], { "avro.codec": "xz" }, "packed with xz"],
  [record({ name: "a", type: "int" }), [0, 0], {}, "more than its records"],
  [record({ name: "a", type: { type: "array", items: "null" } }), [2 ** 30], {}, "in block 1, from byte"],
  [record({ name: "a", type: "string" }), [2 ** 40], {}, "in block 1, from byte"],
])("%j is refused", async (schema, items, facts, message) => {
  await expect(read(fileOf(schema, items, facts))).rejects.toThrow(message);
});

test("a table takes its columns from its schema, and old rows take its defaults", async () => {
  const session = await createSession({ workers: 0 });
  const lines = async (sql) => (await session.execute(sql)).lines();
  const literal = (...fields) => `TBLPROPERTIES ('avro.schema.literal'='${JSON.stringify(record(...fields))}')`;
  const id = { name: "Id", type: "long", aliases: ["old"], doc: "Its number" };
  session.addFile("one.avro", fileOf(record({ name: "old", type: "int" }), [1]));
  await lines(`CREATE TABLE t (ignored date) STORED AS AVRO ${literal(id)};
    LOAD DATA INPATH 'one.avro' INTO TABLE t; INSERT INTO t VALUES (2)`);
  expect((await lines("DESCRIBE t")).map((line) => line.replaceAll(/\s+/g, " ").trim())).toEqual([
    "id bigint Its number",
  ]);

  const tags = { name: "tags", type: { type: "map", values: "int" }, default: { a: 1 } };
  await lines(`ALTER TABLE t SET ${literal(tags, id, { name: "odd", type: "int", default: "x" })}`);
  expect(await lines("SELECT * FROM t ORDER BY id")).toEqual(['{"a":1}\t1\tNULL', '{"a":1}\t2\tNULL']);
  await expect(lines("ALTER TABLE t ADD COLUMNS (x int)")).rejects.toThrow(
    "takes its columns from avro.schema.literal",
  );
  await expect(lines(`ALTER TABLE t SET ${literal(id, id)}`)).rejects.toThrow("is not an Avro schema");
  await session.restore(session.archive(), { mode: "replace" });
  await lines("ALTER TABLE t UNSET TBLPROPERTIES ('avro.schema.literal')");
  expect(await lines("SELECT * FROM t WHERE id = 2")).toEqual(["2"]);

  session.addFile("/schemas/u.avsc", new Blob([JSON.stringify(record(id))]));
  await lines("CREATE TABLE u STORED AS AVRO TBLPROPERTIES ('avro.schema.url'='/schemas/u.avsc')");
  expect(session.tables().at(-1).columns).toMatchObject([{ name: "id", type: "bigint" }]);
});
