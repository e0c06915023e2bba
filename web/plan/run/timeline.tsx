import { groups, max, scaleLinear } from "d3";
import type { ReactNode } from "react";
import type { StagedPlan, TaskReport } from "../../../engine/index.ts";
import type { Family } from "../../graph/scene.ts";
import { strings } from "../../strings.ts";
import { formatDuration } from "../../ui/format.ts";
import { FAMILIES } from "../plan-scene.ts";
import "./timeline.css";

/** A vertex takes the colour of its first operator. */
function vertexColours({ plan, stages }: StagedPlan): Map<string, Family | undefined> {
  const families = new Map(plan.operators.map(({ id, kind }) => [id, FAMILIES[kind]]));
  return new Map(stages.flatMap(({ vertices }) => vertices).map(({ name, root }) => [name, families.get(root)]));
}

export function Timeline({ tasks, staged }: { tasks: readonly TaskReport[]; staged: StagedPlan }): ReactNode {
  const percent = scaleLinear([0, max(tasks, (task) => task.finishedAt) || 1], [0, 100]);
  const vertices = groups(tasks, (task) => task.vertex);
  const colours = vertexColours(staged);
  const workers = groups(tasks, (task) => task.worker).toSorted(([a], [b]) => a - b);
  return (
    <figure className="timeline">
      <figcaption>
        <strong>{strings.run.timeline}</strong>
        {vertices.map(([vertex, { length }]) => (
          <span key={vertex} className="key" data-family={colours.get(vertex)}>
            {vertex} <span className="muted">×{length}</span>
          </span>
        ))}
      </figcaption>
      {workers.map(([worker, own]) => (
        <div key={worker} className="lane">
          <span className="muted">{strings.run.worker(worker)}</span>
          <ul>
            {own.map(({ vertex, index, startedAt, finishedAt, rowsIn, rowsOut }) => (
              <li
                key={`${vertex} ${index}`}
                data-family={colours.get(vertex)}
                style={{ left: `${percent(startedAt)}%`, width: `${percent(finishedAt - startedAt)}%` }}
                title={strings.run.task(vertex, index, formatDuration(finishedAt - startedAt), rowsIn, rowsOut)}
              >
                <span>{vertex}</span>
              </li>
            ))}
          </ul>
        </div>
      ))}
      <div className="lane axis" aria-hidden>
        <span />
        <ul>
          {percent.ticks(5).map((time) => (
            <li key={time} style={{ left: `${percent(time)}%` }}>
              {formatDuration(time)}
            </li>
          ))}
        </ul>
      </div>
    </figure>
  );
}
