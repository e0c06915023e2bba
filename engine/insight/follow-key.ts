import { streamedInput } from "../exec/operators/join.ts";
import { isPartial } from "../plan/describe.ts";
import type { Operator, OperatorId } from "../plan/operators.ts";
import { consumersOf, operatorById, type Plan } from "../plan/plan.ts";
import { isSink } from "../plan/vertices.ts";
import type { Cells, KeyChoices, KeyPhase, KeyStop } from "./api.ts";
import type { Capture, RowTest } from "./capture.ts";
import { cellReader, KeyCounts } from "./cells.ts";
import { keyAfter, type KeyFields, type Side, sideBefore, sidesOf } from "./key-path.ts";

const MOST_KEYS = 200;

/** After a join, a key stands in the columns of each input. */
interface Place {
  readonly phase: KeyPhase;
  readonly operator: Operator;
  readonly keys: readonly KeyFields[];
}

function at(phase: KeyPhase, { operator, key }: Side): Place {
  return { phase, operator, keys: [key] };
}

function placesBefore(plan: Plan, reader: Operator, sides: readonly Side[]): Place[] {
  if ("streamed" in reader) {
    const streamed = streamedInput(reader);
    const places = sides.map((side, i) => at(i === streamed ? "streamed" : "buffered", side));
    return [...places.filter(({ phase }) => phase === "buffered"), places[streamed]];
  }
  const sent = sideBefore(plan, sides[0]);
  const shuffle = at("shuffle", sides[0]);
  if (!sent) return [shuffle];
  if (sent.operator.kind !== "GBY" || !isPartial(sent.operator.mode)) return [at("map", sent), shuffle];
  const read = sideBefore(plan, sent);
  return [...(read ? [at("map", read)] : []), at("partial", sent), shuffle];
}

function placesAfter(plan: Plan, reader: Operator, sides: readonly Side[], hasNull: boolean): Place[] {
  const places: Place[] = [];
  let keys = sides.map(({ key }) => key);
  for (let operator: Operator | undefined = reader; operator; operator = consumersOf(plan, operator.id).at(0)) {
    const current = operator;
    const kept = keys.map((key) => keyAfter(plan, current, key)).filter((key) => key !== undefined);
    // With one side's columns gone, its NULL padding could not be told from a NULL key.
    if (kept.length === 0 || (hasNull && operator !== reader && kept.length < keys.length)) break;
    keys = kept;
    const own = reader.kind === "GBY" ? "merge" : "streamed" in reader ? "join" : "reduce";
    const isEnd = isSink(operator) && consumersOf(plan, operator.id).length === 0;
    if (operator === reader || isEnd) places.push({ phase: isEnd ? "result" : own, operator, keys });
  }
  return places;
}

export function keyChoices(capture: Capture): KeyChoices[] {
  return capture.plan.operators.flatMap((reader) => {
    const sides = sidesOf(capture.plan, reader);
    const counts = new KeyCounts();
    for (const { operator, key } of sides) {
      for (const piece of capture.piecesOf(operator.id)) {
        for (const block of piece.blocks) {
          const keyAt = cellReader(block, capture.fieldsOf(piece), key);
          for (let row = 0; row < block.rows; row++) counts.add(keyAt(row), 1);
        }
      }
    }
    if (counts.size === 0) return [];
    const keys = counts.top(MOST_KEYS).map(({ key }) => key);
    return [{ operator: reader.id, names: sides[0].key.map(({ name }) => name), keys }];
  });
}

/** The captured rows with one key, at each place on their way through the operator that gathers them. */
export function followKey(capture: Capture, id: OperatorId, key: Cells): KeyStop[] {
  const { plan } = capture;
  const reader = operatorById(plan, id);
  const sides = sidesOf(plan, reader);
  if (sides.length === 0) return [];
  const hasNull = key.includes(null);
  const places = [...placesBefore(plan, reader, sides), ...placesAfter(plan, reader, sides, hasNull)];
  return places.map(({ phase, operator, keys }) => {
    const test: RowTest = (block, fields) => {
      const stored = keys.filter((each) => each.every((field) => fields.some(({ id }) => id === field.id)));
      const readers = stored.map((each) => cellReader(block, fields, each));
      return (row) => {
        const matches = readers.map((keyAt) => keyAt(row).every((cell, i) => cell === key[i]));
        return matches.includes(true) && !(hasNull && matches.includes(false));
      };
    };
    const samples = capture.piecesOf(operator.id).map((piece) => capture.sample(piece, test));
    return { phase, samples: samples.filter(({ count, isCut }) => count > 0 || isCut) };
  });
}
