import { type Selection, easeCubicInOut, interpolateObject, select } from "d3";
import { fitText, textWidth } from "../ui/measure-text.ts";
import { type NodeGroups, buildNodes, fillNode, markNodes, moveNode } from "./draw-node.ts";
import { shapeEdge } from "./edge-path.ts";
import type { Frame } from "./frame.ts";
import type { Layout, PlacedEdge } from "./layout.ts";
import { BOX_PADDING } from "./metrics.ts";
import { CAPTION_FONT, SUMMARY_FONT } from "./node-text.ts";
import type { SceneNode } from "./scene.ts";

type Layer = Selection<SVGGElement, unknown, null, undefined>;
type EdgeGroups = Selection<SVGGElement, PlacedEdge, SVGGElement, unknown>;

const LONGEST_TRAVELLER = 280;

/** The shapes of one graph, which move from each layout to the next. */
export class Drawing {
  readonly #root: Layer;
  readonly #boxes: Layer;
  readonly #edges: Layer;
  readonly #captions: Layer;
  readonly #nodes: Layer;
  readonly #travellers: Layer;
  /** Where each node is right now, so that an interrupted glide goes on from there. */
  #frames = new Map<string, Frame>();

  constructor(root: SVGGElement, onPick: (node: SceneNode) => void) {
    this.#root = select(root);
    const layer = (name: string): Layer => this.#root.append("g").attr("class", name);
    this.#boxes = layer("boxes");
    this.#edges = layer("edges");
    this.#captions = layer("captions");
    this.#nodes = layer("nodes");
    this.#travellers = layer("travellers");
    this.#nodes.on("click keydown", (event: MouseEvent | KeyboardEvent) => {
      if (event instanceof KeyboardEvent && event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onPick(select<Element, SceneNode>((event.target as Element).closest(".node")!).datum());
    });
  }

  show(layout: Layout, duration: number): void {
    const before = this.#frames;
    this.#drawBoxes(layout);
    const nodes = this.#joinNodes(layout, duration);
    const edges = this.#joinEdges(layout, duration);
    const glides = [...layout.frames].map(([id, frame]) => ({
      id,
      at: interpolateObject(before.get(id) ?? frame, frame),
    }));
    const place = (progress: number): void => {
      const frames = new Map(glides.map(({ id, at }) => [id, { ...at(progress) }]));
      this.#frames = frames;
      nodes.each(({ id }, index, all) => moveNode(all[index], frames.get(id)!, layout.frames.get(id)!));
      edges.each((edge, index, all) => {
        const { path, arrow, label } = shapeEdge(edge, frames.get(edge.from)!, frames.get(edge.to)!, layout);
        const group = select(all[index]);
        group.select(".line").attr("d", path);
        group.select(".arrow").attr("d", arrow);
        group.select("text").attr("x", label.x).attr("y", label.y);
      });
    };
    this.#root.interrupt();
    this.#travellers.selectChildren().remove();
    place(duration > 0 ? 0 : 1);
    if (duration === 0) return;
    this.#root
      .transition()
      .duration(duration)
      .tween("glide", () => place);
    this.#sendTraveller(layout, before, duration);
  }

  select(id: string | undefined): void {
    this.#nodes.selectAll<SVGGElement, SceneNode>(".node").attr("aria-pressed", (node) => node.id === id);
  }

  clear(): void {
    this.#root.interrupt().selectChildren().remove();
  }

  #joinNodes({ scene, frames, lines }: Layout, duration: number): NodeGroups {
    this.#nodes.selectAll(".leaving").remove();
    const joined = this.#nodes.selectAll<SVGGElement, SceneNode>(".node").data(scene.nodes, (node) => node.id);
    const leaving = joined.exit<SceneNode>().attr("class", "leaving").attr("data-operator", null);
    leaving.attr("tabindex", null).attr("aria-hidden", true).lower();
    markNodes(leaving, () => "removed");
    const entering = joined.enter().append("g").call(buildNodes);
    if (duration === 0) leaving.remove();
    else {
      leaving.transition().duration(duration).style("opacity", 0).remove();
      entering
        .style("opacity", 0)
        .transition()
        .delay(duration / 2)
        .duration(duration / 2)
        .style("opacity", 1);
    }
    const nodes = entering.merge(joined);
    nodes.each((node, index, all) => fillNode(all[index], node, frames.get(node.id)!.width, lines));
    markNodes(nodes, (node) => node.mark);
    return nodes;
  }

  #joinEdges({ edges }: Layout, duration: number): EdgeGroups {
    const groups = this.#edges
      .selectAll<SVGGElement, PlacedEdge>("g")
      .data(edges, ({ from, to }) => `${from} ${to}`)
      .join((enter) => {
        const group = enter.append("g").classed("arriving", duration > 0);
        group.append("path").attr("class", "line");
        group.append("path").attr("class", "arrow");
        group.append("text");
        return group;
      })
      .classed("dashed", (edge) => edge.isDashed ?? false);
    groups.select(".line").attr("stroke-width", (edge) => 1.5 + 4 * (edge.weight ?? 0));
    groups.select("text").text((edge) => edge.label ?? "");
    return groups;
  }

  #drawBoxes({ boxes }: Layout): void {
    this.#boxes
      .selectAll("rect")
      .data(boxes.values())
      .join("rect")
      .attr("x", ({ x, width }) => x - width / 2)
      .attr("y", ({ y, height }) => y - height / 2)
      .attr("width", ({ width }) => width)
      .attr("height", ({ height }) => height)
      .attr("rx", 11);
    this.#captions
      .selectAll("text")
      .data(boxes)
      .join("text")
      .attr("x", ([, { x, width }]) => x - width / 2 + BOX_PADDING + 2)
      .attr("y", ([, { y, height }]) => y - height / 2 + 12)
      .attr("font-size", CAPTION_FONT.size)
      .attr("font-weight", CAPTION_FONT.weight)
      .text(([caption, { width }]) => fitText(caption, CAPTION_FONT, width - 2 * BOX_PADDING));
  }

  /** Flies a label along an arc from where one node was to where another will be. */
  #sendTraveller({ scene: { travel }, frames }: Layout, before: ReadonlyMap<string, Frame>, duration: number): void {
    const from = travel && (before.get(travel.from) ?? frames.get(travel.from));
    const to = travel && frames.get(travel.to);
    if (!travel || !from || !to) return;
    const text = fitText(travel.text, SUMMARY_FONT, LONGEST_TRAVELLER);
    const width = textWidth(text, SUMMARY_FONT) + 24;
    const swing = to.x < from.x ? -70 : 70;
    const placeAt = (progress: number): string => {
      const x = from.x + (to.x - from.x) * progress + swing * Math.sin(Math.PI * progress);
      return `translate(${x},${from.y + (to.y - from.y) * progress})`;
    };
    const traveller = this.#travellers.append("g").attr("transform", placeAt(0));
    traveller
      .append("rect")
      .attr("x", -width / 2)
      .attr("y", -13)
      .attr("width", width)
      .attr("height", 26)
      .attr("rx", 13);
    traveller.append("text").attr("font-size", SUMMARY_FONT.size).text(text);
    traveller
      .transition()
      .duration(duration * 1.4)
      .ease(easeCubicInOut)
      .attrTween("transform", () => placeAt)
      .transition()
      .duration(duration / 2)
      .style("opacity", 0)
      .remove();
  }
}
