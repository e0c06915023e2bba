// Finds a Chrome or Chromium for the browser tests and the benchmark, and installs one if there is none.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const APPLICATIONS = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

function installed() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  return [process.env.CHROME_PATH, ...onPath, ...APPLICATIONS, chromium.executablePath()].find(
    (path) => path && existsSync(path),
  );
}

function install(command) {
  spawnSync(command, {
    shell: true,
    stdio: ["ignore", 2, 2],
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
  return installed();
}

/** @returns {string} the path of the program */
export function findChromium() {
  // Debian's package also brings the system libraries that a bare machine lacks.
  const canUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  const path =
    installed() ??
    (canUseApt
      ? install("apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium")
      : undefined) ??
    install("npx playwright install chromium --no-shell");
  if (!path) throw new Error("Found no Chrome or Chromium, and could not install one. Set CHROME_PATH to its program.");
  return path;
}
