import { type Format, separatedBy } from "./format.ts";
import { json, jsonLines } from "./json.ts";
import { table, vertical } from "./table.ts";
import { xmlAttributes, xmlElements } from "./xml.ts";

function quotedWhereNeeded(separator: string): Format {
  return separatedBy(separator, (text) =>
    text.includes(separator) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text,
  );
}

function alwaysQuoted(separator: string): Format {
  return separatedBy(separator, (text) => `'${text.replaceAll("'", "''")}'`);
}

export const BEELINE_FORMATS: Readonly<Record<string, Format>> = {
  table,
  vertical,
  csv2: quotedWhereNeeded(","),
  tsv2: quotedWhereNeeded("\t"),
  dsv: (columns, options) => quotedWhereNeeded(options.delimiterForDSV ?? "|")(columns, options),
  csv: alwaysQuoted(","),
  tsv: alwaysQuoted("\t"),
  json,
  jsonfile: jsonLines,
  xmlattr: xmlAttributes,
  xmlelements: xmlElements,
};
