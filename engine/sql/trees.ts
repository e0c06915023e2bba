// What can be done with a syntax tree without knowing its nodes.
import { QueryError, type Span } from "../base/errors.ts";
import type { Expression } from "./ast.ts";

/** Text that two expressions share when they are written the same. */
export function syntaxKey(node: Expression): string {
  return JSON.stringify(node, (key, value: unknown) => (key === "span" || key.endsWith("Span") ? undefined : value));
}

export function nodesIn(tree: object): object[] {
  const nodes = [tree];
  const add = (child: unknown): void => {
    if (typeof child === "object" && child !== null) nodes.push(child);
  };
  for (const node of nodes as Record<string, unknown>[]) {
    // Going through an array's keys would make a string of each position.
    if (Array.isArray(node)) node.forEach(add);
    else for (const key in node) if (key !== "span") add(node[key]);
  }
  return nodes;
}

/** Parses text that is not in the script, such as a view's, so that all of it points at the reference to it. */
export function parseAt<Tree extends object>(parse: (text: string) => Tree, text: string, span: Span): Tree {
  try {
    const tree = parse(text);
    for (const node of nodesIn(tree)) {
      if ("span" in node) node.span = span;
      if ("nameSpan" in node) node.nameSpan = span;
    }
    return tree;
  } catch (error) {
    if (error instanceof QueryError) error.span = span;
    throw error;
  }
}
