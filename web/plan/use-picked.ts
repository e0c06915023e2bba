import { useEffect, useState } from "react";
import type { SceneNode } from "../graph/scene.ts";
import { highlight } from "../workspace/store.ts";

/** The id of the node that the user picked, whose SQL is marked in the editor. Picking it again lets it go. */
export function usePicked(text: string): [string | undefined, (node?: SceneNode) => void] {
  const [picked, setPicked] = useState<SceneNode>();
  useEffect(() => {
    highlight(text, picked?.span);
    return (): void => highlight(text, undefined);
  }, [text, picked]);
  return [picked?.id, (node): void => setPicked(node?.id === picked?.id ? undefined : node)];
}
