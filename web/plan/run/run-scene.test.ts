import { expect, test } from "vitest";
import { createSession } from "../../../engine/node/index.ts";
import { runScene } from "./run-scene.ts";

test("shows the rows that a scan skipped, and the reducers that a shuffle really got", async () => {
  const session = await createSession({ workers: 0 });
  session.insight.watch(() => {});
  await session.execute("CREATE TABLE t AS SELECT pos AS n FROM (SELECT posexplode(split(space(299999), ' '))) s");
  const sceneOf = async (sql: string) => {
    const { inspection } = await session.execute(sql);
    return { run: inspection!.run!, ...runScene(inspection!, inspection!.run!) };
  };

  const { nodes, edges } = await sceneOf("SELECT count(*) FROM t WHERE n < 0");
  expect([nodes[0].mark, edges[0].label]).toEqual([undefined, "0 rows · 300K skipped"]);

  const grouped = await sceneOf("SELECT n, count(*) FROM t GROUP BY n");
  const reducers = grouped.run.tasks.filter(({ vertex }) => vertex === "Reducer 2").length;
  expect(grouped.edges.map(({ label }) => label).join()).toContain(`to ${reducers} reducers`);
  await session.close();
});
