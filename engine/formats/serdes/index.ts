import { lazySimple } from "./lazy-simple.ts";
import type { SerDe } from "./serde.ts";

export const SERDES: readonly SerDe[] = [lazySimple];
