import { json } from "./json.ts";
import { lazySimple } from "./lazy-simple.ts";
import { multiDelimit } from "./multi-delimit.ts";
import { openCsv } from "./open-csv.ts";
import { regex } from "./regex.ts";
import type { SerDe } from "./serde.ts";

export const SERDES: readonly SerDe[] = [lazySimple, openCsv, json, regex, multiDelimit];
