import type { Inspection } from "../../engine/index.ts";

export interface ViewProps {
  readonly inspection: Inspection;
  /** What the inspection's spans point into. */
  readonly text: string;
}
