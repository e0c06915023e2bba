import { quoted } from "../wording.ts";
import type { Reading } from "./readings.ts";

/** What spreadsheets, R, pandas and databases write for a missing value. In a text column these stay text. */
const NO_VALUE = /^(|null|none|nan|na|n\/a|#n\/a|#(div\/0|value|ref|num)!|#name\?|<na>|nat|\\n|-|–|—)$/i;
/** The digits and punctuation of Chinese and Japanese keyboards. */
const FULL_WIDTH = /[！-～]/g;

function narrowed(wide: string): string {
  return wide.normalize("NFKC");
}

/** What a reading changed in a column's cells. */
export interface Respellings {
  /** The first cell whose spelling changed. */
  example?: { readonly text: string; readonly plain: string };
  /** The words that were taken for NULL, and the currency signs that were left out. */
  readonly nullWords: Set<string>;
  readonly currencies: Set<string>;
}

/** A cell as Hive spells it, null if it stands for no value, or undefined if it does not fit the reading. */
export function respellCell(cell: string, reading: Reading, changes: Respellings): string | null | undefined {
  const text = cell.trim();
  if (NO_VALUE.test(text)) {
    if (text !== "") changes.nullWords.add(text);
    return null;
  }
  const plain = reading.respell(text.replace(FULL_WIDTH, narrowed));
  if (plain === undefined || plain === text) return plain;
  changes.example ??= { text, plain };
  const currency = /\p{Sc}/u.exec(text);
  // Amounts in different currencies cannot be added up.
  return currency && changes.currencies.add(currency[0]).size > 1 ? undefined : plain;
}

export function respellingNotes(column: string, { example, nullWords }: Respellings): string[] {
  return [
    example !== undefined &&
      `In column ${column}, values such as ${quoted(example.text)} were read as ${example.plain}.`,
    nullWords.size > 0 && `In column ${column}, ${[...nullWords].map(quoted).join(" and ")} became NULL.`,
  ].filter((note) => note !== false);
}
