import type { Arena } from "../../values/columns/arena.ts";
import { withRoom } from "../../values/columns/arrays.ts";
import { arrayFor, canBeWide, columnOf } from "../../values/columns/build.ts";
import { type Column, type NumberArray, numberColumn } from "../../values/columns/column.ts";
import { comparatorOf } from "../../values/types/compare.ts";
import { childTypes, type HiveType, isInstant, isInteger, isNumeric } from "../../values/types/hive-type.ts";
import type { Value } from "../../values/types/value.ts";
import type { Accumulator, AggregateFunction, FunctionDoc } from "../definition.ts";
import { expectArguments, expectType } from "../signature.ts";
import { isSmall, unlessNull } from "../template.ts";
import { say } from "./messages.ts";
import { textExtreme } from "./text-extreme.ts";

function isOrdered(type: HiveType): boolean {
  return type.kind !== "map" && childTypes(type).every(isOrdered);
}

function extremeOf(type: HiveType, beats: "<" | ">", arena: Arena): Accumulator {
  if (type.kind === "string" || type.kind === "varchar") return textExtreme(beats, arena);
  /** A typed array for as long as every value is surely a `number`. */
  let best: Float64Array | Value[] =
    isNumeric(type) || isInstant(type) || type.kind === "date" ? new Float64Array(0) : [];
  let seen: Uint8Array = new Uint8Array(0);
  // In Hive a NULL member loses, in min as in max.
  const compare = comparatorOf(type, beats === "<" ? "last" : "first");
  const comparesNatively = isInteger(type) || type.kind === "decimal" || type.kind === "date";

  const offer: Accumulator["iterate"] = (loop, group, args) =>
    unlessNull(loop, args, () => {
      if (best instanceof Float64Array && canBeWide(type) && !isSmall(args[0])) best = Array.from(best);
      const value = loop.define(args[0].value);
      // A lone group's state stays in registers.
      const [isSeen, current] = [`${loop.bind(seen, "seen")}[${group}]`, `${loop.bind(best, "best")}[${group}]`].map(
        (item) => (group === "0" ? loop.carry(item) : item),
      );
      const wins =
        comparesNatively || (isInstant(type) && best instanceof Float64Array)
          ? `${value} ${beats} ${current}`
          : `${loop.bind(compare, "compare")}(${value}, ${current}) ${beats} 0`;
      loop.line(`if (${isSeen} === 0 || ${wins}) { ${isSeen} = 1; ${current} = ${value}; }`);
    });
  const column = (groups: number): Column => {
    const isSeen = seen.subarray(0, groups);
    if (Array.isArray(best)) {
      const extremes = best.slice(0, groups).map((value, group) => (isSeen[group] === 1 ? value : null));
      return columnOf(type, extremes);
    }
    const values = arena.zeros<NumberArray>(arrayFor(type), groups);
    values.set(best.subarray(0, groups));
    return numberColumn(values, isSeen.includes(0) ? isSeen.map((mark) => 1 - mark) : null);
  };
  return {
    reserve(groups) {
      seen = withRoom(seen, groups, arena);
      if (Array.isArray(best)) while (best.length < groups) best.push(0);
      else best = withRoom(best, groups, arena);
    },
    iterate: offer,
    merge: offer,
    terminatePartial: column,
    terminate: column,
  };
}

function extreme(name: string, beats: "<" | ">", doc: FunctionDoc): AggregateFunction {
  return {
    kind: "aggregate",
    computes: "extreme",
    name,
    doc,
    resolve(call) {
      expectArguments(call, 1);
      expectType(call, 0, say("aggregates.ordered"), isOrdered);
      const [type] = call.types;
      return { params: [type], partial: type, returns: type, accumulator: (arena) => extremeOf(type, beats, arena) };
    },
  };
}

export const min = extreme("min", "<", {
  signature: "min(value)",
  summary: "The least value that is not NULL.",
  example: ["SELECT min(x) FROM (SELECT explode(array(3, 1, NULL)) AS x) t", "1"],
});

export const max = extreme("max", ">", {
  signature: "max(value)",
  summary: "The greatest value that is not NULL.",
  example: ["SELECT max(x) FROM (SELECT explode(array('ant', 'bee')) AS x) t", "bee"],
});
