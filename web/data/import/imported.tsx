import type { ReactNode } from "react";
import type { ImportResult } from "../../../engine/index.ts";
import { strings as common } from "../../strings.ts";
import { dismiss } from "../../workspace/activity.ts";
import { previewTable } from "../actions.ts";
import { strings } from "../strings.ts";
import { AdjustButton } from "./adjust-button.tsx";

/** The body of the notice that follows an import. */
export function Imported({ id, imported: { table, notes } }: { id: number; imported: ImportResult }): ReactNode {
  const query = (): void => {
    dismiss(id);
    void previewTable(table);
  };
  return (
    <div className="imported-table">
      <strong>{strings.imported({ table: table.name })}</strong>
      <p className="muted">
        {common.units.rows({ count: table.rows })} · {common.units.columns({ count: table.columns.length })}
      </p>
      <ul>
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
      <button type="button" className="button primary" onClick={query}>
        {strings.queryIt}
      </button>
      <AdjustButton table={table} className="button" />
    </div>
  );
}
