import { memoize } from "../../base/memo.ts";
import { factsOf } from "../../plan/calls.ts";
import { type CallExpr, type ColumnId, connectiveOf, type Expr, fieldsIn } from "../../plan/expression.ts";
import type { Column } from "../../values/columns/column.ts";
import { isDictionary } from "../../values/columns/take.ts";

const MOST_TESTS = 12;
const MOST_OPERANDS = 6;

const testsIn = (term: Expr): readonly Expr[] =>
  connectiveOf(term) ? (term as CallExpr).args.flatMap(testsIn) : [term];

/** It only compares columns and constants, and so can neither fail nor warn. */
function isPlainTest(test: Expr): boolean {
  const { compares, testsNull, searchesList } = factsOf(test);
  if (test.kind !== "call" || !(compares || testsNull || searchesList)) return false;
  return test.args.length <= MOST_OPERANDS && test.args.every(({ kind }) => kind !== "call");
}

const columnsTested = memoize((predicate: Expr): ColumnId[] | undefined => {
  const tests = testsIn(predicate);
  return tests.length > 1 && tests.length <= MOST_TESTS && tests.every(isPlainTest)
    ? [...fieldsIn(tests).keys()]
    : undefined;
});

/** Whether it is made of ANDs and ORs over a few plain tests of numbers and dictionaries. */
export function isFewCheapTests(predicate: Expr, columnOf: (id: ColumnId) => Column): boolean {
  const columns = columnsTested(predicate)?.map(columnOf);
  return columns !== undefined && columns.every((column) => column.vector.kind === "number" || isDictionary(column));
}
