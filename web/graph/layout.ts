import { Graph, layout } from "@dagrejs/dagre";
import { group, max, min } from "d3";
import { placeBoxes } from "./boxes.ts";
import { type Frame, type Point, enclose } from "./frame.ts";
import { BOX_CAPTION, BOX_PADDING, LANE_GAP, LINE_HEIGHT, type Metrics } from "./metrics.ts";
import { naturalWidth } from "./node-text.ts";
import type { Scene, SceneEdge, SceneNode } from "./scene.ts";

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
  // A box is as wide as its widest node, and has others beside it.
  const trunk = new Set(trunkOf(scene).filter((node) => node.box === undefined));
  const wanted = Math.min(max(trunk, (node) => naturalWidth(node, lines)) ?? 0, trunkWidth);
  return (node) => (trunk.has(node) ? Math.max(wanted, width) : width);
}

/** Where dagre puts each node, and the points through which it leads each edge. */
function arrange(scene: Scene, metrics: Metrics): { frames: Map<string, Frame>; routes: Point[][] } {
  const isTree = scene.form === "tree";
  const graph = new Graph({ multigraph: true });
  const spacing = { nodesep: LANE_GAP, edgesep: BOX_PADDING, ranksep: metrics.rankGap };
  graph.setGraph(isTree ? { rankdir: "LR", nodesep: 9, ranksep: 22 } : spacing);
  const widthOf = isTree
    ? (node: SceneNode): number => Math.min(naturalWidth(node, 1), WIDEST_TREE_NODE)
    : flowWidths(scene, metrics);
  for (const node of scene.nodes) {
    graph.setNode(node.id, { width: widthOf(node), height: isTree ? LINE_HEIGHT : metrics.height });
  }
  scene.edges.forEach(({ from, to }, index) => graph.setEdge(to, from, {}, String(index)));
  // With no fork, the order of the inputs has no crossing, and keeping it stops branches from swapping sides.
  const hasFork = new Set(scene.edges.map((edge) => edge.from)).size < scene.edges.length;
  layout(graph, { disableOptimalOrderHeuristic: !hasFork });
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

/** Dagre centres the nodes of a tree's column, and they read better from a common edge. */
function alignLeft(frames: ReadonlyMap<string, Frame>): (frame: Frame) => Frame {
  const columns = group(frames.values(), (frame) => frame.x);
  return (frame) => ({ ...frame, x: frame.x + (frame.width - max(columns.get(frame.x)!, ({ width }) => width)!) / 2 });
}

export function layOut(scene: Scene, metrics: Metrics): Layout {
  const arranged = arrange(scene, metrics);
  const rows = scene.form === "flow" ? packRows(scene, arranged.frames, metrics) : undefined;
  const place = rows ? (frame: Frame): Frame => ({ ...frame, y: rows.get(frame.y)! }) : alignLeft(arranged.frames);
  const frames = new Map([...arranged.frames].map(([id, frame]) => [id, place(frame)]));
  const boxes = placeBoxes(scene, frames);

  const incoming = group(scene.edges, (edge) => edge.to);
  const edges = scene.edges.map((edge, index): PlacedEdge => {
    const siblings = incoming.get(edge.to)!.toSorted((a, b) => frames.get(a.from)!.x - frames.get(b.from)!.x);
    const shift = frames.get(edge.from)!.x - arranged.frames.get(edge.from)!.x;
    const via = arranged.routes[index].flatMap(({ x, y }) => (rows?.has(y) ? [{ x: x + shift, y: rows.get(y)! }] : []));
    return { ...edge, via: via.toReversed(), port: (siblings.indexOf(edge) + 0.5) / siblings.length - 0.5 };
  });
  const bounds = enclose([...frames.values(), ...boxes.values()]);
  return { scene, lines: rows ? metrics.lines : 1, frames, edges, boxes, bounds };
}
