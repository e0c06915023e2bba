import type { ColumnInfo, FunctionDoc } from "../../../engine/index.ts";
import { useLanguage } from "../../i18n/catalogue.ts";
import { ask } from "../../runtime/client.ts";
import { useWorkspace } from "../../workspace/store.ts";
import { type Place, definitionsBefore, scopeQueries } from "./scope.ts";

let docs: Promise<ReadonlyMap<string, FunctionDoc>> | undefined;
useLanguage.subscribe(() => (docs = undefined));

export function functionDocs(): Promise<ReadonlyMap<string, FunctionDoc>> {
  return (docs ??= ask((coordinator) => coordinator.functionDocs(useLanguage.getState().translation?.functions)));
}

/** The analyzer waits behind a running query, and sees nothing of a link before its visitor agrees. */
export function canAnalyze(): boolean {
  const { activity, needsConsent } = useWorkspace.getState();
  return !activity && !needsConsent;
}

export async function columnsAt(place: Place, qualifier?: string): Promise<readonly ColumnInfo[]> {
  const queries = scopeQueries(place, qualifier);
  if (queries.length === 0 || !canAnalyze()) return [];
  return ask((coordinator) => coordinator.columnsOf(definitionsBefore(place), queries));
}

export async function functionNames(): Promise<readonly string[]> {
  return canAnalyze() ? ask((coordinator) => coordinator.functionNames()) : [...(await functionDocs()).keys()];
}

/** The dotted names before the word that ends at the cursor, such as `o` in `o.tot`. */
export function qualifierOf(lineSoFar: string): string | undefined {
  return /(?<![\w.`])((?:[a-z_]\w*|`[^`]+`)(?:\.(?:\w+|`[^`]+`))*)\.(?:`[^`]*|[\p{L}\p{N}_]*)$/iu.exec(
    lineSoFar.slice(-500),
  )?.[1];
}
