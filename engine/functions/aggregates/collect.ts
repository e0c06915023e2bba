import { arrayOf, type HiveType, isComplex } from "../../types/hive-type.ts";
import { valueKey } from "../../types/value-key.ts";
import { heapBytes } from "../../types/value-size.ts";
import type { Value } from "../../types/value.ts";
import type { AggregateFunction, Evaluator, FunctionDoc } from "../definition.ts";
import { expectArguments, expectType } from "../signature.ts";

/** Its partial result is what it has collected so far. `add` says whether it kept the value. */
function collector<Buffer>(
  create: () => Buffer,
  add: (buffer: Buffer, value: Value) => boolean,
  list: (buffer: Buffer) => Value[],
): () => Evaluator<Buffer> {
  return () => {
    const evaluator = {
      collectedBytes: 0,
      getNewAggregationBuffer: create,
      iterate(buffer: Buffer, value: Value): void {
        if (value !== null && add(buffer, value)) evaluator.collectedBytes += heapBytes(value);
      },
      terminatePartial: list,
      merge(buffer: Buffer, values: readonly Value[]): void {
        for (const value of values) evaluator.iterate(buffer, value);
      },
      terminate: list,
    };
    return evaluator;
  };
}

const everyValue = collector<Value[]>(
  () => [],
  (values, value) => values.push(value) > 0,
  (values) => values.slice(),
);

const distinctPrimitives = collector(
  () => new Set<Value>(),
  (values, value) => values.size < values.add(value).size,
  (values) => [...values],
);

const distinctComplexValues = collector(
  () => new Map<string, Value>(),
  (values, value) => values.size < values.set(valueKey(value), value).size,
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

export const collectList = collecting("collect_list", everyValue, {
  signature: "collect_list(value)",
  summary: "An array of the values that are not NULL, in the order in which they arrive.",
  example: ["SELECT collect_list(x) FROM (SELECT explode(array(2, 1, NULL, 2)) AS x) t", "[2,1,2]"],
});

export const collectSet = collecting(
  "collect_set",
  (type) => (isComplex(type) ? distinctComplexValues() : distinctPrimitives()),
  {
    signature: "collect_set(value)",
    summary: "An array of the different values that are not NULL.",
    example: ["SELECT collect_set(x) FROM (SELECT explode(array(2, 1, NULL, 2)) AS x) t", "[2,1]"],
  },
);
