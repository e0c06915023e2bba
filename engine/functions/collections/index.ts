import type { FunctionDefinition } from "../definition.ts";
import { CONSTRUCTORS } from "./constructors.ts";
import { CONTENTS } from "./contents.ts";
import { extractUnion } from "./unions.ts";

export const COLLECTION_FUNCTIONS: readonly FunctionDefinition[] = [...CONSTRUCTORS, ...CONTENTS, extractUnion];
