import { MissingFileError, QueryError } from "../../engine/index.ts";
import type { Problem } from "./protocol.ts";

export function problemOf(error: unknown): Problem {
  if (error instanceof QueryError) {
    const missingFile = error instanceof MissingFileError ? error.path : undefined;
    return { message: error.message, span: error.span, suggestion: error.suggestion, missingFile };
  }
  console.error(error);
  return { message: String(error) };
}
