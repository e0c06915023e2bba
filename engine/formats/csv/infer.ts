import type { Column } from "../../columns/column.ts";
import { casterOf } from "../../types/cast.ts";
import { type HiveType, STRING } from "../../types/hive-type.ts";
import { cellsOf, textAt } from "../cells/cells.ts";
import { NumberDecoder } from "../cells/number-decoder.ts";
import { scanOf } from "../cells/scan.ts";
import type { Pace } from "../pace.ts";
import { quoted } from "../wording.ts";
import { agree, type Attempt, attemptReading } from "./attempt.ts";
import { DECIMAL_POINT, FAMILIES, type Family, type Reading } from "./readings.ts";

/** A column on its way from text to its type. */
export interface Draft {
  readonly name: string;
  type: HiveType;
  /** Its piece of each block. */
  readonly pieces: Column[];
  readonly notes: string[];
}

/** The readings that fit every cell of a column. There are two only if they give different values. */
interface Verdict {
  readonly family: Family;
  readonly fits: readonly Attempt[];
  /** Whether the rival reading failed. */
  readonly isEvidence: boolean;
}

function explainText(draft: Draft, failures: readonly { family: Family; attempt: Attempt }[]): void {
  const { family, attempt } = failures.toSorted((a, b) => b.attempt.values - a.attempt.values)[0];
  if (!attempt.misfit) return;
  const { text, row } = attempt.misfit;
  if (/^0\d+$/.test(text)) {
    draft.notes.push(`Column ${draft.name} is text, to keep the leading zeros of ${quoted(text)}.`);
  } else if (attempt.values > 0) {
    draft.notes.push(
      `Column ${draft.name} is text, as ${quoted(text)} in row ${row} is not ${family.noun} like those above.`,
    );
  }
}

async function judge(draft: Draft, pace: Pace): Promise<Verdict | undefined> {
  const failures = [];
  for (const family of FAMILIES) {
    const attempts: Attempt[] = [];
    for (const reading of family.readings) attempts.push(await attemptReading(reading, draft.pieces, pace));
    const fits = attempts.filter(({ misfit, values }) => !misfit && values > 0);
    if (fits.length === 2 && agree(fits[0], fits[1])) return { family, fits: [fits[0]], isEvidence: false };
    if (fits.length > 0) return { family, fits, isEvidence: fits.length < attempts.length };
    failures.push(...attempts.map((attempt) => ({ family, attempt })));
  }
  explainText(draft, failures);
  return undefined;
}

async function convert(draft: Draft, family: Family, attempt: Attempt, pace: Pace): Promise<void> {
  const { name, pieces, notes } = draft;
  const type = await family.typeOf(async (test) => {
    for (const vector of attempt.vectors) {
      if (!test(cellsOf(vector))) return false;
      await pace.breathe();
    }
    return true;
  });
  const [scan, cast] = type ? [scanOf(type), casterOf(STRING, type)] : [];
  if (!type || !scan || !cast) {
    notes.push(`Column ${name} is text, as no numeric type holds all of its digits.`);
    return;
  }
  const decoder = new NumberDecoder(type, scan, (cells, cell) => cast(textAt(cells, cell)));
  for (const [block, vector] of attempt.vectors.entries()) {
    decoder.append(cellsOf(vector));
    pace.release(pieces[block]);
    pieces[block] = await pace.keep(type, { vector: decoder.finish().vector, index: pieces[block].index });
  }
  draft.type = type;
  const { example, nullWords } = attempt;
  if (example) notes.push(`In column ${name}, values such as ${quoted(example.text)} were read as ${example.plain}.`);
  if (nullWords.size > 0) notes.push(`In column ${name}, ${[...nullWords].map(quoted).join(" and ")} became NULL.`);
}

/** Settles a column such as 01/02/2024 or 1,234 by what the rest of the file shows, or leaves it as text. */
async function settle(
  draft: Draft,
  { family, fits }: Verdict,
  proven: ReadonlySet<Reading>,
  delimiter: string,
  pace: Pace,
): Promise<void> {
  const backed = fits.filter(({ reading }) => proven.has(reading));
  // Where a comma is the decimal mark, cells are separated by semicolons, and thousands are seldom marked at all.
  const usual = fits.find(
    ({ reading, example }) => reading === DECIMAL_POINT && (delimiter.startsWith(",") || example === undefined),
  );
  const chosen = backed.length === 1 ? backed[0] : usual;
  const example = quoted(fits.map((fit) => fit.example).find(Boolean)?.text ?? "");
  if (!chosen) {
    const manners = fits.map(({ reading }) => reading.manner).join(" or ");
    draft.notes.push(
      `Column ${draft.name} is text, as values such as ${example} are ambiguous: they can be read ${manners}. ` +
        `To make it ${family.noun}, save the file with values spelt like ${family.model}.`,
    );
    return;
  }
  if (chosen !== usual || delimiter.startsWith(";")) {
    const reason = backed.length === 1 ? ", like other columns" : "";
    draft.notes.push(`Values of ${draft.name} such as ${example} were read ${chosen.reading.manner}${reason}.`);
  }
  await convert(draft, family, chosen, pace);
}

/** Gives each text column the type that all of its cells fit. */
export async function inferTypes(drafts: readonly Draft[], delimiter: string, pace: Pace): Promise<void> {
  const proven = new Set<Reading>();
  const undecided = new Map<Draft, Verdict>();
  const step = (1 - pace.fraction) / (drafts.length + 1);
  for (const draft of drafts) {
    const verdict = await judge(draft, pace);
    if (verdict?.isEvidence) proven.add(verdict.fits[0].reading);
    if (verdict?.fits.length === 1) await convert(draft, verdict.family, verdict.fits[0], pace);
    else if (verdict) undecided.set(draft, verdict);
    pace.fraction += step;
  }
  for (const [draft, verdict] of undecided) await settle(draft, verdict, proven, delimiter, pace);
}
