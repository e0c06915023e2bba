import { taskFileName } from "../catalog/data-files.ts";
import { plainPath } from "../catalog/file-store.ts";
import { totalRows } from "../columns/column.ts";
import { rowsOf } from "../columns/read.ts";
import { QueryError } from "../errors.ts";
import { layoutOf, NO_ESCAPE, separatorAt } from "../formats/serdes/lazy-layout.ts";
import { counted } from "../formats/wording.ts";
import type { RowSet } from "../result.ts";
import type { DirectoryTarget } from "../sql/ast.ts";
import { formatterOf } from "../types/format.ts";
import { childTypes, type HiveType, isComplex } from "../types/hive-type.ts";
import type { Value } from "../types/value.ts";
import { type StatementContext } from "./context.ts";
import { storageOf } from "./storage.ts";

type Writer = (value: Value) => string;

interface TextLayout {
  /** Between the members at each depth, starting with a row's fields. */
  readonly separator: (depth: number) => string;
  readonly nullText: string;
  readonly escape: (text: string) => string;
}

/** Read by the same code as LOAD DATA's, so that what is written here loads back. */
function textLayoutOf(properties: Readonly<Record<string, string>>): TextLayout {
  const layout = layoutOf({ properties, complain: () => {} });
  const mark = String.fromCharCode(layout.escape);
  const separator = (depth: number): string => String.fromCharCode(separatorAt(layout, depth));
  const specials = layout.escape === NO_ESCAPE ? [] : [mark, separator(0), separator(1), separator(2)];
  return {
    separator,
    nullText: new TextDecoder().decode(layout.nullBytes),
    escape: (text) => specials.reduce((escaped, special) => escaped.replaceAll(special, () => mark + special), text),
  };
}

function writerOf(type: HiveType, depth: number, layout: TextLayout): Writer {
  const write = isComplex(type) ? complexWriter(type, depth, layout) : primitiveWriter(type, layout);
  return (value) => (value === null ? layout.nullText : write(value));
}

function primitiveWriter(type: HiveType, layout: TextLayout): (value: NonNullable<Value>) => string {
  const format = formatterOf(type);
  return (value) => (type.kind === "binary" ? btoa(value as string) : layout.escape(format(value)));
}

function complexWriter(type: HiveType, depth: number, layout: TextLayout): Writer {
  const members = childTypes(type).map((child) => writerOf(child, depth + (type.kind === "map" ? 2 : 1), layout));
  const [between, afterKey] = [layout.separator(depth), layout.separator(depth + 1)];
  return (value) => {
    const items = value as readonly Value[];
    if (type.kind === "uniontype") return (items[0] as number) + between + members[items[0] as number](items[1]);
    if (type.kind !== "map") return items.map((item, i) => members[type.kind === "array" ? 0 : i](item)).join(between);
    return Array.from(value as ReadonlyMap<Value, Value>, ([k, v]) => members[0](k) + afterKey + members[1](v)).join(
      between,
    );
  };
}

/** INSERT OVERWRITE DIRECTORY: saves the rows as one file of Hive's text, and says so. */
export async function writeDirectory(
  target: DirectoryTarget,
  { columns, blocks }: RowSet,
  context: StatementContext,
): Promise<string> {
  if (target.path.value === "") throw new QueryError("The directory's path cannot be empty.", target.path.span);
  const storage = storageOf(target);
  if (storage.format !== "textfile" || !(storage.serde ?? "LazySimpleSerDe").endsWith("LazySimpleSerDe")) {
    throw new QueryError("A directory can be written only as delimited text.", target.span);
  }
  const write = writerOf({ kind: "struct", fields: columns }, 0, textLayoutOf(storage.serdeProperties));
  const types = columns.map(({ type }) => type);
  const content = new Blob(
    blocks.map((block) =>
      rowsOf(types, block)
        .map((row) => `${write(row)}\n`)
        .join(""),
    ),
  );
  const path = `${plainPath(target.path.value)}/${taskFileName(0)}`;
  context.signal?.throwIfAborted();
  await context.files.save({ path, content }, target.local);
  return `Wrote ${counted(totalRows(blocks), "row")} to ${path}.`;
}
