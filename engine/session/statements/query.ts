import { type Analysis, analyzeQuery } from "../../compiler/analyze/index.ts";
import type { Inspection } from "../../plan/inspection.ts";
import type { FileSink } from "../../plan/operators.ts";
import { isFinalSink } from "../../plan/vertices.ts";
import type { WrittenFile } from "../../runtime/scheduler/cluster.ts";
import type { QueryStatement, Statement } from "../../sql/ast.ts";
import type { Block } from "../../values/columns/column.ts";
import { sliceBlock } from "../../values/columns/take.ts";
import { columnsInZone } from "../../values/types/zoned.ts";
import type { Outcome, StatementContext } from "./context.ts";
import { choosingPlanner, planOf, requirePlanner } from "./planner.ts";
import { allSettings } from "./settings.ts";

export interface Execution {
  readonly inspection: Inspection;
  /** What reached each of the plan's final sinks. */
  readonly outputs: readonly { readonly sink: FileSink; readonly files: readonly WrittenFile[] }[];
}

/** Optimizes an analyzed query and cuts it into stages. */
export function compile(syntax: Statement, analysis: Analysis, context: StatementContext): Inspection {
  requirePlanner(analysis.plan, context);
  for (const { translatable, span } of analysis.warnings) context.warn(translatable, span);
  const variables = (context.variables.size > 0 ? [...allSettings(context)] : []).filter(([key]) =>
    /^(?:hivevar|system):/.test(key),
  );
  const planned = planOf(analysis.plan, context);
  const { shapings = [] } = analysis;
  return {
    syntax,
    blocks: analysis.blocks,
    planner: context.settings.planner,
    settings: Object.fromEntries([...context.settings.overrides, ...variables]),
    database: context.catalog.currentDatabase,
    ...planned,
    ...(shapings.length > 0 && { trace: { ...planned.trace, shapings } }),
  };
}

/** Runs the tasks, and changes nothing. In a dry run every sink stays empty. */
export async function runPlan(compiled: Inspection, context: StatementContext): Promise<Execution> {
  const { catalog, settings, signal, onProgress } = context;
  const sinks = compiled.staged.plan.operators.filter(isFinalSink);
  if (context.isDryRun) return { inspection: compiled, outputs: sinks.map((sink) => ({ sink, files: [] })) };
  const { activity } = context.functions;
  const supplies = await context.functions.suppliesOfPlan(compiled.staged.plan);
  const options = {
    supplies,
    onActivity: activity.add,
    catalog,
    settings,
    context: context.context,
    storedBytes: catalog.storedBytes(),
    signal,
    onProgress,
  };
  const { written, report, warnings } = await context.cluster
    .run(compiled.staged, options)
    .catch(async (error: unknown) => {
      throw compiled.ownRules && !signal?.aborted
        ? (await import("./rules/blame.ts")).blameRules(error, compiled)
        : error;
    });
  for (const { translatable, span } of warnings) context.warn(translatable, span);
  return {
    inspection: { ...compiled, run: supplies.length > 0 ? { ...report, functions: activity.counters } : report },
    outputs: sinks.map((sink) => ({ sink, files: written.get(sink.id) ?? [] })),
  };
}

export function resultBlocks({ outputs }: Execution): Block[] {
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

export async function select(statement: QueryStatement, context: StatementContext): Promise<Outcome> {
  const analysis = analyzeQuery(statement, choosingPlanner(context));
  const execution = await runPlan(compile(statement, analysis, context), context);
  const columns = columnsInZone(analysis.columns, context.context.timeZone);
  return { inspection: execution.inspection, rows: { columns, blocks: resultBlocks(execution) } };
}
