import type { Sliced } from "../../base/slices";
import type { Scene } from "../../compile/scene";
import type { SceneFormat } from "../../formats/registry";
import { formatExact } from "../../math/format";
import type { PassNumber } from "../../solver/tape";
import type { Recording } from "../../verify/recording";
import type { Place } from "../place";
import type { GuestRun } from "../runs";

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
  /** A game's run, in place of any text. */
  readonly game?: string;
  readonly recordings: readonly {
    readonly title: string;
    readonly recording: PackedRecording;
    readonly leads?: boolean;
  }[];
}

/** What a view shows that is not in the scene's text. */
export interface Unwritten {
  /** How many of a game's frames to record. */
  readonly frames?: number;
  readonly drags?: Place["drags"];
  readonly runs?: readonly Pick<GuestRun, "title" | "recording" | "leads">[];
}

export const GAME_PAGE_FRAMES = 600;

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
  { text, format, files, model, game }: Scene,
  fileName: string,
  assets: PageAssets,
  { drags = [], runs = [], frames = GAME_PAGE_FRAMES }: Unwritten = {},
): Sliced<string> {
  const recordings = [];
  for (const { title, recording, leads } of runs) {
    if (recording) recordings.push({ title, leads, recording: yield* packRecording(recording) });
  }
  const content = game
    ? { text: "", files: [], game: yield* game.pack(frames) }
    : { text, files: [...files] };
  const data: PageData = { fileName, format, drags, recordings, ...content };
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

/** As much of a recording as it takes to play it back. Positions are text, since JSON has no NaN or infinity. */
interface PackedRecording {
  readonly origin: Recording["origin"];
  readonly passes: readonly (PassNumber & { readonly positions: string })[];
}

function* packRecording({ origin, passes }: Recording): Sliced<PackedRecording> {
  const packed = [];
  for (const { frame, substep, pass, positions } of passes) {
    packed.push({ frame, substep, pass, positions: Array.from(positions, formatExact).join(" ") });
    yield;
  }
  return { origin, passes: packed };
}

export function unpackRecording({ origin, passes }: PackedRecording): Recording {
  const numbersIn = (text: string): Float64Array => Float64Array.from(text.match(/\S+/g) ?? [], Number);
  return { origin, passes: passes.map((pass) => ({ ...pass, positions: numbersIn(pass.positions) })) };
}

/** Makes any text safe inside an HTML element or a quoted attribute. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
