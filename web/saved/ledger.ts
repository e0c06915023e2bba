import type { Archive, Entry } from "../../engine/index.ts";
import { type Change, writeStore } from "./browser-store.ts";
import type { Unsaved } from "./protocol.ts";

/** For these the later of two windows wins, as the later of two statements would. */
const LAST_WRITE_WINS = /^(setting|variable|resource|current-database|front|history)\//;

export function causeOf(error: unknown): Unsaved["cause"] {
  const name = error instanceof Error ? error.name : "";
  return name === "QuotaExceededError" ? "full" : name === "VersionError" ? "newer" : "unavailable";
}

/** Knows what this window last read or wrote, so that it writes only its own changes, and never over another's. */
export class Ledger {
  /** Each entry as the store held it, and as this window would write it. They may differ in form. */
  readonly #known = new Map<string, { stored: string; own: string }>();
  #failed: { changes: readonly Change[]; unsaved: Unsaved } | undefined;

  constructor(stored: Archive["entries"], own: Archive["entries"]) {
    for (const [key, { json }] of own) {
      if (stored.has(key)) this.#known.set(key, { stored: stored.get(key)!.json, own: json });
    }
  }

  /** Leaves the store's entry alone from now on. */
  forget(key: string): void {
    this.#known.delete(key);
  }

  async save(archive: Archive, { retry = false, overwrite = false } = {}): Promise<Unsaved | undefined> {
    const changes = [...new Set([...archive.entries.keys(), ...this.#known.keys()])]
      .filter((key) => archive.entries.get(key)?.json !== this.#known.get(key)?.own)
      .map((key) => this.#change(key, archive.entries.get(key), overwrite));
    if (changes.length === 0) return undefined;
    if (!retry && this.#hasFailed(changes)) return this.#failed!.unsaved;
    const keys = changes.map(({ key }) => key);
    try {
      const refused = await writeStore(changes, archive);
      if (refused.length > 0) return { cause: "conflict", keys: refused };
    } catch (error) {
      this.#failed = { changes, unsaved: { cause: causeOf(error), keys } };
      return this.#failed.unsaved;
    }
    this.#failed = undefined;
    for (const { key, entry } of changes) {
      if (entry) this.#known.set(key, { stored: entry.json, own: entry.json });
      else this.#known.delete(key);
    }
    return undefined;
  }

  #change(key: string, entry: Entry | undefined, overwrite: boolean): Change {
    const harmless = [undefined, entry?.json, this.#known.get(key)?.stored];
    return {
      key,
      entry,
      mayReplace: (stored) => overwrite || LAST_WRITE_WINS.test(key) || harmless.includes(stored?.json),
    };
  }

  /** A table that does not fit is not encoded again after every query. */
  #hasFailed(changes: readonly Change[]): boolean {
    const failed = this.#failed?.changes;
    return (
      failed?.length === changes.length &&
      failed.every(({ key, entry }, i) => key === changes[i].key && entry?.json === changes[i].entry?.json)
    );
  }
}
