import { QueryError } from "../../../errors.ts";
import type { Flag } from "../table-flags.ts";
import type { OutputOptions } from "./format.ts";
import { formatNamed } from "./layout.ts";

export const OUTPUT_HELP = `  --outputformat=NAME    hive (the default), table (the prompt's default), vertical, csv2, tsv2, dsv,
                         csv, tsv, json, jsonfile, xmlattr or xmlelements
  --showHeader           print the columns' names (default: true, except in the hive format)
  --headerInterval=N     rows between a table's headers (default: 100)
  --delimiterForDSV=C    the character between the cells of dsv (default: |)
  --nullemptystring      print nothing for NULL
  --escapeCRLF           print line breaks as \\r and \\n
  --maxColumnWidth=N     the most that a table's cell is padded to (default: 50)
  --truncateTable        cut a table's lines to --maxWidth
  --maxWidth=N           (default: the terminal's width, or 80)
`;

type Name = keyof OutputOptions;

const KINDS = {
  switch: { pattern: /^(true|false)$/i, wanted: "true or false", read: (text: string) => /true/i.test(text) },
  count: { pattern: /^0*[1-9]\d*$/, wanted: "a whole number, 1 or more", read: Number },
  character: { pattern: /^[^"\r\n]$/u, wanted: "one character, which is no double quote", read: String },
  name: { pattern: /./, wanted: "a name", read: (text: string) => text.toLowerCase() },
};

const KIND_OF: Readonly<Record<Name, keyof typeof KINDS>> = {
  outputformat: "name",
  showHeader: "switch",
  headerInterval: "count",
  delimiterForDSV: "character",
  nullemptystring: "switch",
  escapeCRLF: "switch",
  maxColumnWidth: "count",
  truncateTable: "switch",
  maxWidth: "count",
};

const NAMES = Object.keys(KIND_OF) as Name[];
export const SWITCHES = NAMES.filter((name) => KIND_OF[name] === "switch");
export const OUTPUT_OPTIONS = Object.fromEntries(NAMES.map((name) => [name, { type: "string" }])) as {
  readonly [name in Name]: { readonly type: "string" };
};

export function outputOptionNamed(written: string): Name | undefined {
  return NAMES.find((name) => name.toLowerCase() === written.toLowerCase());
}

export async function withOutputOption(options: OutputOptions, written: string, text: string): Promise<OutputOptions> {
  const name = outputOptionNamed(written);
  if (!name) throw new QueryError(`There is no option ${written}. The options are ${NAMES.join(", ")}.`);
  const { pattern, wanted, read } = KINDS[KIND_OF[name]];
  if (!pattern.test(text)) throw new QueryError(`${name} takes ${wanted}, not '${text}'.`);
  const changed = { ...options, [name]: read(text) };
  await formatNamed(changed.outputformat);
  return changed;
}

export async function outputOptionsOf(flags: readonly Flag[], outputformat: string): Promise<OutputOptions> {
  let options: OutputOptions = { outputformat };
  for (const { name, value = "" } of flags) if (name in KIND_OF) options = await withOutputOption(options, name, value);
  return options;
}
