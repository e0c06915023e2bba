import { type ColumnInfo, FUNCTION_FAMILIES, type FunctionDoc, type Result, type Session } from "../../engine/index.ts";
import { problemOf } from "./problem.ts";
import type { Diagnosis, Problem } from "./protocol.ts";

/** Checking a longer script takes so long that it would hold up Run, so only its start is checked. */
const CHECK_MILLISECONDS = 1500;

export async function diagnose(session: Session, script: string): Promise<Diagnosis> {
  const errors: Problem[] = [];
  const signal = AbortSignal.timeout(CHECK_MILLISECONDS);
  const checking = session.check(script, { signal, onError: (error) => errors.push(problemOf(error)) });
  return { errors, warnings: await checking.catch(() => []) };
}

/** The columns of the first of the queries that compiles after the definitions. */
export async function columnsOf(
  session: Session,
  definitions: string,
  queries: readonly string[],
): Promise<ColumnInfo[]> {
  const start = `${definitions}SET hive.resultset.use.unique.column.names=false;`;
  let found: Result | undefined;
  const onResult = (result: Result): void => {
    if (result.span.start >= start.length) found ??= result;
  };
  await session.check(start + queries.join(";"), { onResult, onError: () => {} });
  return [...(found?.columns ?? [])];
}

/** By name or alias. `summaries` holds any translations, by name. */
export function functionDocs(summaries: Readonly<Record<string, string>> = {}): Map<string, FunctionDoc> {
  const definitions = Object.values(FUNCTION_FAMILIES).flat();
  return new Map(
    definitions.flatMap(({ name, aliases = [], doc }) =>
      [name, ...aliases].map((each) => [each, { ...doc, summary: summaries[name] ?? doc.summary }]),
    ),
  );
}
