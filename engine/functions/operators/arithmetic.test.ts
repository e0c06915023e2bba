// The templates choose among several shapes of code by their operands' limits. Each must agree with plain BigInt.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { type CallExpr, columnExpr, constantExpr } from "../../plan/expression.ts";
import { LoopGenerator } from "../../runtime/codegen/generator.ts";
import { Batch } from "../../values/columns/batch.ts";
import { columnOf } from "../../values/columns/build.ts";
import { valuesOf } from "../../values/columns/read.ts";
import { forStorage } from "../../values/columns/storage.ts";
import { toExact } from "../../values/types/exact.ts";
import { decimal, type DecimalType, type HiveType } from "../../values/types/hive-type.ts";
import { INTEGER_RANGES } from "../../values/types/integer-range.ts";
import { functionOfKind } from "../registry.ts";

const RUNS = { seed: 1, numRuns: 300 };
const context = { startedAt: 0, timeZone: "UTC", database: "default", seed: 0 };

interface Operand<Type extends HiveType = HiveType> {
  type: Type;
  value: bigint;
  isConstant: boolean;
}

function run(name: string, operands: Operand[], target?: HiveType) {
  const generator = new LoopGenerator({ context, warn() {} });
  const fields = operands.map(({ type }, id) => ({ id, name: `c${id}`, type }));
  const columns = operands.map(({ type, value }) => forStorage(type, columnOf(type, [toExact(value)])));
  const args = operands.map(({ type, value, isConstant }, i) =>
    isConstant ? constantExpr(toExact(value), type) : columnExpr(fields[i]),
  );
  const type = functionOfKind("scalar", name).resolve(generator.call(name, args, undefined, target)).returns;
  const call: CallExpr = { kind: "call", name, args, type };
  const [result] = valuesOf(type, generator.column(call, Batch.of(fields, { rows: 1, columns })));
  return { type, result: result === null ? null : BigInt(result as number) };
}

const ten = (exponent: number) => 10n ** BigInt(exponent);
const abs = (value: bigint) => (value < 0n ? -value : value);

/** Of every size up to `max`, and often beside a boundary between representations. */
function integers(min: bigint, max: bigint) {
  const anySize = fc
    .integer({ min: 1, max: 127 })
    .chain((bits) => fc.bigInt(-(2n ** BigInt(bits)), 2n ** BigInt(bits)));
  const edges = fc.constantFrom(0n, 1n, -1n, 2n ** 31n, 2n ** 53n - 1n, -(2n ** 53n), min, max);
  return fc.oneof(anySize, edges).map((value) => (value < min || value > max ? value % max : value));
}

const decimalTypes = fc
  .integer({ min: 1, max: 38 })
  .chain((precision) => fc.nat(precision).map((scale) => decimal(precision, scale)));
const decimals = decimalTypes.chain((type) =>
  fc.record({
    type: fc.constant(type),
    value: integers(1n - ten(type.precision), ten(type.precision) - 1n),
    isConstant: fc.boolean(),
  }),
);

/** The fraction as a value of the type. */
function fit(numerator: bigint, denominator: bigint, { precision, scale }: DecimalType) {
  if (denominator === 0n) return null;
  const rounded = (2n * abs(numerator) * ten(scale) + abs(denominator)) / (2n * abs(denominator));
  if (rounded >= ten(precision)) return null;
  return numerator < 0n === denominator < 0n ? rounded : -rounded;
}

describe("decimals", () => {
  // The operands are a/unit and b/unit.
  const fractions: Record<string, (a: bigint, b: bigint, unit: bigint) => [bigint, bigint]> = {
    "+": (a, b, unit) => [a + b, unit],
    "-": (a, b, unit) => [a - b, unit],
    "*": (a, b, unit) => [a * b, unit * unit],
    "/": (a, b) => [a, b],
    "%": (a, b, unit) => (b === 0n ? [0n, 0n] : [a % b, unit]),
  };

  test.each(Object.keys(fractions))("%s is exact, then rounded half up", (operator) => {
    const property = fc.property(decimals, decimals, (...operands) => {
      const [a, b] = operands.map(({ type, value }) => value * ten(38 - type.scale));
      const { type, result } = run(operator, operands);
      expect(result).toBe(fit(...fractions[operator](a, b, ten(38)), type as DecimalType));
    });
    fc.assert(property, RUNS);
  });

  test("a cast rounds half up, and gives NULL for too many digits", () => {
    const property = fc.property(decimals, decimalTypes, (operand, target) => {
      expect(run("cast", [operand], target).result).toBe(fit(operand.value, ten(operand.type.scale), target));
    });
    fc.assert(property, RUNS);
  });

  test("floor, ceil and a cast to int drop the fraction, each in its own direction", () => {
    const property = fc.property(decimals, (operand) => {
      const [whole, rest] = [operand.value / ten(operand.type.scale), operand.value % ten(operand.type.scale)];
      expect(run("floor", [operand]).result).toBe(rest < 0n ? whole - 1n : whole);
      expect(run("ceil", [operand]).result).toBe(rest > 0n ? whole + 1n : whole);
      expect(run("cast", [operand], { kind: "int" }).result).toBe(BigInt.asIntN(32, whole) === whole ? whole : null);
    });
    fc.assert(property, RUNS);
  });
});

describe.each(["tinyint", "int", "bigint"] as const)("%s", (kind) => {
  const { bits, min, max } = INTEGER_RANGES[kind];
  const operand = fc.record({
    type: fc.constant({ kind }),
    value: integers(BigInt(min), BigInt(max)),
    isConstant: fc.boolean(),
  });
  const operations: Record<string, (a: bigint, b: bigint) => bigint | null> = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "%": (a, b) => (b === 0n ? null : a % b),
    "&": (a, b) => a & b,
    "^": (a, b) => a ^ b,
    "<=": (a, b) => BigInt(a <= b),
  };

  test.each(Object.keys(operations))("%s is Java's", (operator) => {
    const property = fc.property(operand, operand, (a, b) => {
      const exact = operations[operator](a.value, b.value);
      expect(run(operator, [a, b]).result).toBe(exact === null ? null : BigInt.asIntN(bits, exact));
    });
    fc.assert(property, RUNS);
  });
});
