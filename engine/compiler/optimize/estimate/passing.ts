import { unlessItFails } from "../../../base/attempt.ts";
import { getOrMake, memoize } from "../../../base/memo.ts";
import { factsOf } from "../../../plan/calls.ts";
import { expressionKey } from "../../../plan/expression-key.ts";
import { castIn, columnExpr, type Expr, type Field, someNode, transformExpr } from "../../../plan/expression.ts";
import { LoopGenerator, NO_QUERY } from "../../../runtime/codegen/generator.ts";
import { Batch } from "../../../values/columns/batch.ts";
import { columnOf, isStoredAsText } from "../../../values/columns/build.ts";
import { isComplex } from "../../../values/types/hive-type.ts";
import type { Value } from "../../../values/types/value.ts";

type Sample = readonly Value[];

const MOST_OPERANDS = 20;
const MOST_REMEMBERED_TERMS = 32;

/** Planning goes on while the user types. So it runs none of their code, no long list, and makes no value of any size. */
function mayNotRun(node: Expr): boolean {
  if (node.kind !== "call" || castIn(node)) return false;
  const { nondeterministic, runsOnlyInTasks } = factsOf(node);
  const buildsValue = isStoredAsText(node.type) || isComplex(node.type);
  return nondeterministic || runsOnlyInTasks || buildsValue || node.args.length > MOST_OPERANDS;
}

/** A new loop is slow at first, so it sees each value once. */
function filter(term: Expr, field: Field, sample: Sample): Sample {
  const values = [...new Set(sample)];
  const batch = Batch.of([field], { rows: values.length, columns: [columnOf(field.type, values)] });
  // Near enough for a guess, and the same for every query, so that an answer can be remembered.
  const rows = new LoopGenerator(NO_QUERY).select(term, batch, null, new Int32Array(values.length));
  if (rows.length === values.length) return sample;
  const passed = new Set(Array.from(rows, (row) => values[row]));
  return sample.filter((value) => passed.has(value));
}

const answersFor = memoize<Sample, Map<string, Sample | undefined>>(() => new Map());

/** The values of a sample that pass a term over its column, by the same generated loop that a task would run. */
export function passing(term: Expr, field: Field, sample: Sample): Sample | undefined {
  if (someNode(term, mayNotRun)) return undefined;
  const known = answersFor(sample);
  if (known.size > MOST_REMEMBERED_TERMS) known.clear();
  const anonymous = transformExpr(term, (node) => (node.kind === "column" ? columnExpr({ ...field, id: 0 }) : node));
  return getOrMake(known, expressionKey(anonymous), () => unlessItFails(() => filter(term, field, sample)));
}
