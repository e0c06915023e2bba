import { group } from "d3";
import type { Mark, Scene, SceneNode } from "../../graph/scene.ts";

type Signature = (node: SceneNode) => string;

/**
 * Marks what each scene has and the other lacks. Ids mean nothing between plans, so operators are paired by their
 * words, and those left over by their kind. With `byKind`, a pair is never marked as changed.
 */
export function markDifferences(first: Scene, second: Scene, byKind: boolean): [Scene, Scene] {
  const marks = new Map<SceneNode, Mark | undefined>();
  const pair = (signature: Signature, mark: Mark | undefined): void => {
    const waiting = group(
      second.nodes.filter((node) => !marks.has(node)),
      signature,
    );
    for (const node of first.nodes) {
      const partner = marks.has(node) ? undefined : waiting.get(signature(node))?.shift();
      if (partner) marks.set(node, mark).set(partner, mark);
    }
  };
  pair(({ title, summary }) => `${title} ${summary}`, undefined);
  pair(({ title }) => title, byKind ? undefined : "changed");
  const marked = (scene: Scene, alone: Mark): Scene => ({
    ...scene,
    nodes: scene.nodes.map((node) => ({ ...node, mark: marks.has(node) ? marks.get(node) : alone })),
  });
  return [marked(first, "removed"), marked(second, "added")];
}
