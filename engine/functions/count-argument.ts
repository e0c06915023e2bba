import { QueryError } from "../errors.ts";
import { isInteger } from "../types/hive-type.ts";
import type { Call } from "./definition.ts";
import { expectConstant, expectType } from "./signature.ts";

/** An argument that must be a constant whole number, such as a number of bins or rows. */
export function countArgument(call: Call, position: number, least: number): number {
  expectType(call, position, "an integer", isInteger);
  const count = expectConstant(call, position);
  if (count !== null && Number(count) >= least) return Number(count);
  throw new QueryError(`Argument ${position + 1} of ${call.name} must be at least ${least}.`);
}
