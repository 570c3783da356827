import type { Item } from "../model/model";

// What Explain answers with. All of it is plain, finite data, so it survives a worker, a webview and JSON.

export type CauseCode =
  | "too-few-passes"
  | "mass-ratio"
  | "order"
  | "low-stiffness"
  | "slack"
  | "elastic"
  | "taut"
  | "impossible"
  | "unstable-spring"
  | "overshoot"
  | "degenerate"
  | "mistake";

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
}

/** The solver's share of the sag, the most that any node hangs off its exact depth, or the max residual. */
export type Measure = "solver's sag" | "worst droop" | "residual";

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
  /** The solver's share of the sag with the fix, or where there is no sag the max residual. */
  readonly solver: number;
  /** What it is ranked by: the size of `solver`, or the worst droop where that would hide the error. */
  readonly error: number;
  /** The whole sag with the fix. */
  readonly total: number | null;
  /** Its error as a share of the scene's. Null if the scene is too unstable to have one. */
  readonly left: number | null;
  /** Its projections per frame over the scene's. */
  readonly cost: number;
  /** Where it leaves the nodes. */
  readonly pose: Float64Array;
  /** The whole scene file. */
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
  /** The answer in a sentence. */
  readonly summary: string;
  readonly health: "healthy" | "flawed" | "unstable" | "unknown";
  /** What the fixes' `error` is. */
  readonly measure: Measure;
  readonly sag: Sag | null;
  readonly peak: Peak | null;
  readonly rate: number | null;
  readonly convergence: Convergence | null;
  /** Weightiest first. */
  readonly causes: readonly Cause[];
  /** Least error first, and the cheaper of two that leave the same. */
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

export const SWEEP_PARAMETERS = ["passes", "substeps", "dt", "omega", "links", "endMass"] as const;
export type SweepParameter = (typeof SWEEP_PARAMETERS)[number];

export interface Sweep {
  readonly parameter: SweepParameter;
  readonly measure: Measure;
  /** The scene's own value. */
  readonly current: number;
  /** Ascending. */
  readonly values: Float64Array;
  /** NaN where the scene is unstable. */
  readonly errors: Float64Array;
  readonly notes: readonly string[];
}
