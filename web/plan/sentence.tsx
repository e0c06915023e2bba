import type { ReactNode } from "react";
import { EXPLAIN_MESSAGES, FINDING_MESSAGES, type Message, type Reason, fillMessage } from "../../engine/index.ts";
import { useLanguage } from "../i18n/catalogue.ts";

const FINDINGS: Readonly<Record<string, string>> = { ...FINDING_MESSAGES, ...EXPLAIN_MESSAGES };
/** Stands in for the backticks in users' own names while those that mark code are found. */
const OWN_BACKTICK = "\uE000";

/** A rule's reason or a finding, in the page's language: words and code by turns. */
export function sentenceOf({ key, values, english = FINDINGS[key] }: Message & Partial<Reason>): string[] {
  const masked = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "string" ? value.replaceAll("`", OWN_BACKTICK) : value,
  ]);
  return fillMessage(useLanguage.getState().translation?.reasons[key] ?? english, Object.fromEntries(masked))
    .split("`")
    .map((part) => part.replaceAll(OWN_BACKTICK, "`"));
}

export function Sentence({ reason }: { reason: Message }): ReactNode {
  useLanguage();
  return sentenceOf(reason).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
