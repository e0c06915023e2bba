import { withEntry } from "../catalog/catalog.ts";
import type { Quoted, Resource } from "../sql/ast.ts";
import { type Outcome, type State, type StatementContext, textLines } from "./context.ts";

/** ADD, DELETE and LIST of files, jars and archives. */
export async function manageResources({ action, type, paths }: Resource, context: StatementContext): Promise<Outcome> {
  const named = paths.map(({ value }) => value);
  const chosen = ([path, kind]: [string, string]): boolean =>
    kind === type && (named.length === 0 || named.includes(path));
  let { resources } = context;
  if (action === "list")
    return textLines(
      "resource",
      [...resources].filter(chosen).map(([path]) => path),
    );
  if (action === "delete")
    return {
      resources: new Map([...resources].filter((entry) => !chosen(entry))),
      message: `Deleted ${named.join(", ") || `every ${type}`}.`,
    };
  for (const path of paths) resources = await withResource(type, path, { ...context, resources });
  return { resources, message: `Added ${named.join(", ")}.` };
}

export async function withResource(
  type: string,
  { value, span }: Quoted,
  context: StatementContext,
): Promise<State["resources"]> {
  if (type !== "file")
    context.warn(
      `Java classes cannot run here, so this ${type} is not read. Hive's own functions and SerDes need none.`,
      span,
    );
  else if (isForeign(value) && !(await context.files.find(value)))
    context.warn(`${value} is not here. A query that needs it can only be explained.`, span);
  else if (!context.isDryRun) await context.files.require(value, span);
  return withEntry(context.resources, value, type);
}

/** Whether it is on a cluster, or a script that could not run anyway. */
function isForeign(path: string): boolean {
  return /^(?!file:)\w+:\/\/|\.(?:py|sh|pl|rb|r|awk|php)$/i.test(path);
}
