import { type Analysis, analyzeQuery } from "../analyze/index.ts";
import type { Inspection } from "../api.ts";
import type { FileSink } from "../plan/operators.ts";
import type { Insert, MultiInsert, QueryStatement, Statement } from "../sql/ast.ts";
import { planQuery } from "../stages/index.ts";
import type { Outcome, StatementContext } from "./context.ts";
import { writeDirectory } from "./write-directory.ts";
import { type TaskOutput, writeTable } from "./write-table.ts";
import { sliceBlock } from "../columns/take.ts";
import type { Block } from "../columns/column.ts";

export type QueryLike = QueryStatement | Insert | MultiInsert;

export interface Execution {
  readonly inspection: Inspection;
  /** What reached each of the plan's final sinks. */
  readonly outputs: readonly { readonly sink: FileSink; readonly files: readonly TaskOutput[] }[];
}

/** Optimizes an analyzed query and cuts it into stages. */
export function compile(syntax: Statement, analysis: Analysis, context: StatementContext): Inspection {
  for (const { message, span } of analysis.warnings) context.warn(message, span);
  return { syntax, blocks: analysis.blocks, ...planQuery(analysis.plan, context) };
}

/** Runs the tasks, and changes nothing. In a dry run every sink stays empty. */
export async function runPlan(compiled: Inspection, context: StatementContext): Promise<Execution> {
  const { catalog, settings, signal, onProgress } = context;
  const sinks = compiled.staged.plan.operators.filter(
    (operator): operator is FileSink => "destination" in operator && operator.destination.kind !== "temporary",
  );
  if (context.isDryRun) return { inspection: compiled, outputs: sinks.map((sink) => ({ sink, files: [] })) };
  const options = {
    catalog,
    settings,
    context: context.context,
    storedBytes: catalog.storedBytes(),
    signal,
    onProgress,
  };
  const { written, report, warnings } = await context.cluster.run(compiled.staged, options);
  for (const { message, span } of warnings) context.warn(message, span);
  return {
    inspection: { ...compiled, run: report },
    outputs: sinks.map((sink) => ({ sink, files: written.get(sink.id) ?? [] })),
  };
}

function resultBlocks({ outputs }: Execution): Block[] {
  const { sink, files } = outputs[0];
  let wanted = (sink.destination.kind === "result" ? sink.destination.limit : undefined) ?? Infinity;
  return files
    .flatMap((file) => file.blocks)
    .flatMap((block) => {
      const rows = Math.min(block.rows, wanted);
      wanted -= rows;
      if (rows === 0) return [];
      return rows === block.rows ? block : sliceBlock(block, 0, rows);
    });
}

/** A SELECT, an INSERT or a multi-insert. */
export async function runQuery(statement: QueryLike, context: StatementContext): Promise<Outcome> {
  const analysis = analyzeQuery(statement, context);
  const execution = await runPlan(compile(statement, analysis, context), context);
  const { inspection, outputs } = execution;
  if (statement.kind === "query")
    return { inspection, rows: { columns: analysis.columns, blocks: resultBlocks(execution) } };

  let { catalog } = context;
  const messages: string[] = [];
  for (const { sink, files } of outputs) {
    if (sink.destination.kind !== "table") continue;
    const written = writeTable(sink.destination, files, { ...context, catalog });
    catalog = written.catalog;
    messages.push(written.message);
  }
  // Files come last, as nothing can take them back.
  const targets = statement.kind === "insert" ? [statement.target] : statement.branches.map(({ target }) => target);
  for (const { sink, files } of context.isDryRun ? [] : outputs) {
    const { destination } = sink;
    const target = targets.find(
      (t) => t.kind === "directory" && destination.kind === "directory" && t.path.value === destination.path,
    );
    if (target?.kind !== "directory") continue;
    const blocks = files.flatMap((file) => file.blocks);
    messages.push(await writeDirectory(target, { columns: sink.columns, blocks }, context));
  }
  return { inspection, catalog, message: messages.join(" ") };
}
