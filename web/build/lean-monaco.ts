import type { Plugin } from "vite";

const UNUSED = `anchorSelect codelens colorPicker diffEditor diffEditorBreadcrumbs documentSymbols floatingMenu folding
  fontZoom gpu inlayHints inlineCompletions inPlaceReplace inspectTokens insertFinalNewLine linkedEditing links middleScroll
  placeholderText referenceSearch rename sectionHeaders semanticTokens stickyScroll smartSelect unicodeHighlighter
  wordHighlighter wordPartOperations standaloneGotoSymbolQuickAccess standaloneHelpQuickAccess
  standaloneCommandsQuickAccess dropOrPasteInto gotoSymbol caretOperations iPadShowKeyboard toggleHighContrast tokenization`.split(
  /\s+/,
);

const IMPORT = new RegExp(`^import '.*/(${UNUSED.join("|")})[/.].*$`, "gm");

/**
 * Leaves out the editor features that the page does not use. Importing only the others is not enough, because
 * Monaco's TypeScript support imports them all again, after the editor has started without their services.
 */
export function leanMonaco(): Plugin {
  return {
    name: "lean-monaco",
    // Monaco's entry point offers diff editors, which a bundler therefore cannot drop.
    load: {
      filter: { id: /monaco-editor\/.*\/(diffEditorWidget|multiDiffEditorWidget)\.js$/ },
      handler: (): string => "export class DiffEditorWidget {} export class MultiDiffEditorWidget {}",
    },
    enforce: "pre",
    apply: "build",
    transform: {
      filter: { id: /monaco-editor\/esm\/vs\/(features\/register\.all|internal\/common\/workers)\.js$/ },
      handler: (code: string): string => code.replaceAll(IMPORT, ""),
    },
  };
}
