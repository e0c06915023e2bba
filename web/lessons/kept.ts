// A browser may refuse its storage, and lessons work without it.
const PREFIX = "glasshive.lessons.";

type Key = "draft" | `done.${string}`;

export function recall(key: Key): string | undefined {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether that worked. */
export function keep(key: Key, value: string): boolean {
  try {
    localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}
