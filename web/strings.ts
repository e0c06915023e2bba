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
};
