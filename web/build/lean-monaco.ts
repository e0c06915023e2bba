import type { Plugin } from "vite";

const UNUSED =
  `anchorSelect codelens colorPicker diffEditor diffEditorBreadcrumbs documentSymbols dropOrPasteInto floatingMenu folding
  fontZoom gpu inlayHints inlineCompletions inPlaceReplace inspectTokens insertFinalNewLine linkedEditing links middleScroll
  placeholderText referenceSearch rename sectionHeaders semanticTokens stickyScroll smartSelect unicodeHighlighter
  wordHighlighter wordPartOperations standaloneGotoSymbolQuickAccess standaloneHelpQuickAccess`.split(/\s+/);

const IMPORT = new RegExp(`^import '.*/(${UNUSED.join("|")})[/.].*$`, "gm");

/**
 * Leaves out the editor features that the page does not use. Importing only the others is not enough, because
 * Monaco's TypeScript support imports them all again, after the editor has started without their services.
 */
export function leanMonaco(): Plugin {
  return {
    name: "lean-monaco",
    transform: {
      filter: { id: /monaco-editor\/esm\/vs\/(features\/register\.all|internal\/common\/workers)\.js$/ },
      handler: (code: string): string => code.replaceAll(IMPORT, ""),
    },
  };
}
