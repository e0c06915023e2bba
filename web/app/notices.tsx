import type { ReactNode } from "react";
import { Imported } from "../data/import/imported.tsx";
import { strings } from "../strings.ts";
import { Icon, IconButton } from "../ui/icon.tsx";
import { dismiss } from "../workspace/activity.ts";
import { useWorkspace } from "../workspace/store.ts";

export function Notices(): ReactNode {
  const notices = useWorkspace((state) => state.notices);
  return (
    <div className="notices" aria-live="polite">
      {notices.toReversed().map((notice, age) => (
        <div key={notice.id} className={`notice ${notice.kind}`}>
          <Icon name={notice.kind === "failed" ? "warning" : "check"} />
          {notice.kind !== "imported" ? (
            <div>
              <strong>{notice.title}</strong>
              <p>{notice.message}</p>
            </div>
          ) : (
            <Imported id={notice.id} imported={notice.imported} isLatest={age === 0} />
          )}
          <IconButton icon="close" label={strings.app.close} onClick={() => dismiss(notice.id)} />
        </div>
      ))}
    </div>
  );
}
