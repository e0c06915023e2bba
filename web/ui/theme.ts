import { create } from "zustand";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

export const useTheme = create<{ readonly isDark: boolean }>(() => ({ isDark: prefersDark.matches }));

export function setDark(isDark: boolean): void {
  useTheme.setState({ isDark });
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
}

prefersDark.addEventListener("change", (event) => setDark(event.matches));
