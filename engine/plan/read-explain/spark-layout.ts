// Spark SQL's physical plan, as EXPLAIN prints it plainly, EXTENDED or FORMATTED. The tree's root comes first.
import { type Draft, type DraftOperator, type DraftStage, link } from "./draft.ts";
import type { ExplainAttribute } from "./model.ts";
import { checkDepth, labelled } from "./outline.ts";
import { describeSparkOperator, isExchange } from "./spark-operators.ts";

interface Node {
  readonly name: string;
  readonly text: string;
  /** In the formatted layout, where the arguments are listed after the tree. */
  readonly number?: string;
  readonly indent: number;
  readonly children: Node[];
}

const TREE_LINE = /^([ :]*(?:[+:]- )?)(?:\*(?:\(\d+\))? ?|!)?([A-Z]\w*(?= |\(|$)|== \w+ Plan ==)(.*)/;
const HOSTED = /^Subquery:\d+ Hosting operator id = (\d+)/;

/** Reads the tree that begins at `start`, and ends at a blank line. */
function treeAt(lines: readonly string[], start: number): Node[] {
  const open: Node[] = [{ name: "", text: "", indent: -1, children: [] }];
  for (let at = start; at < lines.length && lines[at].trim() !== ""; at++) {
    const [, lead, name, rest] = TREE_LINE.exec(lines[at]) ?? [];
    // A literal with a line break in it runs on into the next line.
    if (name === undefined || (at > start && !lead.endsWith("- ") && !/^\s/.test(lead))) continue;
    const [, text = rest, number] = /^(.*) \((\d+)\)(?:, Statistics.*)?$/.exec(rest) ?? [];
    // Under a heading such as `== Final Plan ==`, the first operator has no branch of its own.
    const isHeading = name.startsWith("==");
    const node: Node = { name, text: text.trim(), number, indent: lead.length - (isHeading ? 1 : 0), children: [] };
    while (open.at(-1)!.indent >= node.indent) open.pop();
    open.at(-1)!.children.push(node);
    checkDepth(open.push(node));
  }
  return open[0].children;
}

function detailsIn(lines: readonly string[]): Map<string, ExplainAttribute[]> {
  const details = new Map<string, ExplainAttribute[]>();
  let current: ExplainAttribute[] | undefined;
  for (const line of lines) {
    const number = /^\((\d+)\) /.exec(line)?.[1];
    if (number !== undefined) details.set(number, (current = []));
    else if (line.trim() === "") current = undefined;
    else current?.push(labelled(line.replace(/^([\w ]+?) ?(?:\[\d+\])?:/, "$1:")));
  }
  return details;
}

/** What stands for a node in the drawing: itself, or what it only wraps. */
function unwrapped(node: Node): Node[] {
  if (node.name === "== Initial Plan ==") return [];
  return /^(?:==|AdaptiveSparkPlan|\w+QueryStage)/.test(node.name) ? node.children.flatMap(unwrapped) : [node];
}

/** Spark starts a stage at each exchange, but prints no numbers for them. These count from the first that can run. */
export function readSparkLayout(draft: Draft, lines: readonly string[]): void {
  const details = detailsIn(lines);
  const subqueries = lines.flatMap((line, at) => {
    const host = HOSTED.exec(line)?.[1];
    return host === undefined ? [] : [{ host, start: at + 1 }];
  });
  const inputsOf = (node: Node): Node[] => {
    const hosted = subqueries.filter((each) => each.host === node.number && each.start > 0);
    // Each is read once, whatever the text claims.
    const trees = hosted.flatMap((each) => {
      const tree = treeAt(lines, each.start);
      each.start = 0;
      return tree.map((root): Node => ({ name: "Subquery", text: "", indent: 0, children: [root] }));
    });
    return [...node.children, ...trees].flatMap(unwrapped);
  };

  function readStage(root: Node, depth: number): DraftOperator {
    const members: { node: Node; inputs: (Node | DraftOperator)[] }[] = [];
    const visit = (node: Node, level: number): Node => {
      checkDepth(level);
      const inputs = inputsOf(node).map((input) => (isExchange(input.name) ? readStage : visit)(input, level + 1));
      members.push({ node, inputs });
      return node;
    };
    visit(root, depth);
    const stage: DraftStage = draft.stage(`Stage-${draft.stages.size + 1}`);
    stage.title = "Spark SQL";
    const made = new Map<Node, DraftOperator>();
    for (const { node, inputs } of members) {
      const operator = draft.addOperator(node.name, undefined, stage);
      Object.assign(operator, describeSparkOperator(node.name, node.text, details.get(node.number ?? "") ?? []));
      made.set(node, operator);
      for (const input of inputs) {
        link("stage" in input ? input : made.get(input)!, operator);
        if ("stage" in input) stage.dependsOn.add(input.stage.name);
      }
    }
    return made.get(root)!;
  }

  const start = lines.findIndex((line) => line.includes("== Physical Plan ==")) + 1;
  for (const root of treeAt(lines, start).flatMap(unwrapped)) readStage(root, 0);
}
