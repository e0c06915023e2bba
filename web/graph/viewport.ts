import { type D3ZoomEvent, type Selection, type ZoomTransform, select, zoom, zoomIdentity, zoomTransform } from "d3";
import type { Size } from "../ui/use-size.ts";
import { type Frame, type Point, contains } from "./frame.ts";
import { fittingScale } from "./metrics.ts";

/** Text that is drawn smaller than this cannot be read. */
const LEGIBLE_SCALE = 0.55;

/** Pan and zoom. It keeps the drawing fitted to the pane until the user moves it. */
export class Viewport {
  readonly #svg: Selection<SVGSVGElement, unknown, null, undefined>;
  readonly #zoom = zoom<SVGSVGElement, unknown>().scaleExtent([0.02, 4]).clickDistance(4);
  #fitted: ZoomTransform = zoomIdentity;
  #pane: Size = { width: 0, height: 0 };
  #isMovedByUser = false;

  constructor(svg: SVGSVGElement, content: SVGGElement, onMove: (visible: Frame) => void) {
    this.#zoom.on("zoom", (event: D3ZoomEvent<SVGSVGElement, unknown>) => {
      content.setAttribute("transform", event.transform.toString());
      svg.classList.toggle("far", event.transform.k < LEGIBLE_SCALE / 2);
      onMove(this.#visible(event.transform));
      if (event.sourceEvent) this.#isMovedByUser = true;
    });
    this.#svg = select(svg).call(this.#zoom).on("dblclick.zoom", null);
  }

  follow(bounds: Frame, pane: Size, duration: number): void {
    this.#pane = pane;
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

  /** Brings a point to the middle, at a size that can be read. */
  centre({ x, y }: Point): void {
    this.#isMovedByUser = true;
    const { k } = zoomTransform(this.#svg.node()!);
    const middle = zoomIdentity.translate(this.#pane.width / 2, this.#pane.height / 2);
    this.#zoom.transform(this.#svg, middle.scale(k < LEGIBLE_SCALE ? 1 : k).translate(-x, -y));
  }

  /** Moves only if the frame cannot be read where it is. */
  reveal(frame: Frame): void {
    const transform = zoomTransform(this.#svg.node()!);
    if (!contains(this.#visible(transform), frame) || transform.k < LEGIBLE_SCALE) this.centre(frame);
  }

  #visible(transform: ZoomTransform): Frame {
    const { width, height } = this.#pane;
    const [x, y] = transform.invert([width / 2, height / 2]);
    return { x, y, width: width / transform.k, height: height / transform.k };
  }
}
