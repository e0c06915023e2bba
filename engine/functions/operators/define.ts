import { QueryError } from "../../errors.ts";
import { typeName } from "../../types/hive-type.ts";
import type { Call, FunctionDoc, ScalarFunction } from "../definition.ts";
import { expectArguments } from "../signature.ts";

export interface ScalarSpec extends Omit<ScalarFunction, "kind" | "doc">, FunctionDoc {
  /** How many arguments it takes: an exact number, or the least and the most. */
  readonly arity: number | readonly [least: number, most: number];
}

/** A scalar function whose types depend on its arguments. */
export function scalar({ signature, summary, example, arity, ...definition }: ScalarSpec): ScalarFunction {
  const [least, most] = typeof arity === "number" ? [arity, arity] : arity;
  return {
    ...definition,
    kind: "scalar",
    doc: { signature, summary, example },
    resolve(call) {
      expectArguments(call, least, most);
      return definition.resolve(call);
    },
  };
}

export function wrongOperands(call: Call, advice = ""): QueryError {
  return new QueryError(`${call.name} cannot be applied to ${call.types.map(typeName).join(" and ")}.${advice}`);
}
