import type { FunctionDefinition } from "../definition.ts";
import { CIPHERS } from "./ciphers.ts";
import { DIGESTS } from "./digests.ts";
import { ENVIRONMENT } from "./environment.ts";
import { HASHES } from "./hashes.ts";

export const MISC_FUNCTIONS: readonly FunctionDefinition[] = [...HASHES, ...DIGESTS, ...CIPHERS, ...ENVIRONMENT];
