import type { Block } from "../columns/column.ts";
import { rowsOf } from "../columns/read.ts";
import { readFile } from "../formats/import/index.ts";
import type { ImportOptions } from "../api.ts";
import { formatterOf } from "../types/format.ts";
import { type NamedType, typeName } from "../types/hive-type.ts";

/** The rows as printed, with `|` between cells. */
export function printedRows(columns: readonly NamedType[], blocks: readonly Block[]): string[] {
  const types = columns.map(({ type }) => type);
  const formats = types.map((type) => formatterOf(type));
  return blocks
    .flatMap((block) => rowsOf(types, block))
    .map((row) => row.map((value, at) => (value === null ? "NULL" : formats[at](value))).join("|"));
}

/** Imports a file, and prints what became of it. */
export async function readAsTable(
  content: BlobPart,
  options: ImportOptions & { path?: string; maxBytes?: number } = {},
): Promise<{ schema: string; rows: string[]; notes: string }> {
  const blob = content instanceof Blob ? content : new Blob([content]);
  const { columns, blocks, notes } = await readFile(options.path ?? "data", blob, { maxBytes: 1e9, ...options });
  const schema = columns.map(({ name, type }) => `${name} ${typeName(type)}`).join(", ");
  return { schema, rows: printedRows(columns, blocks), notes: notes.join("\n") };
}

/** A file whose stream gives `size` bytes at a time, so that chunks end in awkward places. */
export function trickle(content: string, size: number): Blob {
  const bytes = new TextEncoder().encode(content);
  const stream = (): ReadableStream<Uint8Array> =>
    new ReadableStream({
      start(controller): void {
        for (let at = 0; at < bytes.length; at += size) controller.enqueue(bytes.slice(at, at + size));
        controller.close();
      },
    });
  return Object.assign(new Blob([bytes]), { stream });
}
