import type { Explanation, Fix, Sweep, SweepParameter } from "../explain/explanation";

export { CAUSE_TITLES, parseStrain } from "../explain/explanation";
export type { Cause, CauseCode, Profile, Sag, Sweep, SweepParameter } from "../explain/explanation";

/** The fixes' texts stay with the session: the view names a fix by its place. */
export type ShownFix = Omit<Fix, "text">;
export type ShownExplanation = Omit<Explanation, "fixes"> & { readonly fixes: readonly ShownFix[] };

export interface ExplainReport {
  /** Counts up with each explanation. */
  readonly serial: number;
  readonly explanation: ShownExplanation;
  /** What the scene can be swept over. */
  readonly parameters: readonly SweepParameter[];
}

export interface ExplainStatus {
  /** False where nothing can run in the background, as in a handout. */
  readonly available: boolean;
  /** Whether the scene has changed since the report was made. */
  readonly outOfDate: boolean;
  readonly running: {
    readonly job: "explain" | "sweep";
    readonly title: string;
    readonly share: number;
  } | null;
  /** Why the last job gave nothing. */
  readonly problem: string | null;
}

export type ExplainViewMessage =
  | { readonly type: "explain" }
  | { readonly type: "explainSweep"; readonly parameter: SweepParameter }
  | { readonly type: "explainCancel" }
  | { readonly type: "explainApply"; readonly serial: number; readonly fix: number };

export type ExplainHostMessage =
  /** Also drops the sweep, which was of the scene before. */
  | { readonly type: "explainReport"; readonly report: ExplainReport }
  | { readonly type: "explainSwept"; readonly sweep: Sweep }
  | { readonly type: "explainStatus"; readonly status: ExplainStatus };
