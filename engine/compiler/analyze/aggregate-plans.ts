// Hive's four ways to run a GROUP BY, chosen by hive.map.aggr and hive.groupby.skewindata.
import { blaming, QueryError, type Span } from "../../base/errors.ts";
import type { AggregateFunction } from "../../functions/definition.ts";
import { functionOfKind } from "../../functions/registry.ts";
import { expressionKey, uniqueExprs } from "../../plan/expression-key.ts";
import {
  columnExpr,
  type Expr,
  type Field,
  fieldsIn,
  fieldsOf,
  passOn,
  type Projection,
} from "../../plan/expression.ts";
import type { Aggregation, GroupBy, GroupByMode } from "../../plan/operators.ts";
import { makeCall } from "../../runtime/codegen/call.ts";
import { isFoldable } from "../../runtime/codegen/constant.ts";
import type { HiveType } from "../../values/types/hive-type.ts";
import type { Compilation, Stream } from "./compilation.ts";
import { castAll } from "./expressions/calls.ts";
import { say } from "./messages.ts";
import { ascending, projection, shuffle, uniqueByField, uniqueFields } from "./stream.ts";

/** An aggregate before it is split into phases. `field` is its result. */
export interface AggregateCall extends Omit<Aggregation, "mode" | "partial"> {
  readonly partialType: HiveType;
}

export interface GroupSpec {
  readonly keys: readonly Projection[];
  readonly calls: readonly AggregateCall[];
  readonly groupingSets?: GroupBy["groupingSets"];
  readonly span: Span;
}

export function aggregateCall(
  c: Compilation,
  definition: AggregateFunction,
  args: readonly Expr[],
  options: { readonly isDistinct: boolean; readonly isAllColumns: boolean; readonly span: Span },
  alias?: string,
): AggregateCall {
  const { name } = definition;
  return blaming(options.span, () => {
    const binding = definition.resolve({ ...makeCall(name, args, c, options.span), ...options, isWindowing: false });
    const field = c.field(alias ?? name, binding.returns);
    const { params, partial, user } = binding;
    return { ...options, name, field, args: castAll(args, params), partialType: partial, ...(user && { user }) };
  });
}

/** An aggregate that the analyzer itself writes. With no arguments, it is `name(*)`. */
export function builtInAggregate(c: Compilation, name: string, args: readonly Expr[], span: Span): AggregateCall {
  const options = { isDistinct: false, isAllColumns: args.length === 0, span };
  return aggregateCall(c, functionOfKind("aggregate", name), args, options);
}

export function groupByFields(
  c: Compilation,
  input: Stream,
  keys: readonly Field[],
  calls: readonly AggregateCall[],
  span: Span,
): Stream {
  return planGroupBy(c, input, { keys: uniqueFields(keys).map(passOn), calls, span });
}

/** An aggregate on its way: it has either consumed nothing yet, or left a partial result. */
interface Progress {
  readonly call: AggregateCall;
  readonly partial?: Field;
}

export function planGroupBy(c: Compilation, input: Stream, spec: GroupSpec): Stream {
  const { keys, calls, groupingSets, span } = spec;
  // A user's aggregate with no merge has nothing to send but its rows.
  const isSplittable = groupingSets !== undefined || calls.every(({ user }) => !user || user.partial);
  const onMapSide = isSplittable && c.settings.read("hive.map.aggr");
  const isSkewed = isSplittable && c.settings.read("hive.groupby.skewindata");
  const expandsLate = (groupingSets?.ids.length ?? 0) > c.settings.read("hive.new.job.grouping.set.cardinality");
  refuseUnsupported(spec, { onMapSide, isSkewed, expandsLate });

  const distinct = distinctKeys(c, spec);
  const group = fieldsOf(groupingSets ? [...keys, groupingSets] : keys);
  let stream = input;
  let progress: readonly Progress[] = calls.map((call) => ({ call: distinct.redirect(call) }));

  const aggregate = (mode: GroupByMode, by: readonly Projection[], sets?: GroupBy["groupingSets"]): void => {
    const isLast = mode === "mergepartial" || mode === "final" || mode === "complete";
    const aggregations: Aggregation[] = [];
    progress = progress.map(({ call, partial }) => {
      if (mode === "hash" && call.isDistinct) return { call };
      const { partialType, ...rest } = call;
      const field = isLast ? call.field : c.field(call.name, partialType);
      const phase = isLast ? (partial ? "FINAL" : "COMPLETE") : partial ? "PARTIAL2" : "PARTIAL1";
      aggregations.push({ ...rest, field, mode: phase, partial });
      return { call, partial: field };
    });
    const fields = fieldsOf([...by, ...(sets ? [sets] : []), ...aggregations]);
    const inputs = [stream.id];
    stream = c.add({ kind: "GBY", inputs, mode, keys: by, aggregations, groupingSets: sets, span }, fields);
  };
  const send = (by: readonly Projection[], partition: readonly Field[], isParallel = partition.length > 0): void => {
    const read = progress.flatMap(({ call, partial }) => (partial ? [columnExpr(partial)] : call.args));
    stream = shuffle(c, stream, {
      keys: by.map(ascending),
      values: [...fieldsIn(read).values()],
      partitionBy: partition.map((field) => columnExpr(field)),
      reducers: isParallel ? null : 1,
      span,
    });
  };
  const finish = (): Stream => {
    send(group.map(passOn), group);
    aggregate("final", group.map(passOn));
    return stream;
  };

  if (expandsLate) {
    const plain = keys.map(({ field, expr }) => projection(c, expr, field.name));
    aggregate("hash", plain);
    send(fieldsOf(plain).map(passOn), fieldsOf(plain));
    const nullable = keys.map(({ field }, i) => ({ field, expr: columnExpr(plain[i].field) }));
    aggregate("partials", nullable, groupingSets);
    return finish();
  }

  const firstKeys = uniqueByField([...keys, ...distinct.keys]);
  const sortFields = uniqueFields([...group, ...fieldsOf(distinct.keys)]);
  if (onMapSide) aggregate("hash", firstKeys, groupingSets);
  if (onMapSide && isSkewed && sortFields.length === 0) return finish();

  const shuffleKeys = onMapSide ? sortFields.map(passOn) : firstKeys;
  if (!isSkewed) {
    send(shuffleKeys, group);
    aggregate(onMapSide ? "mergepartial" : "complete", group.map(passOn));
    return stream;
  }
  // Rows are spread at random, except that equal DISTINCT values must meet.
  const hasDistinct = calls.some((call) => call.isDistinct);
  send(shuffleKeys, hasDistinct ? sortFields : [], !hasDistinct || sortFields.length > 0);
  aggregate(onMapSide ? "partials" : "partial1", group.map(passOn));
  return finish();
}

/** A constant stays with its aggregate, but something must travel: a GBY can make a row when it was given none. */
function travellingArguments({ isDistinct, args }: AggregateCall): readonly Expr[] {
  if (!isDistinct) return [];
  return args.every(isFoldable) ? args.slice(0, 1) : args.filter((arg) => !isFoldable(arg));
}

/** The arguments of DISTINCT aggregates travel as keys, and those aggregates read them from there. */
function distinctKeys(
  c: Compilation,
  { calls }: GroupSpec,
): { keys: Projection[]; redirect: (call: AggregateCall) => AggregateCall } {
  const args = uniqueExprs(calls.flatMap(travellingArguments));
  const keys = new Map(args.map((arg, i) => [expressionKey(arg), projection(c, arg, `_distinct${i}`)]));
  const redirect = (call: AggregateCall): AggregateCall => {
    const travelling = travellingArguments(call);
    const read = (arg: Expr): Expr =>
      travelling.includes(arg) ? columnExpr(keys.get(expressionKey(arg))!.field, arg.span) : arg;
    return call.isDistinct ? { ...call, args: call.args.map(read) } : call;
  };
  return { keys: [...keys.values()], redirect };
}

function refuseUnsupported(
  { calls, groupingSets, span }: GroupSpec,
  { onMapSide, isSkewed, expandsLate }: Record<"onMapSide" | "isSkewed" | "expandsLate", boolean>,
): void {
  const distinct = new Set(calls.filter((call) => call.isDistinct).map((call) => call.args.map(expressionKey).join()));
  if (groupingSets && !onMapSide) throw new QueryError(say("analyze.setsNeedMapAggr"), span);
  if (isSkewed && distinct.size > 1) throw new QueryError(say("analyze.skewedDistincts"), span);
  if (expandsLate && (isSkewed || distinct.size > 0)) {
    throw new QueryError(say(isSkewed ? "analyze.skewedSets" : "analyze.distinctSets"), span);
  }
}
