import type {
  Explanation,
  Figure,
  Fix,
  Strain,
  Sweep,
  SweepParameter,
  SweepValue,
} from "../explain/explanation";
import type { Progress } from "../explain/work";

export { CAUSE_TITLES, parseStrain } from "../explain/explanation";
export type { Cause, Profile, Sag, Strain, Sweep, SweepParameter, SweepValue } from "../explain/explanation";
export { SWEEP_AXES, parseRange } from "../explain/sweep/range";
export { percent, pointText } from "../explain/words";

/** The fixes' texts stay with the session: the view names a fix by its place. */
export type ShownFix = Omit<Fix, "text">;
export type ShownExplanation = Omit<Explanation, "fixes"> & { readonly fixes: readonly ShownFix[] };

/** What Explain is asked. It lasts until the user changes it. */
export interface ExplainQuestion {
  /** 0 for the scene's own, and i for `compare[i - 1]`. */
  readonly run: number;
  readonly maxStrain?: number;
}

export interface ExplainReport {
  /** Counts up with each explanation. */
  readonly serial: number;
  readonly question: ExplainQuestion;
  readonly explanation: ShownExplanation;
  /** What the scene can be swept over. */
  readonly parameters: readonly SweepParameter[];
}

/** A fix that is in the text, with what was measured without it and with it. */
export interface AppliedFix extends Pick<Fix, "title" | "strain" | "error" | "cost"> {
  readonly before: { readonly strain: Strain; readonly figure: Figure };
  /** Null if it has none, or the scene cannot take it. */
  readonly expectation: string | null;
  /** Whether the scene has that expectation. */
  readonly expected: boolean;
}

export interface ExplainStatus {
  /** False where nothing can run in the background. */
  readonly available: boolean;
  readonly isGame: boolean;
  readonly question: ExplainQuestion;
  /** The place in `SceneInfo.runs` of the run that is asked about, unless it is not on show. */
  readonly shownAs: number | null;
  /** What has changed since the report was made, if anything. */
  readonly outOfDate: "scene" | "question" | null;
  readonly running: (Progress & { readonly job: "explain" | "sweep" }) | null;
  /** Why the last job gave nothing. */
  readonly problem: string | null;
  /** The place of the fix that is being run beside the scene. */
  readonly beside: number | null;
  readonly applied: AppliedFix | null;
}

export type ExplainViewMessage =
  /** Without a question, the last one is asked again. */
  | { readonly type: "explain"; readonly question?: ExplainQuestion }
  | {
      readonly type: "explainSweep";
      readonly parameter: SweepParameter;
      readonly values?: readonly SweepValue[];
    }
  | { readonly type: "explainCancel" }
  /** Edits a scene, or saves a game's fix beside it. */
  | { readonly type: "explainApply"; readonly serial: number; readonly fix: number }
  /** Runs a fix beside the scene, or stops that if it is there already. */
  | { readonly type: "explainBeside"; readonly serial: number; readonly fix: number }
  /** Adds the applied fix's expectation to the scene. */
  | { readonly type: "explainExpect" };

export type ExplainHostMessage =
  /** Also drops the sweep, which was of the scene before. */
  | { readonly type: "explainReport"; readonly report: ExplainReport }
  | { readonly type: "explainSwept"; readonly sweep: Sweep }
  | { readonly type: "explainStatus"; readonly status: ExplainStatus };
