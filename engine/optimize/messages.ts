import type { Message } from "../plan/trace.ts";

/** The English for each reason. `{name}` stands for a value. */
export const MESSAGES = {
  batch: "This plan is too large to show one rewrite at a time, so this step makes {count} at once.",
} as const;

export type MessageKey = keyof typeof MESSAGES;

const LONGEST_VALUE = 100;

export function message(key: MessageKey, values: Message["values"] = {}): Message {
  const clipped = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "string" && value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE - 1)}…` : value,
  ]);
  return { key, values: Object.fromEntries(clipped) };
}

export function renderMessage({ key, values }: Message): string {
  return MESSAGES[key as MessageKey].replaceAll(/\{(\w+)\}/g, (_, name: string) =>
    values[name].toLocaleString("en-US"),
  );
}
