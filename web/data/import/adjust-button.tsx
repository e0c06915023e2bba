import type { ReactNode } from "react";
import type { TableSummary } from "../../../engine/index.ts";
import { useWorkspace } from "../../workspace/store.ts";
import { strings } from "../strings.ts";
import { isSameTable, openImport, useImports } from "./store.ts";

/** Shown only while the table has the columns and size that its import gave it, since it is replaced. */
export function AdjustButton({ table, className }: { table: TableSummary; className: string }): ReactNode {
  const origin = useImports(({ origins }) => origins.find((known) => isSameTable(known.table, table)));
  const current = useWorkspace(({ tables, database }) =>
    origin && database === table.database ? tables.find((known) => isSameTable(known, table)) : undefined,
  );
  if (!origin || JSON.stringify(current) !== JSON.stringify(origin.table)) return null;
  const choices = { ...origin.choices, table: table.name, replace: table.name };
  return (
    <button
      type="button"
      className={className}
      title={strings.adjustHint}
      onClick={() => openImport({ source: origin.source, choices })}
    >
      {strings.adjust}
    </button>
  );
}
