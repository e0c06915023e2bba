import { max } from "d3";
import type { Inspection, RunReport } from "../../../engine/index.ts";
import type { Scene, SceneEdge } from "../../graph/scene.ts";
import { strings as common } from "../../strings.ts";
import { formatBytes, formatCompact } from "../../ui/format.ts";
import { isMisjudged } from "../details.ts";
import { planScene } from "../plan-scene.ts";
import { strings } from "../strings.ts";

export function runScene(
  { staged: { plan, estimates } }: Inspection,
  { rows, shuffledBytes, details }: RunReport,
): Scene {
  const most = max(Object.values(rows)) || 1;
  const flagged = new Set(details?.findings.flatMap(({ operators }) => operators));
  const isOff = (id: string): boolean => isMisjudged(estimates?.[id]?.rows, rows[id]);
  const edge = (from: string): Partial<SceneEdge> => {
    if (!(from in rows)) return {};
    const estimate = estimates?.[from]?.rows;
    const parts = [
      common.units.rows({ count: rows[from] }),
      from in shuffledBytes
        ? formatBytes(shuffledBytes[from])
        : estimate !== undefined && strings.stages.estimated({ count: formatCompact(estimate) }),
    ];
    return { label: parts.filter(Boolean).join(" · "), weight: Math.sqrt(rows[from] / most) };
  };
  return planScene(plan, {
    edge,
    // A wrong estimate is handed on from operator to operator, and is marked where it begins.
    node: ({ id, inputs }) => ({
      mark: flagged.has(id) ? "flagged" : isOff(id) && !inputs.some(isOff) ? "misjudged" : undefined,
    }),
  });
}
