import type { ReactNode } from "react";
import { type Message, fillMessage, renderMessage } from "../../engine/index.ts";
import { useLanguage } from "../i18n/catalogue.ts";

/** Stands in for the backticks in users' own names while those that mark code are found. */
const OWN_BACKTICK = "\uE000";

interface SentenceProps {
  readonly reason: Message;
  /** Gives the English. */
  readonly render?: (message: Message) => string;
}

/** A message, with the parts that its wording puts in backticks set as code. */
export function Sentence({ reason: { key, values }, render = renderMessage }: SentenceProps): ReactNode {
  const masked = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "string" ? value.replaceAll("`", OWN_BACKTICK) : value,
  ]);
  const shown = Object.fromEntries(masked);
  const wording = useLanguage().translation?.reasons[key];
  return (wording ? fillMessage(wording, shown) : render({ key, values: shown }))
    .split("`")
    .map((part) => part.replaceAll(OWN_BACKTICK, "`"))
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));
}
