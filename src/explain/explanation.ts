import type { Item } from "../model/model";

// What Explain answers with. All of it is plain, finite data, so it survives a worker, a webview and JSON.

export const CAUSE_TITLES = {
  "too-few-passes": "Too few passes",
  "mass-ratio": "Mass ratio",
  order: "Order",
  "low-stiffness": "Low stiffness",
  slack: "Slack",
  elastic: "Elasticity",
  taut: "Taut",
  impossible: "Impossible lengths",
  "unstable-spring": "Unstable spring",
  overshoot: "Overshoot",
  degenerate: "Degenerate",
  mistake: "Mistake",
  motion: "Motion",
  "start-error": "Error at the start",
  unheld: "Unheld",
  "contact-conflict": "Contacts against links",
  "energy-loss": "Energy loss",
  "energy-gain": "Energy gain",
  "order-bias": "Order bias",
  floppy: "Floppy",
  limit: "Past a limit",
  "low-inertia": "Low inertia",
  setting: "A setting",
  unexplained: "Unexplained",
} as const;
export type CauseCode = keyof typeof CAUSE_TITLES;

export type Verdict = "healthy" | "trouble" | "unknown";

/** Each is null where it was not measured. A still solve has its strain at the end of its budget as both. */
export interface Strain {
  /** Null too for a scene that has no rest by its nature. */
  readonly rest: number | null;
  readonly peak: number | null;
}

/** How far a game's joints come apart, or its links are off their lengths, in its own units. */
export interface Gap {
  /** The largest at the end of any frame, with that frame and the joint. */
  readonly peak: number;
  readonly frame: number;
  readonly constraint: string | null;
  readonly rest: number | null;
}

/** The measured thing that is furthest past its limit. The fixes are ranked by it. */
export interface Figure {
  /** Such as "peak strain". */
  readonly label: string;
  /** In `unit`. Null if the scene is too unstable to have one. */
  readonly value: number | null;
  readonly unit: "%" | "°" | "";
}

/** The depth at rest, under the highest pin that it hangs from, of what hangs lowest. The shares sum to `total`. */
export interface Sag {
  readonly particle: string;
  readonly total: number;
  /** With every link rigid, solved exactly. */
  readonly geometry: number;
  /** What springs and compliance add. */
  readonly elastic: number;
  /** What unfinished passes add. */
  readonly solver: number;
  /** If not, the depth is a mean of 60 frames. */
  readonly settled: boolean;
  /** False for such a thing as a door, whose depth says nothing. */
  readonly hangs: boolean;
}

export interface Peak {
  /** Summed over the links. */
  readonly stretch: number;
  readonly frame: number;
}

/** How far a still solve gets. */
export interface Convergence {
  readonly passes: number;
  /** The max residual that they leave. Null if they diverge. */
  readonly residual: number | null;
  readonly target: number;
  /** Beyond `passes`, until the max residual is under `target`. Null if no number will do. */
  readonly morePasses: number | null;
  /** Whether they were run, as against foreseen from the rate. */
  readonly counted: boolean;
}

export interface Cause {
  readonly code: CauseCode;
  readonly message: string;
  /** What it concerns, most concerned first. */
  readonly ids: readonly string[];
  readonly items: readonly Item[];
}

export interface Fix {
  readonly title: string;
  /** What it changes, and what to weigh against it. */
  readonly detail: string;
  /** What it did when it was run, in a sentence or two, with the figures before and after. */
  readonly outcome: string;
  /** A few lines that show the change in a game loop. */
  readonly code: string;
  readonly strain: Strain;
  /** Only for a game. */
  readonly gap?: Gap;
  /** Null without a target. */
  readonly meetsTarget: boolean | null;
  /** An expression for `expect` that holds with the fix. */
  readonly expectation: string | null;
  /** The solver's share of the sag with the fix, or where there is no sag the max residual. */
  readonly solver: number;
  /** The explanation's `figure` with the fix. */
  readonly error: number;
  /** The whole sag with the fix. */
  readonly total: number | null;
  /** Its error as a share of the scene's. Null if the scene is too unstable to have one. */
  readonly left: number | null;
  /** Its projections per frame over the scene's. Null for a game's knob of which that is not known. */
  readonly cost: number | null;
  /** Where it leaves the nodes. Null for a game. */
  readonly pose: Float64Array | null;
  /** The whole scene file; or for a game, a module that imports it and applies the fix. */
  readonly text: string;
}

/** The links from the pin down to what hangs lowest, and on to a second pin if there is one. */
export interface Profile {
  readonly constraints: Int32Array;
  readonly tension: Float64Array;
  readonly exactTension: Float64Array;
  readonly stretch: Float64Array;
  readonly exactStretch: Float64Array;
}

export interface Explanation {
  readonly verdict: Verdict;
  /** What is wrong, with its number; or what was checked; or what could not be. */
  readonly summary: string;
  /** The place in `causes` of the one that says why. Null unless there is trouble. */
  readonly why: number | null;
  /** With the frame and the constraint of the peak. */
  readonly strain: Strain & { readonly frame: number | null; readonly constraint: string | null };
  /** Only for a game: what ran it, and its gaps if they were measured. */
  readonly engine?: string;
  readonly gap?: Gap | null;
  readonly figure: Figure;
  /** The strain that was asked for, whether the scene or else a fix meets it, and that in a sentence. */
  readonly target: { readonly maxStrain: number; readonly met: boolean; readonly message: string } | null;
  readonly sag: Sag | null;
  readonly peak: Peak | null;
  readonly rate: number | null;
  readonly convergence: Convergence | null;
  /** Weightiest first. */
  readonly causes: readonly Cause[];
  /** Least error first, and the cheaper of two that leave the same. With a target, the cheapest that meets it. */
  readonly fixes: readonly Fix[];
  /** Remedies that were run and are not offered, each with why. */
  readonly rejected: readonly { readonly title: string; readonly reason: string }[];
  /** What was left out, or could not be found. */
  readonly notes: readonly string[];
  readonly restPose: Float64Array | null;
  readonly exactPose: Float64Array | null;
  /** Each constraint's force at rest. */
  readonly tension: Float64Array | null;
  readonly profile: Profile | null;
}

export const SWEEP_PARAMETERS = [
  "passes",
  "substeps",
  "dt",
  "omega",
  "links",
  "endMass",
  "order",
  "method",
] as const;
export type SweepParameter = (typeof SWEEP_PARAMETERS)[number];
/** A number, or the name of an order or a method. */
export type SweepValue = number | string;

/** Each column has a figure for each of `values`, or NaN where there is none. */
export interface Sweep {
  readonly parameter: SweepParameter;
  /** The scene's own value, which is among `values`. */
  readonly current: SweepValue;
  /** Numbers ascend. */
  readonly values: readonly SweepValue[];
  readonly unstable: readonly boolean[];
  readonly strain: { readonly rest: Float64Array; readonly peak: Float64Array };
  /** The one that the scene's report leads with. A strain has a limit, in the same unit. */
  readonly figure: Omit<Figure, "value"> & { readonly values: Float64Array; readonly limit: number | null };
  /** What the solver leaves, as a length, and what that is. */
  readonly errors: Float64Array;
  readonly measure: string;
  readonly notes: readonly string[];
}

/** "1%" or "0.01". Null unless it is a strain above 0, and for a bare "5", which may mean either. */
export function parseStrain(text: string): number | null {
  const [, digits, sign] = /^\s*(.*?)\s*(%?)\s*$/s.exec(text) ?? [];
  const strain = Number(digits) / (sign ? 100 : 1);
  return strain > 0 && strain < (sign ? Infinity : 1) ? strain : null;
}
