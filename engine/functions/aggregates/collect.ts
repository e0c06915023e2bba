import { arrayOf, type HiveType, isComplex } from "../../types/hive-type.ts";
import { valueKey } from "../../types/value-key.ts";
import type { Value } from "../../types/value.ts";
import type { AggregateFunction, Evaluator, FunctionDoc } from "../definition.ts";
import { expectArguments, expectType } from "../signature.ts";

/** Its partial result is what it has collected so far. */
function collector<Buffer>(
  create: () => Buffer,
  add: (buffer: Buffer, value: Value) => unknown,
  list: (buffer: Buffer) => Value[],
): Evaluator<Buffer> {
  return {
    getNewAggregationBuffer: create,
    iterate(buffer, value: Value) {
      if (value !== null) add(buffer, value);
    },
    terminatePartial: list,
    merge(buffer, values: readonly Value[]) {
      for (const value of values) add(buffer, value);
    },
    terminate: list,
  };
}

const EVERY_VALUE = collector<Value[]>(
  () => [],
  (values, value) => values.push(value),
  (values) => values.slice(),
);

const DISTINCT_PRIMITIVES = collector(
  () => new Set<Value>(),
  (values, value) => values.add(value),
  (values) => [...values],
);

const DISTINCT_COMPLEX_VALUES = collector(
  () => new Map<string, Value>(),
  (values, value) => values.set(valueKey(value), value),
  (values) => [...values.values()],
);

function collecting(name: string, evaluatorFor: (type: HiveType) => Evaluator, doc: FunctionDoc): AggregateFunction {
  return {
    kind: "aggregate",
    name,
    doc,
    resolve(call) {
      expectArguments(call, 1);
      expectType(call, 0, "a primitive, an array, a map or a struct", ({ kind }) => kind !== "uniontype");
      const [type] = call.types;
      return { params: [type], partial: arrayOf(type), returns: arrayOf(type), evaluator: evaluatorFor(type) };
    },
  };
}

export const collectList = collecting("collect_list", () => EVERY_VALUE, {
  signature: "collect_list(value)",
  summary: "An array of the values that are not NULL, in the order in which they arrive.",
  example: ["SELECT collect_list(x) FROM (SELECT explode(array(2, 1, NULL, 2)) AS x) t", "[2,1,2]"],
});

export const collectSet = collecting(
  "collect_set",
  (type) => (isComplex(type) ? DISTINCT_COMPLEX_VALUES : DISTINCT_PRIMITIVES),
  {
    signature: "collect_set(value)",
    summary: "An array of the different values that are not NULL.",
    example: ["SELECT collect_set(x) FROM (SELECT explode(array(2, 1, NULL, 2)) AS x) t", "[2,1]"],
  },
);
