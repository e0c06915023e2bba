import { formatCount } from "../ui/format.ts";

export const strings = {
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  fit: "Fit to the pane",
  search: "Find in the graph",
  closeSearch: "Stop finding",
  matches: (position: number, count: number): string => (count === 0 ? "No match" : `${position} of ${count}`),
  foldAll: "Collapse every stage",
  unfoldAll: "Expand every stage",
  fold: (box: string): string => `Collapse ${box}`,
  folded: (count: number): string => (count === 1 ? "1 operator" : `${count} operators`),
  save: "Save as a picture",
  saveSvg: "Save as SVG",
  savePng: "Save as PNG",
  minimap: "Map of the whole graph",
  marks: {
    added: "added",
    changed: "changed",
    removed: "removed",
    noted: "held back",
    flagged: "has a finding",
    misjudged: "estimate far off",
  },
  tooLarge: (nodes: number, limit: number): string =>
    `This graph has ${formatCount(nodes)} nodes, and at most ${formatCount(limit)} are drawn. EXPLAIN prints any plan.`,
};
