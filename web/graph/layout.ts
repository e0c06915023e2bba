import { Graph, layout } from "@dagrejs/dagre";
import { group, max, min } from "d3";
import { BOX_CAPTION, BOX_PADDING, LANE_GAP, LINE_HEIGHT, type Metrics } from "./metrics.ts";
import { naturalWidth } from "./node-text.ts";
import type { Scene, SceneEdge, SceneNode } from "./scene.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A rectangle, by its centre. */
export interface Frame extends Point {
  readonly width: number;
  readonly height: number;
}

export interface PlacedEdge extends SceneEdge {
  /** Where it passes other nodes on its way. */
  readonly via: readonly Point[];
  /** Where it meets `to`, from -0.5 to 0.5 of the way across. */
  readonly port: number;
}

export interface Layout {
  readonly scene: Scene;
  readonly lines: number;
  readonly frames: ReadonlyMap<string, Frame>;
  readonly edges: readonly PlacedEdge[];
  readonly boxes: ReadonlyMap<string, Frame>;
  readonly bounds: Frame;
}

const WIDEST_TREE_NODE = 260;
/** Between two boxes, there must be room for an edge's label. */
const BOX_GAP = 24;

function enclose(frames: readonly Frame[], padding = 0, caption = 0): Frame {
  const left = min(frames, (frame) => frame.x - frame.width / 2)! - padding;
  const right = max(frames, (frame) => frame.x + frame.width / 2)! + padding;
  const top = min(frames, (frame) => frame.y - frame.height / 2)! - padding - caption;
  const bottom = max(frames, (frame) => frame.y + frame.height / 2)! + padding;
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

/** The nodes from a flow's only end down to its first fork: nothing stands beside them. */
function trunkOf({ nodes, edges }: Scene): SceneNode[] {
  const incoming = group(edges, (edge) => edge.to);
  const feeding = new Set(edges.map((edge) => edge.from));
  const trunk: SceneNode[] = [];
  let next = nodes.filter(({ id }) => !feeding.has(id));
  while (next.length === 1) {
    trunk.push(next[0]);
    const inputs = incoming.get(next[0].id) ?? [];
    next = nodes.filter(({ id }) => inputs.some((edge) => edge.from === id));
  }
  return trunk;
}

function flowWidths(scene: Scene, { lines, width, trunkWidth }: Metrics): (node: SceneNode) => number {
  const trunk = new Set(trunkOf(scene));
  const wanted = Math.min(max(trunk, (node) => naturalWidth(node, lines)) ?? 0, trunkWidth);
  return (node) => (trunk.has(node) ? Math.max(wanted, width) : width);
}

/** Where dagre puts each node, and the points through which it leads each edge. */
function arrange(scene: Scene, metrics: Metrics): { frames: Map<string, Frame>; routes: Point[][] } {
  const isTree = scene.form === "tree";
  const hasBoxes = scene.nodes.some((node) => node.box !== undefined);
  const graph = new Graph({ compound: hasBoxes, multigraph: true });
  const spacing = { nodesep: LANE_GAP, edgesep: BOX_PADDING, ranksep: metrics.rankGap };
  graph.setGraph(isTree ? { rankdir: "LR", nodesep: 6, ranksep: 26 } : spacing);
  const widthOf = isTree
    ? (node: SceneNode): number => Math.min(naturalWidth(node, 1), WIDEST_TREE_NODE)
    : flowWidths(scene, metrics);
  for (const node of scene.nodes) {
    graph.setNode(node.id, { width: widthOf(node), height: isTree ? LINE_HEIGHT : metrics.height });
    if (node.box !== undefined) graph.setNode(`box ${node.box}`, {}).setParent(node.id, `box ${node.box}`);
  }
  scene.edges.forEach(({ from, to }, index) => graph.setEdge(to, from, {}, String(index)));
  // With no fork, the order of the inputs has no crossing, and keeping it stops branches from swapping sides.
  const hasFork = new Set(scene.edges.map((edge) => edge.from)).size < scene.edges.length;
  layout(graph, { disableOptimalOrderHeuristic: !hasFork && !hasBoxes });
  return {
    frames: new Map(scene.nodes.map(({ id }) => [id, graph.node(id) as Frame])),
    routes: scene.edges.map(({ from, to }, index) => graph.edge(to, from, String(index)).points as Point[]),
  };
}

/** Dagre leaves wide gaps around boxes. This gives each row the least height at which captions and labels fit. */
function packRows(scene: Scene, frames: ReadonlyMap<string, Frame>, metrics: Metrics): Map<number, number> {
  const rowOf = (node: SceneNode): number => frames.get(node.id)!.y;
  const boxes = [...group(scene.nodes, (node) => node.box)].filter(([box]) => box !== undefined);
  const opens = new Set(boxes.map(([, members]) => min(members, rowOf)));
  const closes = new Set(boxes.map(([, members]) => max(members, rowOf)));
  const rows = [...new Set(scene.nodes.map(rowOf))].toSorted((a, b) => a - b);
  const packed = new Map<number, number>();
  let y = 0;
  rows.forEach((row, index) => {
    const walls = (opens.has(row) ? BOX_PADDING + BOX_CAPTION : 0) + (closes.has(rows[index - 1]) ? BOX_PADDING : 0);
    y += metrics.height + (walls > 0 ? walls + BOX_GAP : metrics.rankGap);
    packed.set(row, y);
  });
  return packed;
}

export function layOut(scene: Scene, metrics: Metrics): Layout {
  const arranged = arrange(scene, metrics);
  const rows = scene.form === "flow" ? packRows(scene, arranged.frames, metrics) : undefined;
  const pack = <T extends Point>(point: T): T => ({ ...point, y: rows?.get(point.y) ?? point.y });
  const frames = new Map([...arranged.frames].map(([id, frame]) => [id, pack(frame)]));

  const incoming = group(scene.edges, (edge) => edge.to);
  const edges = scene.edges.map((edge, index): PlacedEdge => {
    const siblings = incoming.get(edge.to)!.toSorted((a, b) => frames.get(a.from)!.x - frames.get(b.from)!.x);
    const via = arranged.routes[index].filter((point) => rows?.has(point.y)).map(pack);
    return { ...edge, via: via.toReversed(), port: (siblings.indexOf(edge) + 0.5) / siblings.length - 0.5 };
  });

  const boxes = new Map<string, Frame>();
  for (const [box, members] of group(scene.nodes, (node) => node.box)) {
    const inside = members.map(({ id }) => frames.get(id)!);
    if (box !== undefined) boxes.set(box, enclose(inside, BOX_PADDING, BOX_CAPTION));
  }
  const bounds = enclose([...frames.values(), ...boxes.values()]);
  return { scene, lines: rows ? metrics.lines : 1, frames, edges, boxes, bounds };
}
