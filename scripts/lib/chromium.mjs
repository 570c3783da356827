import { existsSync } from "node:fs";
import { onPath } from "./programs.mjs";
import { installFromApt } from "./system-packages.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const USUAL_PLACES = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];

const installed = () => process.env.TAUTLINE_CHROMIUM ?? onPath(...NAMES) ?? USUAL_PLACES.find(existsSync);

export function findChromium() {
  if (!installed()) installFromApt("chromium", "fonts-dejavu-core");
  const path = installed();
  if (!path)
    throw new Error(
      "Chromium was not found. Install chromium or Google Chrome, or set TAUTLINE_CHROMIUM to its path.",
    );
  return path;
}

const launchOptions = () => ({
  executablePath: findChromium(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
  ],
});

/** A headless Chromium that can reach nothing but this machine's loopback. */
export async function launchChromium() {
  const { chromium } = await import("playwright-core");
  return chromium.launch(launchOptions());
}

/** The same with one page for code-server. It has a cache on disk, or each reload would compile all of VS Code. */
export async function openPage(options) {
  const { chromium } = await import("playwright-core");
  const context = await chromium.launchPersistentContext("", {
    ...launchOptions(),
    // Compressing the workbench takes the server seconds.
    extraHTTPHeaders: { "Accept-Encoding": "identity" },
    ...options,
  });
  return { page: context.pages()[0], close: () => context.close() };
}
