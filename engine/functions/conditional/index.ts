import { QueryError } from "../../base/errors.ts";
import { casterOf } from "../../values/types/cast.ts";
import { comparisonType } from "../../values/types/coercion.ts";
import { comparatorOf } from "../../values/types/compare.ts";
import { formatterOf } from "../../values/types/format.ts";
import { BOOLEAN, type HiveType, INT, isComplex, isNumeric, sameType, VOID } from "../../values/types/hive-type.ts";
import type { Value } from "../../values/types/value.ts";
import { fixed, scalar } from "../define.ts";
import type { Call, FunctionDefinition, ScalarBinding } from "../definition.ts";
import { say } from "../messages.ts";
import { operandOf, type Relation, relationCode } from "../operators/comparison-code.ts";
import { wrongOperands } from "../signature.ts";
import { type Code, isTrue, type LoopWriter, notNull } from "../template.ts";
import { CHOICES } from "./choices.ts";

/** Unlike a comparison, this never narrows a constant to a column's type: the result's type would change with it. */
function orderedType(call: Call): HiveType {
  return call.types.reduce((a, b) => {
    const type = comparisonType(a, b);
    if (type === undefined || isComplex(type)) throw wrongOperands(call);
    return type;
  });
}

function resolveExtreme(call: Call, beats: Relation): ScalarBinding {
  const type = orderedType(call);
  const inline = (args: readonly Code[], loop: LoopWriter): Code =>
    args.reduce((best, next) => {
      const isBetter = relationCode(loop, type, beats, operandOf(type, next), operandOf(type, best)).value;
      return notNull(loop.define(`${isBetter} ? ${next.value} : ${best.value}`), Math.max(best.limit, next.limit));
    });
  return { params: call.types.map(() => type), returns: type, spans: "all", inline };
}

function resolveNullIf(call: Call): ScalarBinding {
  const [returns, other] = call.types;
  const type = orderedType(call);
  const cast = casterOf(returns, type);
  const mixesFamilies = isNumeric(returns) !== isNumeric(other) && returns.kind !== "void" && other.kind !== "void";
  if (cast === undefined || mixesFamilies) throw wrongOperands(call);
  if (sameType(returns, type)) {
    const control = (args: readonly (() => Code)[], loop: LoopWriter): Code => {
      const [value, unwanted] = args.map((arg) => arg());
      const equal = relationCode(loop, type, "=", operandOf(type, value), operandOf(type, unwanted));
      return { ...value, isNull: loop.define(`${value.isNull} || ${isTrue(equal)}`, "isNull") };
    };
    return { params: [type, type], returns, spans: "all", isNullWithFirst: true, control };
  }
  const compare = comparatorOf(type);
  const evaluate = (value: Value, unwanted: Value): Value => {
    const compared = value === null ? null : cast(value);
    return compared !== null && unwanted !== null && compare(compared, unwanted) === 0 ? null : value;
  };
  return { params: [returns, type], returns, seesNulls: true, isNullWithFirst: true, evaluate };
}

export const CONDITIONAL_FUNCTIONS: readonly FunctionDefinition[] = [
  ...CHOICES,
  scalar({
    name: "nullif",
    arity: 2,
    signature: "nullif(a, b)",
    summary: "NULL when a equals b, and otherwise a.",
    example: ["SELECT nullif(0, 0), nullif(4, 0)", "NULL\t4"],
    resolve: resolveNullIf,
  }),
  scalar({
    name: "greatest",
    arity: [2, Infinity],
    signature: "greatest(a, b, ...)",
    summary: "The largest argument, or NULL if any is NULL.",
    example: ["SELECT greatest(3, 9, 4)", "9"],
    resolve: (call) => resolveExtreme(call, ">"),
  }),
  scalar({
    name: "least",
    arity: [2, Infinity],
    signature: "least(a, b, ...)",
    summary: "The smallest argument, or NULL if any is NULL.",
    example: ["SELECT least('pear', 'fig')", "fig"],
    resolve: (call) => resolveExtreme(call, "<"),
  }),
  fixed({
    name: "assert_true",
    params: [BOOLEAN],
    returns: VOID,
    seesNulls: true,
    nondeterministic: true,
    runsOnlyInTasks: true,
    isCheck: true,
    signature: "assert_true(condition)",
    summary: "Fails the query unless the condition is TRUE, and otherwise gives NULL.",
    example: ["SELECT assert_true(1 < 2)", "NULL"],
    evaluate(condition: boolean | null): null {
      if (condition !== true) throw new QueryError(say("functions.assertion"));
      return null;
    },
  }),
  scalar({
    name: "cardinality_violation",
    arity: [1, Infinity],
    nondeterministic: true,
    runsOnlyInTasks: true,
    isCheck: true,
    signature: "cardinality_violation(row_id, ...)",
    summary: "Fails the query. A MERGE calls it for a row of its target that several rows of its source match.",
    example: ["SELECT count(cardinality_violation(n)) FROM (SELECT 1 AS n) t WHERE n > 1", "0"],
    resolve({ types: params }) {
      const evaluate = (...values: Value[]): never => {
        const row = values.map((value, i) => (value === null ? "NULL" : formatterOf(params[i])(value))).join(", ");
        throw new QueryError(say("functions.cardinality", { row }));
      };
      return { params, returns: INT, seesNulls: true, evaluate };
    },
  }),
];
