/** The path of a Chrome or Chromium, which is installed if there is none. */
export function findChromium(): string;
