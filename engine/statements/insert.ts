import { type Analysis, analyzeQuery } from "../analyze/index.ts";
import type { Insert, MultiInsert } from "../sql/ast.ts";
import type { Outcome, StatementContext } from "./context.ts";
import { withDefaultValues } from "./default-values.ts";
import { compile, runPlan } from "./query.ts";
import { writeDirectory } from "./write-directory.ts";
import { writeTable } from "./write-table.ts";

export function analyzeInsert(statement: Insert | MultiInsert, context: StatementContext): Analysis {
  return analyzeQuery(withDefaultValues(statement, context.catalog), context);
}

export async function insert(statement: Insert | MultiInsert, context: StatementContext): Promise<Outcome> {
  const { inspection, outputs } = await runPlan(
    compile(statement, analyzeInsert(statement, context), context),
    context,
  );
  let { catalog } = context;
  const messages: string[] = [];
  for (const { sink, files } of outputs) {
    if (sink.destination.kind !== "table") continue;
    const written = await writeTable(sink.destination, files, { ...context, catalog });
    catalog = written.catalog;
    messages.push(written.message);
  }
  // Directories come last, as nothing can take a saved file back.
  for (const { target } of statement.kind === "insert" ? [statement] : statement.branches) {
    if (target.kind !== "directory" || context.isDryRun) continue;
    const output = outputs.find(
      ({ sink }) => sink.destination.kind === "directory" && sink.destination.path === target.path.value,
    );
    const rows = { columns: output?.sink.columns ?? [], blocks: output?.files.flatMap((file) => file.blocks) ?? [] };
    messages.push(await writeDirectory(target, rows, context));
  }
  return { inspection, catalog, message: messages.join(" ") };
}
