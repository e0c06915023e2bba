import { type ReactNode, useMemo } from "react";
import { MARK_SIGNS, type Scene } from "../../graph/scene.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { OperatorGraph } from "../operator-graph.tsx";
import { usePasted } from "../real/pasted.ts";
import { strings } from "../strings.ts";
import type { ToolProps } from "../view-props.ts";
import { markDifferences } from "./differences.ts";
import { type Side, type Source, useSide } from "./use-side.ts";
import "../tools.css";

const words = strings.compare;

interface SideProps {
  readonly label: string;
  readonly side: Side;
  readonly marked: Scene | undefined;
  readonly hasQuery: boolean;
}

function SideView({ label, side, marked, hasQuery }: SideProps): ReactNode {
  const { value, error, source, text } = side;
  const sources = {
    ...(hasQuery && { current: words.current, ...words.variants }),
    sql: words.sql,
    explain: words.explain,
  };
  const textLabel = source === "sql" ? words.sqlLabel : strings.real.label;
  return (
    <section className="compare-side" aria-label={label}>
      <header>
        <select aria-label={label} value={source} onChange={(event) => side.setSource(event.target.value as Source)}>
          {Object.entries(sources).map(([name, title]) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
        {value && (
          <span className="muted">{words.size({ operators: value.scene.nodes.length, stages: value.stages })}</span>
        )}
      </header>
      {text !== undefined && (
        <textarea
          rows={4}
          aria-label={textLabel}
          placeholder={textLabel}
          spellCheck={false}
          value={text}
          onChange={(event) => side.setText(event.target.value)}
        />
      )}
      <div className="plan-view">
        {value ? (
          <OperatorGraph scene={marked ?? value.scene} detailsOf={value.detailsOf} />
        ) : (
          <p className="placeholder">{error}</p>
        )}
      </div>
    </section>
  );
}

function Tally({ scenes: [first, second] }: { scenes: readonly Scene[] }): ReactNode {
  const counts = (["removed", "changed", "added"] as const)
    .map((mark) => ({
      mark,
      count: (mark === "added" ? second : first).nodes.filter((node) => node.mark === mark).length,
    }))
    .filter(({ count }) => count > 0);
  if (counts.length === 0) return <p>{words.same}</p>;
  return (
    <ul className="mark-key">
      {counts.map(({ mark, count }) => (
        <li key={mark} data-mark={mark}>
          <span aria-hidden>{MARK_SIGNS[mark]}</span>
          {words.marks[mark]({ count })}
        </li>
      ))}
    </ul>
  );
}

export default function CompareTool({ shown, onClose }: ToolProps): ReactNode {
  const hasPasted = usePasted((state) => state.text !== "");
  const otherEngine = shown?.inspection.staged.engine === "mr" ? "tez" : "mr";
  const sides = [
    useSide(shown, shown ? "current" : "sql"),
    useSide(shown, hasPasted || !shown ? "explain" : otherEngine),
  ];
  const [first, second] = sides.map(({ value }) => value?.scene);
  const byKind = (sides[0].source === "explain") !== (sides[1].source === "explain");
  const marked = useMemo(() => first && second && markDifferences(first, second, byKind), [first, second, byKind]);
  return (
    <Dialog title={words.title} className="plan-tool" onClose={onClose}>
      <div className="compare-sides">
        {sides.map((side, index) => (
          <SideView
            key={index}
            label={index === 0 ? words.sides.first : words.sides.second}
            side={side}
            marked={marked?.[index]}
            hasQuery={shown !== undefined}
          />
        ))}
      </div>
      <div className="compare-tally" role="status">
        {marked && <Tally scenes={marked} />}
        {marked && byKind && <p className="hint">{words.byKind}</p>}
      </div>
    </Dialog>
  );
}
