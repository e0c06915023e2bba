import { formatCount } from "./ui/format.ts";

function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Everything that the interface says, in one place so that it can be translated. */
export const strings = {
  app: {
    name: "Glasshive",
    tagline: "Hive with glass walls",
    privacy: "Runs in this tab. Your data never leaves it.",
    toDark: "Switch to the dark theme",
    toLight: "Switch to the light theme",
    resize: "Resize panes",
    engineMissing: "The engine did not load. Reload the page.",
    paneFailed: (cause: string): string => `This could not be shown: ${cause}`,
    close: "Close",
  },
  units: {
    rows: (count: number): string => counted(count, "row"),
    columns: (count: number): string => counted(count, "column"),
  },
  editor: {
    replaceWith: (suggestion: string): string => `Change to ${suggestion}`,
  },
  results: {
    label: "Results",
    grid: "Result rows",
    statements: "Statements",
    empty: "Press Run, and the rows appear here.",
    done: "Done.",
    showInEditor: "Show in the editor",
    line: (line: number): string => `Line ${line}`,
    status: {
      waiting: "Waiting",
      running: "Running…",
      done: "Done",
      failed: "Failed",
      cancelled: "Cancelled",
      skipped: "Not run",
    },
  },
  data: {
    label: "Data",
    tables: "Tables",
    importCsv: "Import a CSV file",
    dropHint: "Drop a CSV file anywhere to make a table.",
    dropHere: "Drop to make a table",
    view: "view",
    partition: "partition",
    preview: "Show rows",
    importing: (file: string): string => `Reading ${file}`,
    importFailed: (file: string): string => `${file} was not imported`,
    imported: (table: string): string => `Created the table ${table}`,
    queryIt: "Query it",
    files: "Files",
    addFile: "Add a file",
    filesHint: "For LOAD DATA to read.",
    removeFile: (path: string): string => `Remove ${path}`,
    tpch: "TPC-H data",
    tpchHint: "Scale 1: 6M line items.",
    scale: "Scale factor",
    generate: "Generate",
    generating: "Generating TPC-H data",
    generateFailed: "The TPC-H data was not generated",
  },
};
