import { expect, test } from "vitest";
import { createSession } from "../../node/index.ts";

test.each([
  ["bigint", "2147483648", "-2147483648"],
  ["timestamp", "'1970-01-01 00:00:00.0000005'", "'1970-01-01 00:00:00.0005'"],
])("a %s key %s does not match %s", async (type, probing, buffered) => {
  const session = await createSession({ workers: 0 });
  const result = await session.execute(`
    CREATE TABLE a (k ${type}); INSERT INTO a VALUES (${probing}), (NULL), (NULL);
    CREATE TABLE b (k ${type}); INSERT INTO b VALUES (${buffered});
    SELECT count(*), count(b.k) FROM a LEFT JOIN b ON a.k = b.k`);
  expect(result.lines()).toEqual(["3\t0"]);
});
