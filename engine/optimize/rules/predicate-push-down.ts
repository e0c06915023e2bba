import type { PlanDraft, PlanView } from "../../plan/draft.ts";
import { expressionKey } from "../../plan/expression-key.ts";
import { conjunctsOf, type Expr } from "../../plan/expression.ts";
import type { Filter, Operator, OperatorId } from "../../plan/operators.ts";
import { printExpression } from "../../plan/print-expression.ts";
import { cross, type Crossed, isPartialGroupBy, termsPerInput } from "../crossing.ts";
import { filterInput, filterInputs, keepTerms } from "../edits.ts";
import { message, type MessageKey } from "../messages.ts";
import { isMovableFilter, printTerms } from "../predicates.ts";
import { holdBack, type Rewrite, type Rule, type RuleContext } from "../rule.ts";
import { sourceName } from "../wording.ts";

/** A step crosses one of these at most, so that each gets its own reason. */
const LANDMARKS: Partial<Record<Operator["kind"], MessageKey>> = {
  JOIN: "push.join",
  GBY: "push.groupBy",
  UNION: "push.union",
  PTF: "push.window",
  LVJ: "push.lateralView",
};

interface Journey {
  readonly term: Expr;
  /** The farthest place where a filter may stand, if the term got anywhere. */
  landing?: Crossed & { readonly reason: MessageKey };
  obstacle?: { readonly operator: Operator; readonly reason: MessageKey };
}

function travel(filter: Filter, term: Expr, { plan, settings }: RuleContext): Journey {
  const journey: Journey = { term };
  const inlines = settings.flag("hive.cbo.enable");
  let landmark: MessageKey | undefined;
  let here: Crossed = { reader: filter, position: 0, term };
  for (;;) {
    const operator = plan.get(here.reader.inputs[here.position]);
    const next = isPartialGroupBy(operator) ? undefined : LANDMARKS[operator.kind];
    if (next !== undefined && landmark !== undefined) return journey;
    const crossing = cross(plan, operator, here.term, inlines);
    if (typeof crossing !== "object") return { ...journey, obstacle: crossing && { operator, reason: crossing } };
    landmark ??= next;
    // A filter is joined, not passed: the terms that were there first are still tested first.
    if (operator.kind === "FIL") return { term, landing: { ...here, reason: landmark ?? "push.merge" } };
    here = crossing;
    const input = plan.get(here.reader.inputs[here.position]);
    if (operator.kind === "UNION" || (input.kind !== "RS" && !isPartialGroupBy(input))) {
      journey.landing = { ...here, reason: landmark ?? "push.select" };
    }
    if (operator.kind === "UNION") return journey;
  }
}

function land(draft: PlanDraft, { reader, position }: Crossed, terms: readonly Expr[]): OperatorId {
  if (reader.kind !== "UNION") return filterInput(draft, reader, position, terms);
  return filterInputs(draft, reader, termsPerInput(reader, terms));
}

/** Whether these are the tests that Hive adds to a join, which the query's author never wrote. */
function guardsJoinKeys(filter: Filter, party: readonly Journey[], plan: PlanView): boolean {
  const [sink] = plan.consumers(filter.id);
  if (sink.kind !== "RS" || plan.consumers(sink.id)[0].kind !== "JOIN") return false;
  const keys = new Set(sink.keys.map(({ expr }) => expressionKey(expr)));
  return party.every(
    ({ term }) => term.kind === "call" && term.name === "isnotnull" && keys.has(expressionKey(term.args[0])),
  );
}

function move(
  filter: Filter,
  journeys: readonly Journey[],
  first: NonNullable<Journey["landing"]>,
  { plan }: RuleContext,
): Rewrite {
  const travels = ({ landing }: Journey): boolean =>
    landing?.reader === first.reader && landing.position === first.position;
  const party = journeys.filter(travels);
  const predicate = printTerms(party.map(({ term }) => term));
  return {
    reason: message(guardsJoinKeys(filter, party, plan) ? "push.nullKeys" : first.reason, {
      predicate,
      source: sourceName(plan, first.reader.inputs[first.position]),
    }),
    edit(draft) {
      const to = land(
        draft,
        first,
        party.flatMap(({ landing }) => landing?.term ?? []),
      );
      keepTerms(
        draft,
        filter,
        journeys.flatMap((journey) => (travels(journey) ? [] : [journey.term])),
      );
      return { from: filter.id, to };
    },
  };
}

/** `FROM orders JOIN customers ON ... WHERE city = 'Oslo'` filters customers before the join has to carry them. */
export const PREDICATE_PUSH_DOWN: Rule = {
  name: "PredicatePushDown",
  switches: ["hive.optimize.ppd"],
  match(filter, context) {
    if (filter.kind !== "FIL" || filter.isSampling) return undefined;
    const input = context.plan.get(filter.inputs[0]);
    if (input.kind === "TS" || input.kind === "RS") return undefined;
    const { predicate } = filter;
    if (!isMovableFilter(filter))
      return holdBack(message("push.held.pinned", { predicate: printExpression(predicate) }), filter);

    const journeys = conjunctsOf(predicate).map((term) => travel(filter, term, context));
    const first = journeys.find((journey) => journey.landing)?.landing;
    if (first !== undefined) return move(filter, journeys, first, context);
    return journeys.flatMap(({ term, obstacle }) =>
      obstacle
        ? holdBack(message(obstacle.reason, { predicate: printExpression(term) }), filter, obstacle.operator)
        : [],
    );
  },
};
