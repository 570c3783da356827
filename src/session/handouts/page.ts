import type { Sliced } from "../../base/slices";
import type { Scene } from "../../compile/scene";
import type { SceneFormat } from "../../formats/registry";
import type { Recording } from "../../verify/recording";
import type { Place } from "../place";
import { escapeMarkup } from "./markup";
import { packRecording, type PackedRecording } from "./packed-recording";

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
  readonly drags: Place["drags"];
  readonly recordings: readonly { readonly title: string; readonly recording: PackedRecording }[];
}

/** What a view shows that is not in the scene's text. */
export interface Unwritten {
  readonly drags?: Place["drags"];
  readonly runs?: readonly { readonly title: string; readonly recording?: Recording }[];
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
export function* handoutPage(
  { text, format, files, model }: Scene,
  fileName: string,
  assets: PageAssets,
  { drags = [], runs = [] }: Unwritten = {},
): Sliced<string> {
  const recordings = [];
  for (const { title, recording } of runs) {
    if (recording) recordings.push({ title, recording: yield* packRecording(recording) });
  }
  const data: PageData = { fileName, text, format, files: [...files], drags, recordings };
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
