import type { ConstraintState } from "../constraints/system";
import type { Item, Model } from "../model/model";
import { Solver } from "../solver/solver";
import type { Exact } from "./exact/exact-pose";
import type { Failure } from "./exact/solve";
import type { Figure, Strain } from "./explanation";
import type { Hanging } from "./hanging";
import type { Misfits, MisfitSort } from "./misfits";
import { roundingOf, sizeOf } from "./structure";
import type { Subject } from "./subject";
import type { Snap } from "./trials/breaks";
import type { Collapse } from "./trials/collapse";
import type { Crossing } from "./trials/crossings";
import type { Loss } from "./trials/energy";
import type { Bias } from "./trials/opposite-order";
import type { RealRun } from "./trials/real-run";
import type { Rest } from "./trials/settle";
import type { SolvedStart } from "./trials/solved-start";
import type { StillRun } from "./trials/still-run";
import type { Topple } from "./trials/topple";
import type { Meter, WorkLimits } from "./work";

export type Trouble = "diverges" | "gains-energy" | "jitters";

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

/** The part that nothing holds. */
export interface Fall {
  readonly nodes: readonly number[];
  /** `slides` along a slider or the ground, and one that `lands` went through what should have held it. */
  readonly way: "falls" | "slides" | "lands";
  readonly crossing: Crossing | null;
}

/** One scene, run and measured. The scene itself, each remedy and each point of a sweep get the same. */
export interface Measured {
  readonly scene: Subject;
  /** A moving scene has `run`, and a still one `still`. */
  readonly run: RealRun | null;
  readonly still: StillRun | null;
  readonly rest: Rest | null;
  /** False if it is driven, or in free flight. */
  readonly hasRest: boolean;
  /** Or at the end of a still solve's budget. Null if that was not reached. */
  readonly atRest: Misfits | null;
  readonly trouble: Trouble | null;
  /** Stands at the pose that is judged: at rest, or after a still solve's passes, or else at the start. */
  readonly judged: Solver;
  readonly hanging: Hanging;
  /** How the scene would hang. Null if it does not. */
  readonly exact: Exact | Failure | null;
  readonly depth: Depth | null;
  /** What the solver leaves, as a length: the droop, or else the max residual. */
  readonly error: number;
  /** A length under this is too small to see. */
  readonly tolerance: number;
  /** The projections that all this took. */
  readonly work: number;

  // The experiments that only some moving scenes call for.
  readonly snap?: Snap | null;
  readonly fall?: Fall | null;
  readonly start?: SolvedStart | null;
  readonly topple?: Topple | null;
  readonly collapse?: Collapse | null;
  readonly bias?: Bias | null;
  readonly loss?: Loss | null;
  /** The frames of a longer run, if it had one. */
  readonly stableFor?: number;
}

export type SymptomSort =
  | MisfitSort
  | "unstable"
  | "snap"
  | "fall"
  | "throw"
  | "topple"
  | "stall"
  | "jitter"
  | "collapse"
  | "droop"
  | "bias"
  | "loss";

/** One thing that was measured against its limit. Its `label` names it in any scene. */
export interface Symptom extends Figure {
  readonly sort: SymptomSort;
  readonly when?: "rest" | "peak";
  /** Over 1 if it is past its limit. */
  readonly excess: number;
  readonly sentence: string;
  readonly items: readonly Item[];
}

export interface Assessment extends Measured {
  /** The gravest first. Those within their limits are last. */
  readonly symptoms: readonly Symptom[];
}

export interface AssessOptions {
  readonly limits: WorkLimits;
  readonly meter: Meter;
  /** For a changed scene, of which an unstable run is all that need be known. */
  readonly isTrial?: boolean;
  /** The scene before the change, whose experiments are repeated. */
  readonly before?: Assessment;
  /** That scene again, if the change cannot move the exact pose. */
  readonly sameStatics?: Assessment;
}

/** The solver's share of the sag, or where nothing hangs the max residual. */
export function solverShare({ depth, error, scene }: Measured): number {
  return depth ? beyondNoise(depth.total - depth.exact, scene.model) : error;
}

/** Whether that figure hides the error, as when what hangs lowest lies on the ground, or is another chain. */
export function shareMisleads(measured: Measured): boolean {
  return measured.depth !== null && Math.abs(solverShare(measured)) < measured.depth.droop / 2;
}

/** Whether the work ran out before it came to rest, or to the end of its passes. */
export function isUnfinished({ still, run, atRest, hasRest, trouble, fall }: Measured): boolean {
  return !trouble && !atRest && (still !== null || (hasRest && !(fall && run?.cutShort === false)));
}

/** Whether it is too wild to have an error. One that only jitters has its mean. */
export function blowsUp({ trouble }: Measured): boolean {
  return trouble !== null && trouble !== "jitters";
}

export function strainOfRun({ run, atRest, hasRest, trouble }: Measured): Strain {
  const rest = (hasRest ? atRest?.shareOf("strain") : null) ?? null;
  if (!run) return { rest, peak: rest };
  return { rest, peak: trouble === "diverges" || run.frames === 0 ? null : run.misfits.shareOf("strain") };
}

/** A length that settling and the exact solve cannot tell from zero is zero. */
export function beyondNoise(length: number, model: Model): number {
  return Math.abs(length) < 5e-8 * sizeOf(model) + 10 * roundingOf(model) ? 0 : length;
}

/** A solver of the scene with the constraints that `living` has left, at the pose of `placed`. */
export function standingAt(living: Solver, placed: Solver, pose = placed.system.pose): Solver {
  const solver = new Solver(living.model);
  solver.system.pose.set(pose);
  solver.system.multipliers.set(placed.system.multipliers);
  solver.system.goals.set(placed.system.goals);
  living.life.forEach((life, c) => solver.setLife(c, life as ConstraintState));
  return solver;
}
