import type { Arena } from "../../values/columns/arena.ts";
import { gather } from "../../values/columns/arrays.ts";
import { ByteSpan } from "../../values/columns/byte-span.ts";
import { type Column, numberColumn, rowCount, type TextVector } from "../../values/columns/column.ts";
import type { Matcher } from "./like-pattern.ts";
import { find } from "./matching.ts";

const TRIAL_BYTES = 8192;

function rarest(literals: readonly ByteSpan[], bytes: Uint8Array): ByteSpan {
  const trial = ByteSpan.over(bytes.subarray(0, TRIAL_BYTES));
  const counts = literals.map((literal) => {
    let count = 0;
    for (let at = find(trial, literal); at >= 0; at = find(trial, literal, at + 1)) count++;
    return count;
  });
  return literals[counts.indexOf(Math.min(...counts))];
}

/** Searches the bytes of all the rows as one text, and tries the pattern only on the rows in which `literal` begins. */
function markMatches({ bytes, offsets }: TextVector, literal: ByteSpan, matches: Matcher, marks: Uint8Array): void {
  const [all, text] = [ByteSpan.over(bytes), ByteSpan.over(bytes)];
  for (let row = 0, at = find(all, literal); at >= 0; at = find(all, literal, offsets[++row])) {
    while (offsets[row + 1] <= at) row++;
    marks[row] = Number(matches(text.at(offsets[row], offsets[row + 1])));
  }
}

/** LIKE for a column, given texts that every match holds. */
export function likeColumn(column: Column, matches: Matcher, literals: readonly ByteSpan[], arena: Arena): Column {
  const [vector, index] = [column.vector as TextVector, column.index];
  const nulls = vector.nulls && gather(vector.nulls, index, arena);
  const marks = arena.zeros(Uint8Array, rowCount(column));
  if (index === null) markMatches(vector, rarest(literals, vector.bytes), matches, marks);
  else {
    const [text, { offsets }] = [ByteSpan.over(vector.bytes), vector];
    for (let row = 0; row < marks.length; row++)
      marks[row] = Number(matches(text.at(offsets[index[row]], offsets[index[row] + 1])));
  }
  return numberColumn(marks, nulls);
}
