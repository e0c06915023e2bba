import { isStoredAsText } from "../../values/columns/build.ts";
import { comparatorOf } from "../../values/types/compare.ts";
import { type HiveType, isComplex, isFloating, isInstant } from "../../values/types/hive-type.ts";
import type { Call } from "../definition.ts";
import { anyNull, bracketed, type Code, isSmall, type LoopWriter } from "../template.ts";
import { compareSpans, spansEqual } from "../text/matching.ts";

export type Relation = "=" | "<>" | "<" | "<=" | ">" | ">=";

/** A compared value, and whether it might be NaN. */
export interface Operand extends Code {
  readonly mayBeNaN: boolean;
}

export function operandOf(type: HiveType, code: Code): Operand {
  return { ...code, mayBeNaN: isFloating(type) };
}

export function operandAt(call: Call, position: number, code: Code): Operand {
  const constant = call.constant(position);
  return { ...code, mayBeNaN: isFloating(call.types[position]) && (constant === undefined || Number.isNaN(constant)) };
}

function equal(loop: LoopWriter, type: HiveType, a: Operand, b: Operand): string {
  if (isComplex(type)) return `(${loop.bind(comparatorOf(type), "compare")}(${a.value}, ${b.value}) === 0)`;
  if (isStoredAsText(type)) return `${loop.bind(spansEqual, "equal")}(${a.value}, ${b.value})`;
  const same = `${a.value} === ${b.value}`;
  return a.mayBeNaN && b.mayBeNaN
    ? `(${same} || (${a.value} !== ${a.value} && ${b.value} !== ${b.value}))`
    : `(${same})`;
}

function less(loop: LoopWriter, type: HiveType, a: Operand, b: Operand): string {
  if (isStoredAsText(type)) return `(${loop.bind(compareSpans, "compare")}(${a.value}, ${b.value}) < 0)`;
  if (isInstant(type) && !(isSmall(a) && isSmall(b))) {
    return `(${loop.bind(comparatorOf(type), "compare")}(${a.value}, ${b.value}) < 0)`;
  }
  // NaN is above every other number in Hive, while JavaScript answers false to any comparison with it.
  if (!b.mayBeNaN) return `(${a.value} < ${b.value})`;
  return a.mayBeNaN ? `(!(${a.value} >= ${b.value}) && ${a.value} === ${a.value})` : `(!(${a.value} >= ${b.value}))`;
}

/** Writes no statement, so the value is computed only where it is used. Texts must be spans. */
export function relationCode(loop: LoopWriter, type: HiveType, relation: Relation, a: Operand, b: Operand): Code {
  const [left, right] = relation === ">" || relation === "<=" ? [b, a] : [a, b];
  const isEquality = relation === "=" || relation === "<>";
  const test =
    left.asLong && right.asLong
      ? `(${left.asLong()} ${isEquality ? "===" : "<"} ${right.asLong()})`
      : (isEquality ? equal : less)(loop, type, left, right);
  const negated = relation === "<>" || relation === "<=" || relation === ">=";
  return { value: bracketed(negated ? `!${test}` : test), isNull: anyNull([a, b]), limit: 1 };
}
