import { parseLesson } from "./parse.ts";

const sources = import.meta.glob<string>("./en/*.md", { query: "?raw", import: "default", eager: true });

export const TEMPLATE = sources["./en/template.md"];

/** In the order of the files' numbers. A lesson's name in the address leaves the number out, so that links last. */
export const COURSE = Object.keys(sources)
  .toSorted()
  .flatMap((path) => {
    const name = /\/\d+-(.+)\.md$/.exec(path)?.[1];
    return name ? { name, source: sources[path], title: parseLesson(sources[path]).title } : [];
  });
