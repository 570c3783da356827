import type { Scene, SceneFormat } from "../../scene/scene";
import { escapeMarkup } from "./markup";

/** The bundle of `entries/handout.ts`. */
export interface PageAssets {
  readonly script: string;
  readonly style: string;
}

/** What the page holds of its scene, as JSON. */
export interface PageData {
  readonly fileName: string;
  readonly text: string;
  readonly format: SceneFormat;
  readonly files: readonly [name: string, file: string | { readonly problem: string }][];
}

export const PAGE_IDS = {
  data: "tautline-scene",
  script: "tautline-script",
  style: "tautline-style",
} as const;

// The page can reach nothing outside itself.
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'wasm-unsafe-eval'",
  "style-src 'unsafe-inline'",
  "worker-src blob:",
  "font-src data:",
  "img-src blob: data:",
].join("; ");

/** One HTML file with the view, the solver and a scene inside. */
export function handoutPage(
  { text, format, files, model }: Scene,
  fileName: string,
  assets: PageAssets,
): string {
  const data: PageData = { fileName, text, format, files: [...files] };
  const title = escapeMarkup(model.title || fileName);
  // Inside a script element, only these can end it or change how its end is found.
  const script = assets.script.replace(/<(?=\/script|!--)/gi, "\\x3C");
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title}</title>
<style id="${PAGE_IDS.style}">${assets.style}</style>
</head>
<body>
<noscript>This page steps a solver, and needs JavaScript.</noscript>
<script id="${PAGE_IDS.data}" type="application/json">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>
<script id="${PAGE_IDS.script}">${script}</script>
</body>
</html>
`;
}

export async function readPageAssets(readAsset: (name: string) => Promise<string>): Promise<PageAssets> {
  const [script, style] = await Promise.all(["handout.js", "handout.css"].map((name) => readAsset(name)));
  return { script, style };
}
