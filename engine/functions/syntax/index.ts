// Functions that stand behind a piece of syntax. They appear in plans more often than in queries.
import { QueryError } from "../../base/errors.ts";
import { BIGINT, INT, isInteger, structOf } from "../../values/types/hive-type.ts";
import type { Value } from "../../values/types/value.ts";
import { fixed, scalar } from "../define.ts";
import type { AggregateFunction, Evaluator, FunctionDefinition, TableFunction } from "../definition.ts";
import { say } from "../messages.ts";
import { expectArguments, expectType } from "../signature.ts";
import { BLOOM_FILTER, IN_BLOOM_FILTER } from "./bloom-filter.ts";
import { INTERVAL } from "./interval.ts";

type Seen = [rows: number, value: Value];

const KEEP_ONE: Evaluator<Seen> = {
  getNewAggregationBuffer: () => [0, null],
  iterate: (seen, value: Value) => KEEP_ONE.merge(seen, [1, value] as never),
  terminatePartial: (seen) => [...seen],
  merge(seen, [rows, value]: Seen) {
    seen[0] = Math.min(seen[0] + rows, 2);
    seen[1] ??= value;
  },
  terminate([rows, value]) {
    if (rows > 1) throw new QueryError(say("functions.manyRows"));
    return value;
  },
};

const SINGLE_VALUE: AggregateFunction = {
  kind: "aggregate",
  name: "single_value",
  isCheck: true,
  doc: {
    signature: "single_value(x)",
    summary: "The value in a group's only row; an error if there are more. A scalar subquery is planned with it.",
    example: ["SELECT single_value(7)", "7"],
  },
  resolve(call) {
    expectArguments(call, 1);
    const [type] = call.types;
    return { params: [type], partial: structOf({ rows: INT, value: type }), returns: type, evaluator: KEEP_ONE };
  },
};

const COUNT_CHECK = fixed({
  name: "sq_count_check",
  params: [BIGINT],
  returns: BIGINT,
  runsOnlyInTasks: true,
  isCheck: true,
  signature: "sq_count_check(rows)",
  summary: "The count, or an error if it is over 1. Hive plans a scalar subquery with it.",
  example: ["SELECT sq_count_check(1)", "1"],
  evaluate(rows: number | bigint): number | bigint {
    if (rows > 1) throw new QueryError(say("functions.manyRows"));
    return rows;
  },
});

const REPLICATE_ROWS: TableFunction = {
  kind: "table",
  name: "replicate_rows",
  doc: {
    signature: "replicate_rows(n, x, ...)",
    summary: "n rows, each of all the arguments. INTERSECT ALL and EXCEPT ALL are planned with it.",
    example: ["SELECT replicate_rows(2, 'a')", "2\ta\n2\ta"],
  },
  resolve(call) {
    expectArguments(call, 2, Infinity);
    expectType(call, 0, say("functions.anInteger"), isInteger);
    const types = [BIGINT, ...call.types.slice(1)];
    return {
      params: types,
      columns: types.map((type, i) => ({ name: `col${i}`, type })),
      *process(copies: number | null, ...row: Value[]) {
        for (let i = 0; i < (copies ?? 0); i++) yield [copies, ...row];
      },
    };
  },
};

/** After GROUP BY, the analyzer turns it into arithmetic on the grouping id before it can be resolved. */
const GROUPING = scalar({
  name: "grouping",
  arity: [1, Infinity],
  signature: "grouping(key, ...)",
  summary: "1 in the rows of a grouping set that leaves the key out, else 0. Several keys give one bit each.",
  example: ["SELECT k, grouping(k) AS g FROM (SELECT 'a' AS k) t GROUP BY ROLLUP(k) ORDER BY g", "a\t0\nNULL\t1"],
  resolve() {
    throw new QueryError(say("functions.strayGrouping"));
  },
});

export const SYNTAX_FUNCTIONS: readonly FunctionDefinition[] = [
  BLOOM_FILTER,
  COUNT_CHECK,
  GROUPING,
  IN_BLOOM_FILTER,
  INTERVAL,
  REPLICATE_ROWS,
  SINGLE_VALUE,
];
