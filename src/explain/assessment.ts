import type { Scene } from "../compile/scene";
import type { ConstraintState } from "../constraints/system";
import type { Model } from "../model/model";
import { Solver } from "../solver/solver";
import type { Exact } from "./exact/exact-pose";
import type { Failure } from "./exact/solve";
import type { Measure } from "./explanation";
import type { Hanging } from "./hanging";
import type { RealRun } from "./trials/real-run";
import type { Rest } from "./trials/settle";
import type { StillRun } from "./trials/still-run";
import type { Meter, WorkLimits } from "./work";

export type Trouble = "diverges" | "gains-energy" | "falls" | "jitters";

/** What hangs lowest at rest, and how deep it would hang if the passes finished. */
export interface Depth {
  readonly node: number;
  readonly total: number;
  readonly exact: number;
  /** The node that hangs furthest off its exact depth, by how much, and the longest way from its pins. */
  readonly drooping: number;
  readonly droop: number;
  readonly reach: number;
}

/** One scene, run and measured. The scene itself, each remedy and each point of a sweep get the same. */
export interface Assessment {
  readonly scene: Scene;
  /** A moving scene has `run`, and a still one `still`. */
  readonly run: RealRun | null;
  readonly still: StillRun | null;
  readonly rest: Rest | null;
  readonly trouble: Trouble | null;
  /** Stands at the pose that is judged: at rest, or after a still solve's passes, or else at the start. */
  readonly judged: Solver;
  readonly hanging: Hanging;
  /** How the scene would hang. Null if it does not. */
  readonly exact: Exact | Failure | null;
  readonly depth: Depth | null;
  /** Of the constraints that a projection can mend; 0 for the others. */
  readonly residuals: Float64Array;
  /** What the solver leaves: the droop, or else the max residual. */
  readonly error: number;
  /** An error under this is healthy. */
  readonly tolerance: number;
  /** The projections that all this took. */
  readonly work: number;
}

export interface AssessOptions {
  readonly limits: WorkLimits;
  readonly meter: Meter;
  /** For a changed scene, of which an unstable run is all that need be known. */
  readonly isTrial?: boolean;
  /** The scene before a change that cannot move the exact pose. */
  readonly sameStatics?: Assessment;
}

/** The figure that a fix promises. */
export function solverShare({ depth, error, scene }: Assessment): number {
  return depth ? beyondNoise(depth.total - depth.exact, scene.model) : error;
}

/** Whether that figure hides the error, as when what hangs lowest lies on the ground, or is another chain. */
export function shareMisleads(assessment: Assessment): boolean {
  return assessment.depth !== null && Math.abs(solverShare(assessment)) < assessment.depth.droop / 2;
}

export function measureOf(own: Assessment, others: readonly Assessment[]): Measure {
  if (shareMisleads(own)) return "worst droop";
  return [own, ...others].some(({ depth }) => depth) ? "solver's sag" : "residual";
}

/** Whether the work ran out before it came to rest, or to the end of its passes. */
export function isUnfinished({ still, rest, scene }: Assessment): boolean {
  if (!still) return rest?.ending === "unfinished";
  return still.ending === "unfinished" && still.passes < scene.model.solver.passes;
}

/** A length that settling and the exact solve cannot tell from zero is zero. */
export function beyondNoise(length: number, { size }: Model): number {
  return Math.abs(length) < 5e-8 * size ? 0 : length;
}

/** A solver of the scene with the constraints that `living` has left, at the pose of `placed`. */
export function standingAt(living: Solver, placed: Solver): Solver {
  const solver = new Solver(living.model);
  solver.system.pose.set(placed.system.pose);
  solver.system.multipliers.set(placed.system.multipliers);
  living.life.forEach((life, c) => solver.setLife(c, life as ConstraintState));
  return solver;
}
