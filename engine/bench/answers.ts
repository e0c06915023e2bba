/** An exact number is its digits, with the scale that its type has. A double is a `number`. */
export type Cell = string | number | null;

export interface Answer {
  readonly rows: readonly (readonly Cell[])[];
  /** For each column, whether its text is an exact number. */
  readonly isExact: readonly boolean[];
}

/** Sums of doubles depend on their order. */
const RELATIVE_ERROR = 1e-9;

function scaleOf(exact: string): number {
  return exact.split(".")[1]?.length ?? 0;
}

/** Exact numbers of one scale must be equal. Otherwise the dialects round differently, and that much is allowed. */
function sameCell(a: Cell, b: Cell, isExact: boolean): boolean {
  if (a === null || b === null || Object.is(a, b)) return Object.is(a, b);
  if (typeof a === "string" && typeof b === "string" && (!isExact || scaleOf(a) === scaleOf(b))) return false;
  const scale = Math.min(...[a, b].map((cell) => (typeof cell === "string" ? scaleOf(cell) : Infinity)));
  return Math.abs(Number(a) - Number(b)) <= 10 ** -scale / 2 + Math.abs(Number(b)) * RELATIVE_ERROR;
}

function sorted({ rows, isExact }: Answer): (readonly Cell[])[] {
  const keyOf = (row: readonly Cell[]): string =>
    JSON.stringify(
      row.map((cell, at) =>
        cell !== null && (isExact[at] || typeof cell === "number") ? Math.fround(Number(cell)) : cell,
      ),
    );
  return rows
    .map((row) => ({ row, key: keyOf(row) + JSON.stringify(row) }))
    .toSorted((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ row }) => row);
}

/** The first way in which two answers differ, if they do. */
export function difference(ours: Answer, theirs: Answer, isOrdered: boolean): string | undefined {
  if (ours.rows.length !== theirs.rows.length) return `${ours.rows.length} rows against ${theirs.rows.length}`;
  const [a, b] = [ours, theirs].map((answer) => (isOrdered ? answer.rows : sorted(answer)));
  const at = a.findIndex(
    (row, position) =>
      row.length !== b[position].length ||
      row.some((cell, column) => !sameCell(cell, b[position][column], ours.isExact[column] && theirs.isExact[column])),
  );
  return at < 0 ? undefined : `row ${at + 1} is ${JSON.stringify(a[at])} against ${JSON.stringify(b[at])}`;
}
