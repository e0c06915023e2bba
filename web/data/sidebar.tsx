import type { ReactNode, SyntheticEvent } from "react";
import { strings } from "../strings.ts";
import { formatBytes } from "../ui/format.ts";
import { IconButton } from "../ui/icon.tsx";
import { useWorkspace } from "../workspace/store.ts";
import { addFiles, generateTpch, importFiles, removeFile } from "./actions.ts";
import { FilePicker } from "./file-picker.tsx";
import { TableList } from "./table-list.tsx";
import "./data.css";

function Section({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title}>
      <header>
        <h2 className="eyebrow">{title}</h2>
        {action}
      </header>
      {children}
    </section>
  );
}

function FileList(): ReactNode {
  const files = useWorkspace((state) => state.files);
  if (files.length === 0) return <p className="hint">{strings.data.filesHint}</p>;
  return (
    <ul className="file-list">
      {files.map(({ path, bytes }) => (
        <li key={path} title={path}>
          <span className="name">{path}</span>
          <span className="muted">{formatBytes(bytes)}</span>
          <IconButton icon="close" label={strings.data.removeFile(path)} onClick={() => void removeFile(path)} />
        </li>
      ))}
    </ul>
  );
}

function TpchForm(): ReactNode {
  const isBusy = useWorkspace((state) => state.activity !== undefined);
  const submit = (event: SyntheticEvent<HTMLFormElement>): void => {
    event.preventDefault();
    void generateTpch(Number(new FormData(event.currentTarget).get("scale")));
  };
  return (
    <form className="tpch" onSubmit={submit}>
      <input
        name="scale"
        type="number"
        aria-label={strings.data.scale}
        defaultValue={0.1}
        min={0}
        step="any"
        required
      />
      <button type="submit" className="button" disabled={isBusy}>
        {strings.data.generate}
      </button>
    </form>
  );
}

export function Sidebar(): ReactNode {
  return (
    <aside className="sidebar" aria-label={strings.data.label}>
      <Section title={strings.data.tables} action={<FilePicker label={strings.data.importCsv} onPick={importFiles} />}>
        <TableList />
        <p className="hint drop-hint">{strings.data.dropHint}</p>
      </Section>
      <Section title={strings.data.files} action={<FilePicker label={strings.data.addFile} onPick={addFiles} />}>
        <FileList />
      </Section>
      <Section title={strings.data.tpch}>
        <TpchForm />
        <p className="hint">{strings.data.tpchHint}</p>
      </Section>
    </aside>
  );
}
