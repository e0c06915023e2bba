import type { ReactNode } from "react";
import type { ImportResult } from "../../engine/index.ts";
import { previewTable } from "../data/actions.ts";
import { strings } from "../strings.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import { dismiss } from "../workspace/activity.ts";
import { useWorkspace } from "../workspace/store.ts";

function Imported({ id, imported: { table, notes } }: { id: number; imported: ImportResult }): ReactNode {
  const query = (): void => {
    dismiss(id);
    void previewTable(table);
  };
  return (
    <div>
      <strong>{strings.data.imported(table.name)}</strong>
      <p className="muted">
        {strings.units.rows(table.rows)} · {strings.units.columns(table.columns.length)}
      </p>
      <ul>
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
      <button type="button" className="button primary" onClick={query}>
        {strings.data.queryIt}
      </button>
    </div>
  );
}

export function Notices(): ReactNode {
  const notices = useWorkspace((state) => state.notices);
  return (
    <div className="notices" aria-live="polite">
      {notices.map((notice) => (
        <div key={notice.id} className={`notice ${notice.kind}`}>
          <Icon name={notice.kind === "failed" ? "warning" : "check"} />
          {notice.kind !== "imported" ? (
            <div>
              <strong>{notice.title}</strong>
              <p>{notice.message}</p>
            </div>
          ) : (
            <Imported id={notice.id} imported={notice.imported} />
          )}
          <IconButton icon="close" label={strings.app.close} onClick={() => dismiss(notice.id)} />
        </div>
      ))}
    </div>
  );
}
