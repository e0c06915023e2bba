import { catalogue } from "../i18n/catalogue.ts";

export const strings = catalogue("saved", {
  title: "Saved work",
  status: { saved: "Saved", saving: "Saving…", unsaved: "Not saved" },
  allSaved: "Your tabs, tables, files, functions, settings and history are saved in this browser.",
  advice: "Clearing the browser's site data removes them, so export what you cannot afford to lose.",
  causes: {
    full: "The browser has no room for these changes. Drop a table or a file, or export the workspace.",
    conflict:
      "Another browser tab has saved its own version of these. Until you choose one, no change to tables, files or settings is saved here.",
    newer:
      "A newer version of Glasshive has saved work in this browser, and this page leaves it alone. Export what you did here, and reload.",
    unavailable: "The browser does not let this page store these. Export the workspace to keep them.",
    visiting: "This is a shared link, and nothing in it is saved until you add it to your work.",
  },
  earlierIsSafe: "Whatever was saved before is still there.",
  retry: "Try again",
  overwrite: "Keep this tab's version",
  reload: "Reload and take the other",
  kinds: {
    table: "Table",
    temporary: "Temporary table",
    location: "Rows at",
    file: "File",
    function: "Function",
    macro: "Macro",
    database: "Database",
    setting: "Setting",
    variable: "Variable",
    tab: "Tab",
  },
  export: "Export to a file",
  exporting: "Packing the workspace",
  exportFailed: "The workspace was not exported",
  import: "Import a file",
  importing: "Reading the workspace",
  importFailed: "The workspace was not imported",
  importQuestion:
    "Adding {name} changes nothing that you have. Replacing removes your tables, files, functions and settings for good, and moves your tabs to the history.",
  add: "Add to my work",
  replace: "Replace my work",
  damaged: "Some things could not be read, and were left out",
  taken: "You already have these names, and yours were kept",
});
