import type { SceneSource } from "../compile/scene";
import { explain } from "./explain";
import type { Explanation, Sweep, SweepParameter, SweepValue } from "./explanation";
import { readRun, type Subject } from "./subject";
import { sweep, sweepParameters } from "./sweep/sweep";
import type { Progress } from "./work";

export interface ExplainResult {
  readonly explanation: Explanation;
  /** What the scene can be swept over. */
  readonly parameters: readonly SweepParameter[];
}

type Report = (progress: Progress) => void;

/** `run` is 0 for the scene's own, and i for `compare[i - 1]`. */
export type SubjectSource = SceneSource & { readonly run?: number };

export type ExplainRequest = SubjectSource & { readonly maxStrain?: number };
export type SweepRequest = ExplainRequest & {
  readonly parameter: SweepParameter;
  readonly values?: readonly SweepValue[];
};

export function sceneOf(source: SubjectSource): Subject {
  const { subject, error } = readRun(source);
  if (subject) return subject;
  throw new Error(error ? `This run has an error: ${error}` : "The scene has errors.");
}

export const ANALYSIS_JOBS = {
  explain(source: ExplainRequest, report: Report): ExplainResult {
    const scene = sceneOf(source);
    return {
      explanation: explain(scene, { report, maxStrain: source.maxStrain }),
      parameters: sweepParameters(scene),
    };
  },
  sweep(request: SweepRequest, report: Report): Sweep {
    const { parameter, values, maxStrain } = request;
    return sweep(sceneOf(request), parameter, { values, maxStrain, report });
  },
};
