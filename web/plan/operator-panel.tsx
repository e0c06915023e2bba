import { Fragment, type ReactNode } from "react";
import {
  type Inspection,
  type Operator,
  type Plan,
  type RunReport,
  describeOperator,
  operatorTitle,
  outputOf,
  typeName,
} from "../../engine/index.ts";
import { strings } from "../strings.ts";
import { formatBytes, formatCount } from "../ui/format.ts";
import { IconButton } from "../ui/icon.tsx";
import { FAMILIES } from "./plan-scene.ts";

interface OperatorPanelProps {
  readonly inspection: Inspection;
  readonly plan: Plan;
  readonly operator: Operator;
  readonly onClose: () => void;
}

function Figure({ label, value, format }: { label: string; value?: number; format: (n: number) => string }): ReactNode {
  if (value === undefined) return undefined;
  return (
    <p className="figure">
      <span className="muted">{label}</span> <strong>{format(value)}</strong>
    </p>
  );
}

function Measurements({ run, id, isFinal }: { run: RunReport; id: string; isFinal: boolean }): ReactNode {
  return (
    <>
      <div className="figures">
        <Figure label={strings.operator.rows} value={run.rows[id]} format={formatCount} />
        <Figure label={strings.operator.shuffled} value={run.shuffledBytes[id]} format={formatBytes} />
      </div>
      {!isFinal && id in run.rows && <p className="hint">{strings.operator.measuredLater}</p>}
    </>
  );
}

export function OperatorPanel({ inspection: { run, staged }, plan, operator, onClose }: OperatorPanelProps): ReactNode {
  const code = run?.code[operator.id] ?? [];
  return (
    <aside
      className="plan-aside operator-panel"
      aria-label={strings.operator.label}
      data-family={FAMILIES[operator.kind]}
    >
      <header>
        <h2>
          {operatorTitle(operator)} <span className="muted">{operator.id}</span>
        </h2>
        <IconButton icon="close" label={strings.app.close} onClick={onClose} />
      </header>
      {run && <Measurements run={run} id={operator.id} isFinal={plan === staged.plan} />}
      <dl>
        {describeOperator(plan, operator).attributes.map(([label, value]) => (
          <Fragment key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
      <h3 className="eyebrow">{strings.operator.schema}</h3>
      <ul className="schema">
        {outputOf(plan, operator.id).map(({ name, table, type }, index) => (
          <li key={index}>
            <span>{table ? `${table}.${name}` : name}</span>
            <span className="muted">{typeName(type)}</span>
          </li>
        ))}
      </ul>
      {code.length > 0 && <h3 className="eyebrow">{strings.operator.code}</h3>}
      {code.map((loop, index) => (
        <pre key={index} tabIndex={0}>
          {loop}
        </pre>
      ))}
    </aside>
  );
}
