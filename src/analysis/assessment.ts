import { ConstraintState } from "../constraints/system";
import { difference, largest } from "../math/dense";
import type { Model } from "../scene/model";
import type { Scene } from "../scene/scene";
import { createSolver } from "../solver/create-solver";
import { measureResidual } from "../solver/measure";
import type { Solver } from "../solver/solver";
import { exactPose, type Exact } from "./exact/exact-pose";
import type { Failure } from "./exact/solve";
import { Hanging } from "./hanging";
import { isStuck, pathsToPins, typicalLength } from "./structure";
import { runFromStart, type RealRun } from "./trials/real-run";
import { settle, type Rest } from "./trials/settle";
import { runStill, type StillRun } from "./trials/still-run";
import { passWork, type Meter, type WorkLimits } from "./work";

export type Trouble = "diverges" | "gains-energy" | "jitters";

/** What hangs lowest at rest, and how deep it would hang if the passes finished. */
export interface Depth {
  readonly node: number;
  readonly total: number;
  readonly exact: number;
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
  /** What the solver leaves: the most that a node hangs off its exact depth, or else the max residual. */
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

/** Shares: of the way from the pin for a scene that hangs, else of a link. */
const TOLERANCE = { hanging: 0.01, resting: 0.01, still: 0.001 };
/** Of nodes that lie equally low, as on the ground, the lowest in the exact pose counts. */
const TIE = 1e-4;
/** A trial of a still solve runs at least so many passes, to show that it is stable. */
const STABLE_PASSES = 200;
const MOST_STILL_PASSES = 200_000;
/** An exact solve of fewer multiplications is done again rather than borrowed. */
const CHEAP_SOLVE = 1e8;

export function assess(scene: Scene, options: AssessOptions): Assessment {
  return scene.model.world ? assessMoving(scene, options) : assessStill(scene, options);
}

/** The figure that a fix promises. */
export function solverShare({ depth, error, scene }: Assessment): number {
  return depth ? beyondNoise(depth.total - depth.exact, scene.model) : error;
}

/** A depth that settling and the exact solve cannot tell from zero is zero. */
export function beyondNoise(depth: number, { size }: Model): number {
  return Math.abs(depth) < 5e-8 * size ? 0 : depth;
}

function assessMoving(scene: Scene, options: AssessOptions): Assessment {
  const { limits, meter, isTrial } = options;
  const { model } = scene;
  const titled = (from: number, to: number, title: string): Meter =>
    meter.part(from, to, isTrial ? undefined : title);
  const run = runFromStart(model, limits, titled(0, 0.3, "Running the scene"));
  const unstable =
    run.ending === "diverged" ? "diverges" : run.ending === "gains-energy" ? "gains-energy" : null;

  // Under drag from the start, a scene sinks into its plain resting shape. But what its run did must stand.
  const hasHistory =
    model.events.length > 0 ||
    run.solver.state.life.includes(ConstraintState.broken) ||
    Boolean(model.world?.ground ?? model.world?.collisions);
  const from = !unstable && (hasHistory || run.ending === "at-rest") ? run.solver : createSolver(model);
  const hanging = new Hanging(from);
  const rest =
    unstable && isTrial
      ? null
      : settle(from, hanging.heldUp(from), limits, titled(0.3, 0.7, "Settling a copy"));
  const judged = standingAt(from, rest?.solver ?? from);
  const residuals = mendableResiduals(judged);

  const solves = hanging.sags && (rest !== null || !isTrial);
  // A mistake may have moved the pins.
  const guess = model.solver.mistakes.length > 0 ? standingAt(from, createSolver(model)) : judged;
  const exact = solves
    ? (borrowedExact(judged, options.sameStatics) ??
      exactPose(
        { from: guess, hanging, supports: rest?.supports },
        limits,
        titled(0.7, 1, "Solving exactly"),
      ))
    : null;

  let depth: Depth | null = null;
  let error = rest ? largest(residuals) : Infinity;
  let tolerance = TOLERANCE.resting * typicalLength(judged);
  if (rest && exact && typeof exact !== "string") {
    const [depths, exactDepths] = [hanging.depths(judged.system.pose), hanging.depths(exact.pose)];
    const node = hanging.lowest(depths.map((own, i) => own + TIE * exactDepths[i]));
    const { length } = pathsToPins(judged.system, hanging.constraints, exact.pose);
    const reach = hanging.nodes.reduce((most, own) => Math.max(most, length[own]), exactDepths[node]);
    depth = { node, total: depths[node], exact: exactDepths[node] };
    error = largest(difference(depths, exactDepths));
    tolerance = Math.max(tolerance, TOLERANCE.hanging * reach);
  }
  const shakes = rest?.ending === "jitters" && rest.jitter > tolerance / 10;
  const trouble = unstable ?? (!rest ? "diverges" : shakes ? "jitters" : null);
  const work = run.work + (rest?.work ?? 0);
  return {
    scene,
    run,
    still: null,
    rest,
    trouble,
    judged,
    hanging,
    exact,
    depth,
    residuals,
    error,
    tolerance,
    work,
  };
}

function assessStill(scene: Scene, { limits, meter, isTrial }: AssessOptions): Assessment {
  const { model } = scene;
  const affordable = Math.max(1, Math.floor(limits.run / (2 * passWork(model))));
  const beyond = Math.min(isTrial ? STABLE_PASSES : MOST_STILL_PASSES, Math.ceil(affordable / 10));
  const mostPasses = Math.min(affordable, Math.max(model.solver.passes, beyond));
  const still = runStill(model, mostPasses, meter.part(0, 1, isTrial ? undefined : "Running the passes"));
  // An over-relaxed residual can grow a hundredfold before it falls, but not a millionfold.
  const diverges = still.ending === "diverged" || still.atEnd > 1e6 * still.atStart;
  const judged = createSolver(model);
  if (!diverges) judged.system.pose.set(still.pose);
  const residuals = still.residuals.map((residual, c) => (isStuck(judged, c) ? 0 : residual));
  return {
    scene,
    run: null,
    still,
    rest: null,
    trouble: diverges ? "diverges" : null,
    judged,
    hanging: new Hanging(judged),
    exact: null,
    depth: null,
    residuals,
    error: diverges ? Infinity : largest(residuals),
    tolerance: TOLERANCE.still * typicalLength(judged),
    work: still.work,
  };
}

/** A solver of the scene with the constraints that `living` has left, at the pose of `placed`. */
export function standingAt(living: Solver, placed: Solver): Solver {
  const solver = createSolver(living.model);
  solver.system.pose.set(placed.system.pose);
  solver.system.multipliers.set(placed.system.multipliers);
  living.state.life.forEach((life, c) => solver.setLife(c, life as ConstraintState));
  return solver;
}

function mendableResiduals(solver: Solver): Float64Array {
  const residuals = new Float64Array(solver.system.count);
  measureResidual(solver, residuals);
  return residuals.map((residual, c) => (isStuck(solver, c) ? 0 : residual));
}

function borrowedExact({ state }: Solver, earlier?: Assessment): Exact | Failure | null {
  if (!earlier?.exact || earlier.judged.state.life.some((life, c) => life !== state.life[c])) return null;
  return typeof earlier.exact === "string" || earlier.exact.work > CHEAP_SOLVE ? earlier.exact : null;
}
