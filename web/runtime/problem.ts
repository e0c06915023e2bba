import { ImportQuestion, MissingFileError, NotPortedError, QueryError } from "../../engine/index.ts";
import type { Problem } from "./protocol.ts";

export function problemOf(error: unknown): Problem {
  if (error instanceof QueryError) {
    const missingFile = error instanceof MissingFileError ? error.path : undefined;
    const option = error instanceof ImportQuestion ? error.option : undefined;
    const template = error instanceof NotPortedError ? error.template : undefined;
    return { message: error.message, span: error.span, suggestion: error.suggestion, missingFile, option, template };
  }
  console.error(error);
  return { message: String(error) };
}
