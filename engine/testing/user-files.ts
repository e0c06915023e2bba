import { onTestFinished } from "vitest";
import { createSession, type Session } from "../node/index.ts";

export interface Lab {
  readonly session: Session;
  /** Saves a file whose first line imports all of `glasshive/udf`. */
  save(this: void, path: string, source: string): void;
  lines(this: void, sql: string): Promise<string[]>;
}

export const IMPORTS = 'import { resource, script, udaf, udf, udtaf, udtf } from "glasshive/udf"; ';

/** A session in which each export of `source` is a temporary function, and `t` is a table of four files. */
export async function labWith(source: string, open = () => createSession({ workers: 0 })): Promise<Lab> {
  const session = await open();
  onTestFinished(() => session.close());
  const save: Lab["save"] = (path, text) => session.addFile(path, new Blob([IMPORTS + text]));
  save("f.ts", source);
  await session.execute("CREATE TABLE t (k string, x int); SET mapreduce.input.fileinputformat.split.maxsize=1");
  for (const rows of ["('a', 1), ('a', 2), ('b', 10)", "('a', 6)", "('b', NULL), ('b', 10)", "('c', NULL)"])
    await session.execute(`INSERT INTO t VALUES ${rows}`);
  for (const [, name] of source.matchAll(/export const (\w+)/g))
    await session.execute(`CREATE TEMPORARY FUNCTION ${name} AS 'f.${name}'`);
  return { session, save, lines: async (sql) => (await session.execute(sql)).lines() };
}
