import { afterAll, describe, expect, test } from "vitest";
import { PARTITION_FUNCTIONS } from "../functions/partition-functions.ts";
import { createSession, FUNCTION_FAMILIES } from "../node/index.ts";

const session = await createSession({ workers: 0, settings: { "hive.local.time.zone": "UTC" } });
await session.loadSamples();
afterAll(() => session.close());

describe("the example in the documentation of", () => {
  const examples = Object.values(FUNCTION_FAMILIES).flatMap((family) =>
    family.map(({ name, doc }) => [name, ...doc.example]),
  );
  examples.push(...Array.from(PARTITION_FUNCTIONS, ([name, doc]) => [name, ...doc.example]));
  test.each(examples)("%s", async (_, sql, output) => {
    expect((await session.execute(sql)).lines().join("\n")).toBe(output);
  });
});
