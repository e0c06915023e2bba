import type { Result, Session } from "../../api.ts";
import { QueryError } from "../../errors.ts";
import { counted } from "../../formats/wording.ts";
import { nodeHost } from "../host.ts";
import { createSession } from "../index.ts";
import { type Flags, settingsOf } from "./flags.ts";
import { explainImport, tablesOf } from "./table-flags.ts";
import type { Cells, Target } from "./target.ts";
import type { Terminal } from "./terminal.ts";

/** As many as Beeline reads before it chooses the widths of a table's columns. */
const PAGE_ROWS = 1000;

function* pagesOf(result: Result): Iterable<readonly Cells[]> {
  for (let start = 0; start < result.rowCount; start += PAGE_ROWS) yield result.cells(start, start + PAGE_ROWS);
}

async function createTables(session: Session, flags: Flags, terminal: Terminal): Promise<void> {
  for (const { path, options } of tablesOf(flags.inOrder)) {
    const [file] = (await nodeHost(".").readFiles?.(path)) ?? [];
    if (file?.path !== path) throw new QueryError(`There is no file '${path}'.`);
    const { table, notes } = await terminal
      .showingProgress((onProgress) => session.importFile(path, file.content, { ...options, onProgress }))
      .catch((error: unknown) => {
        throw explainImport(path, error);
      });
    terminal.note([`Imported ${counted(table.rows, "row")} into ${table.name}.`, ...notes].join(" "));
  }
  if (flags.samples) await session.loadSamples();
}

/** Glasshive's own engine, with the tables that the flags ask for. */
export async function openLocalTarget(flags: Flags, terminal: Terminal): Promise<Target> {
  const session = await createSession({
    workers: flags.workers === undefined ? undefined : Number(flags.workers),
    settings: settingsOf(flags),
  });
  await createTables(session, flags, terminal);
  return {
    async execute(statement, options) {
      const result = await session.execute(statement, options);
      return { ...result, pages: pagesOf(result) };
    },
    get currentDatabase() {
      return session.currentDatabase;
    },
    setting: (key) => session.setting(key),
    close: () => session.close(),
  };
}
