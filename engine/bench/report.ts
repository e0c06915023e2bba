export interface Times {
  readonly first: number;
  readonly warm: number;
}

interface Measured {
  readonly name: string;
  readonly rows?: number;
  readonly ours: Times;
  readonly peer: Times | undefined;
}

export type Outcome = Measured | { readonly name: string; readonly problem: string };

const NAME_WIDTH = 16;

function line(name: string, cells: readonly string[]): string {
  return (name.padEnd(NAME_WIDTH) + cells.map((cell) => cell.padStart(13)).join("")).trimEnd();
}

export const HEADING = line("", [
  "rows",
  "ours first",
  "ours warm",
  "DuckDB first",
  "DuckDB warm",
  "ratio first",
  "ratio warm",
]);

export function caseLine(outcome: Outcome): string {
  if ("problem" in outcome) return outcome.name.padEnd(NAME_WIDTH) + outcome.problem;
  const { name, rows, ours, peer } = outcome;
  const times = [ours, ...(peer ? [peer] : [])].flatMap(({ first, warm }) => [first.toFixed(1), warm.toFixed(1)]);
  const ratios = peer ? [peer.first / ours.first, peer.warm / ours.warm].map((ratio) => `${ratio.toFixed(2)}x`) : [];
  return line(name, [String(rows ?? ""), ...times, ...ratios]);
}

function geometricMean(times: readonly Times[]): Times {
  const mean = (key: keyof Times): number =>
    Math.exp(times.reduce((sum, time) => sum + Math.log(time[key]), 0) / times.length);
  return { first: mean("first"), warm: mean("warm") };
}

export function summaryLine(outcomes: readonly Outcome[]): string {
  const measured = outcomes.filter((outcome) => "ours" in outcome);
  if (measured.length === 0) return "No case was measured.";
  const peers = measured.flatMap(({ peer }) => peer ?? []);
  const means = caseLine({
    name: "geometric mean",
    ours: geometricMean(measured.map(({ ours }) => ours)),
    peer: peers.length > 0 ? geometricMean(peers) : undefined,
  });
  return measured.length === outcomes.length ? means : `${means}  (only ${measured.length} of ${outcomes.length})`;
}
