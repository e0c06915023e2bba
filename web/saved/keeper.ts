import {
  type Archive,
  type Documents,
  type Entry,
  MAX_LINK_BYTES,
  type Session,
  documentEntries,
  documentsOf,
  newId,
  packArchive,
  sourcesOf,
  unpackArchive,
} from "../../engine/index.ts";
import { outcomeOf } from "../runtime/problem.ts";
import type { Outcome } from "../runtime/protocol.ts";
import { readStore } from "./browser-store.ts";
import { Ledger, causeOf } from "./ledger.ts";
import type { Opened, Unsaved } from "./protocol.ts";

function withEntries(entries: Iterable<[string, Entry]>, source?: Archive): Archive {
  return { entries: new Map(entries), part: (id) => source?.part(id) };
}

/**
 * Moves work between the session and the browser's store, files and links, in the coordinator's thread. The page's
 * documents are saved apart from the session, so that a table too large for the store does not cost a line of text.
 */
export class Keeper {
  readonly #session: Promise<Session>;
  /** Nothing is written unless the store was read. */
  #ledgers: { session: Ledger; documents: Ledger } | undefined;
  #cause: Unsaved["cause"] = "unavailable";
  #history: [string, Entry][] = [];
  /** The ids under which tabs are stored after another window changed them too. */
  readonly #forks = new Map<string, string>();

  constructor(session: Promise<Session>) {
    this.#session = session;
  }

  /** Opens the visitor's own work, and adds to it what a link has brought, if one is open. */
  resume(keepsVisit: boolean): Promise<Outcome<Opened>> {
    return outcomeOf(async () => {
      const session = await this.#session;
      const visit = keepsVisit ? session.archive() : undefined;
      const stored = await readStore().catch((error: unknown) => void (this.#cause = causeOf(error)));
      const archive = stored ?? withEntries([]);
      if (visit) await session.restartWorkers();
      const { damaged } = await session.restore(archive, { mode: "resume" });
      const documents = documentsOf(archive);
      this.#history = documentEntries({ history: documents.history });
      this.#ledgers = stored && {
        session: new Ledger(
          new Map([...stored.entries].filter(([key]) => !damaged.includes(key))),
          session.archive().entries,
        ),
        documents: new Ledger(stored.entries, new Map(documentEntries(documents))),
      };
      return { documents, damaged, taken: visit ? (await session.restore(visit, { mode: "add" })).taken : [] };
    });
  }

  /** Opens a workspace file, or a link in a session that is never saved. */
  open(file: Blob, mode: "add" | "replace" | "link"): Promise<Outcome<Opened>> {
    return outcomeOf(async () => {
      const archive = await unpackArchive(file, mode === "link" ? MAX_LINK_BYTES : undefined);
      const report = await (await this.#session).restore(archive, { mode: mode === "add" ? mode : "replace" });
      return { ...report, documents: documentsOf(archive) };
    });
  }

  async saveSession(options: { retry?: boolean; overwrite?: boolean }): Promise<Unsaved | undefined> {
    const archive = (await this.#session).archive();
    if (!this.#ledgers) return { cause: this.#cause, keys: [...archive.entries.keys()] };
    return this.#ledgers.session.save(archive, options);
  }

  /** Without `history`, it is as it last was. */
  async saveDocuments({
    tabs,
    front,
    history,
  }: Omit<Documents, "history"> & Partial<Documents>): Promise<Unsaved | undefined> {
    if (history) this.#history = documentEntries({ history });
    if (!this.#ledgers) return { cause: this.#cause, keys: tabs.map(({ id }) => `tab/${id}`) };
    const storedId = (id: string): string => this.#forks.get(id) ?? id;
    const entries = documentEntries({
      tabs: tabs.map((tab) =>
        this.#forks.has(tab.id) ? { ...tab, id: storedId(tab.id), position: tab.position + 0.5 } : tab,
      ),
      front: front && { tab: storedId(front.tab) },
    });
    const unsaved = await this.#ledgers.documents.save(withEntries([...entries, ...this.#history]), { retry: true });
    if (unsaved?.cause !== "conflict") return unsaved;
    // Both windows' texts are kept, as two tabs.
    for (const key of unsaved.keys) this.#ledgers.documents.forget(key);
    for (const { id } of tabs) if (unsaved.keys.includes(`tab/${storedId(id)}`)) this.#forks.set(id, newId());
    return this.saveDocuments({ tabs, front });
  }

  async keys(): Promise<string[]> {
    return [...(await this.#session).archive().entries.keys()];
  }

  /** The files that hold the functions among these keys. */
  async sourcesOf(keys: readonly string[]): Promise<string[]> {
    return sourcesOf((await this.#session).archive(), keys);
  }

  async fileText(path: string): Promise<string> {
    const archive = (await this.#session).archive();
    return new Response(archive.part(archive.entries.get(`file/${path}`)!.parts[0])).text();
  }

  /** The whole workspace as a file, or with `keys` only those things, as a link's content. */
  pack(documents: Documents, keys?: readonly string[]): Promise<Outcome<Blob>> {
    return outcomeOf(async () => {
      const archive = (await this.#session).archive({ visibleOnly: keys !== undefined });
      const chosen = [...archive.entries].filter(([key]) => keys?.includes(key) ?? true);
      return packArchive(withEntries([...chosen, ...documentEntries(documents)], archive), keys && MAX_LINK_BYTES);
    });
  }
}
