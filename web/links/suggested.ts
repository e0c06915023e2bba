import type { Described } from "../saved/describe.ts";

function mentions(text: string, name: string, before = ""): boolean {
  return new RegExp(`${before}(?<!\\w)${name.replaceAll(/[^\w\s]/g, "\\$&")}(?!\\w)`, "i").test(text);
}

/** What a script seems to need, and does not make itself. Nothing else leaves the browser unless it is ticked. */
export function suggestedKeys(things: readonly Described[], script: string, sourceFiles: readonly string[]): string[] {
  const isNeeded = ({ kind, name }: Described): boolean => {
    // Any key can be set, and those that are not the engine's may hold a password.
    if (kind === "setting")
      return /^(hive|mapreduce|glasshive)\.(?!.*(password|secret|token))/.test(name) || mentions(script, name);
    if (kind === "file") return sourceFiles.includes(name) || mentions(script, name.replace(/^.*\/|\.[jt]s$/g, ""));
    const last = name.slice(name.lastIndexOf(".") + 1);
    const creation = String.raw`create\s+(\w+\s+)?(table|view|function|macro|database)\s+(if\s+not\s+exists\s+)?(\w+\.)?\W?`;
    return mentions(script, last) && !mentions(script, last, creation);
  };
  return things.filter(isNeeded).map(({ key }) => key);
}
