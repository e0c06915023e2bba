import { type D3ZoomEvent, type Selection, type ZoomTransform, select, zoom, zoomIdentity } from "d3";
import type { Size } from "../ui/use-size.ts";
import type { Frame } from "./frame.ts";
import { fittingScale } from "./metrics.ts";

/** Pan and zoom. It keeps the drawing fitted to the pane until the user moves it. */
export class Viewport {
  readonly #svg: Selection<SVGSVGElement, unknown, null, undefined>;
  readonly #zoom = zoom<SVGSVGElement, unknown>().scaleExtent([0.02, 4]).clickDistance(4);
  #fitted: ZoomTransform = zoomIdentity;
  #isMovedByUser = false;

  constructor(svg: SVGSVGElement, content: SVGGElement) {
    this.#zoom.on("zoom", (event: D3ZoomEvent<SVGSVGElement, unknown>) => {
      content.setAttribute("transform", event.transform.toString());
      if (event.sourceEvent) this.#isMovedByUser = true;
    });
    this.#svg = select(svg).call(this.#zoom).on("dblclick.zoom", null);
  }

  follow(bounds: Frame, pane: Size, duration: number): void {
    this.#zoom.extent([
      [0, 0],
      [pane.width, pane.height],
    ]);
    this.#fitted = zoomIdentity
      .translate(pane.width / 2, pane.height / 2)
      .scale(fittingScale(bounds, pane))
      .translate(-bounds.x, -bounds.y);
    if (!this.#isMovedByUser) this.fit(duration);
  }

  fit(duration: number): void {
    this.#isMovedByUser = false;
    this.#zoom.transform(duration > 0 ? this.#svg.transition().duration(duration) : this.#svg, this.#fitted);
  }

  zoomBy(factor: number): void {
    this.#isMovedByUser = true;
    this.#zoom.scaleBy(this.#svg, factor);
  }
}
