import { QueryError } from "../errors.ts";
import { parseStatement } from "../sql/index.ts";
import type { Outcome, StatementContext } from "./context.ts";
import { type QueryLike, runQuery } from "./query.ts";

/** Runs SQL that a statement wrote for itself. The user never saw that text, so nothing may point into it. */
export async function runInternalQuery(sql: string, context: StatementContext): Promise<Outcome> {
  try {
    const statement = parseStatement(sql, { start: 0, end: sql.length }) as QueryLike;
    const settings = context.settings.with("hive.mapred.mode", "nonstrict");
    return await runQuery(statement, { ...context, settings, warn: (message) => context.warn(message) });
  } catch (error) {
    if (error instanceof QueryError) error.span = undefined;
    throw error;
  }
}
