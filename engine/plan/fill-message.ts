import type { Message, Reason } from "./trace.ts";

/** Puts a message's values where its wording has `{name}`. */
export function fillMessage(wording: string, values: Message["values"]): string {
  return wording.replaceAll(/\{(\w+)\}/g, (_, name: string) => values[name].toLocaleString("en-US"));
}

export function renderMessage({ english, values }: Reason): string {
  return fillMessage(english, values);
}
