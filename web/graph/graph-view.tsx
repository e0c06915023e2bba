import { type ReactNode, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import { strings } from "../strings.ts";
import { IconButton } from "../ui/icon.tsx";
import { useSize } from "../ui/use-size.ts";
import { Drawing } from "./drawing.ts";
import { layOut } from "./layout.ts";
import { chooseMetrics } from "./metrics.ts";
import type { Scene, SceneNode } from "./scene.ts";
import { Viewport } from "./viewport.ts";
import "./graph.css";

const GLIDE_MS = 650;
const ZOOM_FACTOR = 1.3;
/** Laying out more would freeze the page. */
const MOST_NODES = 600;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

function glideTime(): number {
  return reducedMotion.matches ? 0 : GLIDE_MS;
}

interface GraphViewProps {
  readonly label: string;
  readonly scene: Scene;
  /** Other scenes of the same sequence, so that nodes keep one size throughout. */
  readonly sizedFor?: readonly Scene[];
  readonly selected: string | undefined;
  readonly onPick: (node: SceneNode) => void;
}

function Canvas({ label, scene, sizedFor, selected, onPick }: GraphViewProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const svg = useRef<SVGSVGElement>(null);
  const content = useRef<SVGGElement>(null);
  const parts = useRef<{ drawing: Drawing; viewport: Viewport; shown?: Scene }>(null);
  const size = useSize(container);
  const pick = useEffectEvent(onPick);
  const layout = useMemo(
    () => (size.height > 0 ? layOut(scene, chooseMetrics(sizedFor ?? [scene], size)) : undefined),
    [scene, sizedFor, size],
  );

  useLayoutEffect(() => {
    const drawing = new Drawing(content.current!, (node) => pick(node));
    parts.current = { drawing, viewport: new Viewport(svg.current!, content.current!) };
    return (): void => drawing.clear();
  }, []);
  useLayoutEffect(() => {
    if (!layout) return;
    const { drawing, viewport, shown } = parts.current!;
    const duration = shown && shown !== layout.scene ? glideTime() : 0;
    parts.current!.shown = layout.scene;
    drawing.show(layout, duration);
    viewport.follow(layout.bounds, size, duration);
  }, [layout, size]);
  useLayoutEffect(() => parts.current!.drawing.select(selected), [layout, selected]);

  return (
    <div ref={container} className="graph">
      <svg ref={svg} role="group" aria-label={label}>
        <g ref={content} />
      </svg>
      <div className="zoom-buttons">
        <IconButton
          icon="plus"
          label={strings.graph.zoomIn}
          onClick={() => parts.current?.viewport.zoomBy(ZOOM_FACTOR)}
        />
        <IconButton
          icon="minus"
          label={strings.graph.zoomOut}
          onClick={() => parts.current?.viewport.zoomBy(1 / ZOOM_FACTOR)}
        />
        <IconButton icon="fit" label={strings.graph.fit} onClick={() => parts.current?.viewport.fit(glideTime() / 2)} />
      </div>
    </div>
  );
}

export function GraphView(props: GraphViewProps): ReactNode {
  const count = props.scene.nodes.length;
  if (count > MOST_NODES) return <p className="placeholder">{strings.graph.tooLarge(count, MOST_NODES)}</p>;
  return <Canvas {...props} />;
}
