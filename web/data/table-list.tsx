import { group } from "d3";
import { Fragment, type ReactNode } from "react";
import type { TableSummary } from "../../engine/index.ts";
import { strings as common } from "../strings.ts";
import { formatBytes, formatCompact } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { useWorkspace } from "../workspace/store.ts";
import { previewTable } from "./actions.ts";
import { AdjustButton } from "./import/adjust-button.tsx";
import { strings } from "./strings.ts";

/** Other tables of the default database start open: those of the first example, and the user's own. */
const CLOSED_AT_FIRST = new Set(["products", "web_logs"]);

function TableEntry({ table }: { table: TableSummary }): ReactNode {
  const isView = table.kind === "view";
  const size = `${common.units.rows({ count: table.rows })} · ${formatBytes(table.bytes)}`;
  return (
    <details className="table-entry" open={table.database === "default" && !CLOSED_AT_FIRST.has(table.name)}>
      <summary title={isView ? table.name : `${table.name}: ${size}`}>
        <Icon name="right" />
        <span className="name">{table.name}</span>
        <span className="muted">{isView ? strings.view : formatCompact(table.rows)}</span>
      </summary>
      <ul>
        {table.columns.map(({ name, type, isPartition }) => (
          <li key={name} title={`${name} ${type}`}>
            <span className="name">{name}</span>
            <span className="type">{isPartition ? `${strings.partition} · ${type}` : type}</span>
          </li>
        ))}
        <li>
          <button type="button" className="link" onClick={() => void previewTable(table)}>
            {strings.preview}
          </button>
          <AdjustButton table={table} className="link adjust" />
        </li>
      </ul>
    </details>
  );
}

export function TableList(): ReactNode {
  const tables = useWorkspace((state) => state.tables);
  const current = useWorkspace((state) => state.database);
  const databases = [...group(tables, (table) => table.database)];
  return databases.map(([database, members]) => (
    <Fragment key={database}>
      {(databases.length > 1 || database !== current) && <h3 aria-current={database === current}>{database}</h3>}
      {members.map((table) => (
        <TableEntry key={table.name} table={table} />
      ))}
    </Fragment>
  ));
}
