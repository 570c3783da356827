import { readScene } from "../compile/read-scene";
import type { Scene, SceneSource } from "../compile/scene";
import { whyNotProjecting } from "../solver/methods/registry";
import { explain } from "./explain";
import type { Explanation, Sweep, SweepParameter } from "./explanation";
import { sweep, sweepParameters } from "./sweep";
import type { Progress } from "./work";

export interface ExplainResult {
  readonly explanation: Explanation;
  /** What the scene can be swept over. */
  readonly parameters: readonly SweepParameter[];
}

type Report = (progress: Progress) => void;

function sceneOf({ text, format, files }: SceneSource): Scene {
  const { scene } = readScene(text, { format, files });
  if (!scene) throw new Error("The scene has errors.");
  const refusal = whyNotProjecting(scene.model, "Explain");
  if (refusal) throw new Error(refusal);
  return scene;
}

export const ANALYSIS_JOBS = {
  explain(source: SceneSource, report: Report): ExplainResult {
    const scene = sceneOf(source);
    return { explanation: explain(scene, report), parameters: sweepParameters(scene) };
  },
  sweep(data: SceneSource & { readonly parameter: SweepParameter }, report: Report): Sweep {
    return sweep(sceneOf(data), data.parameter, report);
  },
};
