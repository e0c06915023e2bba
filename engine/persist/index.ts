export { type Archive, type Entry, type Part, sourcesOf } from "./archive.ts";
export { documentEntries, documentsOf } from "./document-entries.ts";
export { type Documents, type Front, type HistoryItem, newId, type Tab } from "./documents.ts";
export type { RestoreOptions, RestoreReport } from "./restore.ts";
export { FORMAT_VERSION } from "./schema.ts";
export { MAX_LINK_BYTES, MAX_WORKSPACE_BYTES, packArchive, unpackArchive } from "./workspace-file.ts";
