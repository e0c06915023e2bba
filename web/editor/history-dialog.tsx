import { type ReactNode, useState } from "react";
import type { HistoryItem } from "../../engine/index.ts";
import { Dialog } from "../ui/dialog.tsx";
import { excerpt } from "../ui/format.ts";
import { useWorkspace } from "../workspace/store.ts";
import { openTab } from "../workspace/tabs.ts";
import { strings } from "./strings.ts";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function HistoryDialog({ onClose }: { onClose: () => void }): ReactNode {
  const history = useWorkspace((state) => state.history);
  const [search, setSearch] = useState("");
  const found = history.filter(({ text }) => text.toLowerCase().includes(search.toLowerCase()));
  const open = ({ text, closedTab }: HistoryItem): void => {
    openTab({ text, name: closedTab, isAheadOfFile: true });
    onClose();
  };
  return (
    <Dialog title={strings.history.title} className="history" onClose={onClose}>
      <input
        type="search"
        aria-label={strings.history.search}
        placeholder={strings.history.search}
        onChange={({ target }) => setSearch(target.value)}
      />
      {history.length === 0 && <p className="muted">{strings.history.empty}</p>}
      <ul>
        {found.map((item) => (
          <li key={item.id}>
            <button type="button" onClick={() => open(item)}>
              <code>{excerpt(item.text, { start: 0, end: item.text.length }, 140)}</code>
              <span className="hint">
                {WHEN.format(item.at)}
                {item.closedTab && ` · ${strings.history.closed({ name: item.closedTab })}`}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
