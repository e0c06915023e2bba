import type { TextVector } from "../../columns/column.ts";
import { type HiveType, sameType, STRING } from "../../types/hive-type.ts";
import { cellsOf, textAt } from "../cells/cells.ts";
import { type Conversion, misfitError, parseDraft, printDraft } from "../import/convert.ts";
import type { Question, ReadOptions } from "../import/options.ts";
import type { Draft, RawTable } from "../import/reader.ts";
import type { Pace } from "../pace.ts";
import { quoted } from "../wording.ts";
import { agree, type Attempt, attemptReading } from "./attempt.ts";
import { FAMILIES, type Family, insistent } from "./readings.ts";
import { respellingNotes } from "./respell.ts";
import { serialNote } from "./serial-dates.ts";

/** The readings that fit every cell of a column. There are two only if they give different values. */
export interface Verdict {
  readonly family: Family;
  readonly fits: readonly Attempt[];
  /** Whether the rival reading failed. */
  readonly isEvidence: boolean;
}

interface Failure {
  readonly family: Family;
  readonly attempt: Attempt;
}

/** Whether a spreadsheet may have saved the file. */
function isFromSheet({ delimiter }: RawTable): boolean {
  return delimiter !== undefined && delimiter !== "\x01";
}

const GLANCE_CELLS = 20;

/** Whether most of a column's first values fit a reading that failed on the very first. */
function fitsMostly({ pieces }: Draft, { reading }: Attempt): boolean {
  const cells = cellsOf(pieces[0].vector as TextVector);
  const texts = Array.from({ length: Math.min(cells.count, GLANCE_CELLS) }, (_, cell) => textAt(cells, cell).trim());
  return texts.filter((text) => reading.respell(text) !== undefined).length * 2 > texts.filter(Boolean).length;
}

/** Says why no reading fits: in a note, or in an error if the column's type was chosen. */
function explain(conversion: Conversion, draft: Draft, failures: readonly Failure[]): void {
  const [first] = failures.toSorted((a, b) => b.attempt.values - a.attempt.values);
  const isLate = first?.attempt.values > 0;
  const mostly = isLate ? first : failures.find(({ attempt }) => attempt.misfit && fitsMostly(draft, attempt));
  const furthest = mostly ?? first;
  if (!furthest?.attempt.misfit) return;
  const { text, row } = furthest.attempt.misfit;
  if (draft.wanted) throw misfitError(conversion, draft, draft.wanted, text, row);
  if (/^0\d+$/.test(text) && furthest.family.noun === "a number") {
    draft.notes.push(`Column ${draft.name} is text, to keep the leading zeros of ${quoted(text)}.`);
  } else if (mostly) {
    const place = conversion.raw.placeOf(row);
    draft.notes.push(
      `Column ${draft.name} is text, as ${quoted(text)} on ${place} is not ${furthest.family.noun} like those ${isLate ? "above" : "below"}.`,
    );
  }
}

/** The first family that fits a column, or else how each reading failed. */
export async function judge(
  draft: Pick<Draft, "families" | "pieces" | "wanted">,
  pace: Pace,
): Promise<Verdict | Failure[]> {
  const failures = [];
  for (const family of draft.families) {
    const attempts: Attempt[] = [];
    for (const reading of family.readings) attempts.push(await attemptReading(reading, draft.pieces, pace));
    const fits = attempts.filter(({ misfit, values }) => !misfit && (values > 0 || draft.wanted));
    if (fits.length === 2 && agree(fits[0], fits[1])) return { family, fits: [fits[0]], isEvidence: false };
    if (fits.length > 0) return { family, fits, isEvidence: fits.length < attempts.length };
    failures.push(...attempts.map((attempt) => ({ family, attempt })));
  }
  return failures;
}

export function typeOf(family: Family, { vectors }: Attempt, pace: Pace): Promise<HiveType | undefined> {
  return family.typeOf(async (test) => {
    for (const vector of vectors) {
      if (!test(cellsOf(vector))) return false;
      await pace.breathe();
    }
    return true;
  });
}

async function convert(conversion: Conversion, draft: Draft, family: Family, attempt: Attempt): Promise<void> {
  const { name, notes } = draft;
  const type = draft.wanted ?? (await typeOf(family, attempt, conversion.pace));
  if (!type) {
    notes.push(`Column ${name} is text, as no numeric type holds all of its digits.`);
    return;
  }
  await parseDraft(conversion, draft, type, attempt.vectors);
  notes.push(...respellingNotes(name, attempt));
}

/** Settles a column such as 01/02/2024 or 1,234 by the user's answer or the rest of the file, or else asks. */
async function settle(
  conversion: Conversion,
  draft: Draft,
  { family, fits }: Verdict,
  proven: ReadonlySet<string>,
  options: ReadOptions,
): Promise<Question | undefined> {
  const { delimiter = ",", placeOf } = conversion.raw;
  const { option = "dateOrder" } = family;
  const answered = fits.find(({ reading }) => reading.answer === options[option]);
  const backed = fits.filter(({ reading }) => proven.has(reading.answer));
  // Where a comma is the decimal mark, cells are separated by semicolons, and thousands are seldom marked at all.
  const usual = fits.find(
    ({ reading, example }) => reading.answer === "point" && (delimiter.startsWith(",") || example === undefined),
  );
  const chosen = answered ?? (backed.length === 1 ? backed[0] : usual);
  const { example: { text = "" } = {}, exampleRow: row = 0 } = fits.find((fit) => fit.example) ?? {};
  if (!chosen) {
    const manners = fits.map(({ reading }) => reading.manner).join(" or ");
    return {
      option,
      message: `Values of ${draft.name}, such as ${quoted(text)} on ${placeOf(row)}, can be read ${manners}.`,
    };
  }
  if (!answered && (chosen !== usual || delimiter.startsWith(";"))) {
    const reason = backed.length === 1 ? ", like other columns" : "";
    draft.notes.push(`Values of ${draft.name} such as ${quoted(text)} were read ${chosen.reading.manner}${reason}.`);
  }
  await convert(conversion, draft, family, chosen);
  return undefined;
}

/** Leaves a column only the readings of its chosen type, or converts it at once if that has just one spelling. */
async function aimAt(conversion: Conversion, draft: Draft, wanted: HiveType): Promise<void> {
  const isDone = (): boolean => sameType(draft.type, wanted);
  if (!isDone() && draft.type !== STRING) await printDraft(draft, conversion.pace);
  const family = [...draft.families, ...FAMILIES].find(({ holds }) => holds(wanted));
  draft.families = family && !isDone() ? [insistent(family, isFromSheet(conversion.raw))] : [];
  if (!family && !isDone()) await parseDraft(conversion, draft, wanted);
}

/** Gives each column its chosen type, or the one that all of its cells fit. Tells of the first that is in doubt. */
export async function inferTypes(raw: RawTable, options: ReadOptions, pace: Pace): Promise<Question | undefined> {
  const conversion = { raw, pace };
  const proven = new Set(raw.drafts.flatMap(({ proves }) => proves ?? []));
  const undecided = new Map<Draft, Verdict>();
  const step = (1 - pace.fraction) / (raw.drafts.length + 1);
  for (const draft of raw.drafts) {
    if (draft.wanted) await aimAt(conversion, draft, draft.wanted);
    const verdict = await judge(draft, pace);
    pace.fraction += step;
    if (Array.isArray(verdict)) {
      explain(conversion, draft, verdict);
      continue;
    }
    if (verdict.isEvidence) proven.add(verdict.fits[0].reading.answer);
    if (verdict.fits.length === 1) await convert(conversion, draft, verdict.family, verdict.fits[0]);
    else undecided.set(draft, verdict);
  }
  const questions = [];
  for (const [draft, verdict] of undecided) questions.push(await settle(conversion, draft, verdict, proven, options));
  for (const draft of isFromSheet(raw) ? raw.drafts : []) {
    const note = draft.wanted ? undefined : serialNote(draft);
    if (note) draft.notes.push(note);
  }
  return questions.find(Boolean);
}
