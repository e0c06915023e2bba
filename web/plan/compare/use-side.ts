import { useMemo, useState } from "react";
import type { Inspection, SettingValues } from "../../../engine/index.ts";
import type { Scene } from "../../graph/scene.ts";
import { type Answer, type Request, TYPING_PAUSE_MS, useAnswer, useSwitches } from "../client.ts";
import { type DetailsOf, detailsIn } from "../details.ts";
import { explainedDetails, explainedScene } from "../real/explained.ts";
import { usePasted } from "../real/pasted.ts";
import { presetSettings } from "../settings/presets.ts";
import { stagesScene } from "../stages/stages-scene.ts";
import { strings } from "../strings.ts";
import { type ViewProps, sqlOf } from "../view-props.ts";

type Variant = keyof typeof strings.compare.variants;
export type Source = "current" | Variant | "sql" | "explain";

interface Diagram {
  readonly scene: Scene;
  readonly detailsOf: DetailsOf;
  readonly stages: number;
}

export interface Side extends Answer<Diagram> {
  readonly source: Source;
  readonly setSource: (source: Source) => void;
  /** For a source that the user types or pastes. */
  readonly text?: string;
  readonly setText: (text: string) => void;
}

function diagramOf(inspection: Inspection): Diagram {
  const { staged } = inspection;
  return { scene: stagesScene(staged), detailsOf: detailsIn(inspection, staged.plan), stages: staged.stages.length };
}

function settingsOf(variant: Variant | "current"): SettingValues {
  if (variant === "current") return {};
  if (variant === "unoptimized") return { "glasshive.optimize.last.step": "0" };
  if (variant === "tez" || variant === "mr" || variant === "spark") return { "hive.execution.engine": variant };
  return presetSettings(variant, useSwitches.getState().defaults);
}

function requestFor(source: Source, text: string, shown: ViewProps | undefined): Request<Diagram> | undefined {
  if (source !== "sql" && source !== "explain") {
    const settings = { ...shown?.inspection.settings, ...settingsOf(source) };
    return (
      shown &&
      (async (service, ticket) =>
        diagramOf(source === "current" ? shown.inspection : await service.inspect(ticket, sqlOf(shown), { settings })))
    );
  }
  if (text.trim() === "") return undefined;
  return async (service, ticket) => {
    if (source === "explain") {
      const plan = await service.readExplain(text);
      if (plan.operators.length === 0) throw new Error(strings.real.noOperators);
      return { scene: explainedScene(plan), detailsOf: explainedDetails(plan), stages: plan.stages.length };
    }
    const planned = await service.planNear(ticket, text, Infinity);
    if (!planned?.inspection) throw new Error(planned?.error?.message ?? strings.compare.noQuery);
    return diagramOf(planned.inspection);
  };
}

/** One of the two plans, and where it comes from. */
export function useSide(shown: ViewProps | undefined, initial: Source): Side {
  const [source, setSource] = useState(initial);
  const [texts, setTexts] = useState({ sql: shown ? sqlOf(shown).trim() : "", explain: usePasted.getState().text });
  const text = source === "sql" || source === "explain" ? texts[source] : undefined;
  const request = useMemo(() => requestFor(source, text ?? "", shown), [source, text, shown]);
  const answer = useAnswer(request, text === undefined ? 0 : TYPING_PAUSE_MS);
  return { ...answer, source, setSource, text, setText: (typed) => setTexts({ ...texts, [source]: typed }) };
}
