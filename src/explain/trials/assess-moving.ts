import type { Scene } from "../../compile/scene";
import { difference, largest } from "../../math/dense";
import { measureResidual } from "../../solver/measure";
import { Solver } from "../../solver/solver";
import { standingAt, type Assessment, type AssessOptions, type Depth, type Trouble } from "../assessment";
import { exactPose, type Exact } from "../exact/exact-pose";
import type { Failure } from "../exact/solve";
import { Hanging } from "../hanging";
import { isStuck, pathsToPins, typicalLength } from "../structure";
import type { Meter } from "../work";
import { runFromStart } from "./real-run";
import { settle, type Rest } from "./settle";

/** A share of the way from the pin for a scene that hangs, else of a link. */
const TOLERANCE = 0.01;
/** Of nodes that lie equally low or droop equally, the lowest in the exact pose counts. */
const TIE = 1e-4;
/** An exact solve of fewer multiplications is done again rather than borrowed. */
const CHEAP_SOLVE = 1e8;

export function assessMoving(
  scene: Scene,
  { limits, meter, isTrial, sameStatics }: AssessOptions,
): Assessment {
  const { model } = scene;
  const titled = (from: number, to: number, title: string): Meter =>
    meter.part(from, to, isTrial ? undefined : title);
  const start = new Solver(model);
  const touches = Boolean(model.world?.ground ?? model.world?.collisions);
  // With nothing to bear at rest, only its motion can strain a scene.
  const weightless = !touches && !new Hanging(start).sags;
  const run = runFromStart(model, weightless, limits, titled(0, 0.3, "Running the scene"));
  const unstable = run.ending === "diverges" || run.ending === "gains-energy" ? run.ending : null;

  // Under drag from the start, a scene sinks into its plain resting shape. But what its run did must stand.
  const hasHistory = touches || model.events.length > 0 || run.broken.length > 0;
  const from = !unstable && (hasHistory || run.ending === "at-rest") ? run.solver : start;
  const hanging = new Hanging(from);
  const copy =
    unstable && isTrial
      ? null
      : settle(from, hanging.heldUp(from), limits, titled(0.3, 0.7, "Settling a copy"));
  const rest = unstable && copy?.ending !== "settled" ? null : copy;
  const judged = standingAt(from, rest?.solver ?? from);

  // A mistake may have moved the pins.
  const guess = model.solver.mistakes.length > 0 ? standingAt(from, start) : judged;
  const question = { from: guess, hanging, supports: rest?.supports };
  const exact =
    hanging.sags && (rest || !isTrial)
      ? (borrowedExact(judged, sameStatics) ?? exactPose(question, limits, titled(0.7, 1, "Solving exactly")))
      : null;
  const depth = rest && exact && typeof exact !== "string" ? depthOf(judged, hanging, exact) : null;

  const atRest = new Float64Array(model.constraints.count);
  measureResidual(judged, atRest);
  const residuals = (run.strain?.residuals ?? atRest).map((residual, c) =>
    isStuck(judged, c) ? 0 : residual,
  );
  const link = typicalLength(judged);
  const tolerance = TOLERANCE * (depth ? Math.max(depth.reach, link / 10) : link);
  return {
    scene,
    run,
    still: null,
    rest,
    trouble: unstable ?? restlessness(rest, hanging, tolerance),
    judged,
    hanging,
    exact,
    depth,
    residuals,
    error: depth?.droop ?? (rest ? largest(residuals) : Infinity),
    tolerance,
    work: run.work + (copy?.work ?? 0),
  };
}

function depthOf({ system, model }: Solver, hanging: Hanging, exact: Exact): Depth {
  const [depths, exactDepths] = [hanging.depths(system.pose), hanging.depths(exact.pose)];
  const node = hanging.lowest(depths.map((own, i) => own + TIE * exactDepths[i]));
  const droops = difference(depths, exactDepths).map(Math.abs);
  const drooping = hanging.lowest(
    droops.map((droop, i) => droop * (1 + (TIE * exactDepths[i]) / model.size)),
  );
  const { length } = pathsToPins(system, hanging.constraints, exact.pose);
  const reach = hanging.nodes
    .filter((other) => hanging.group[other] === hanging.group[drooping])
    .reduce((most, other) => Math.max(most, length[other], exactDepths[other]), 0);
  return { node, total: depths[node], exact: exactDepths[node], drooping, droop: droops[drooping], reach };
}

function restlessness(rest: Rest | null, hanging: Hanging, tolerance: number): Trouble | null {
  if (!rest) return "diverges";
  if (rest.ending === "jitters" && rest.jitter > tolerance / 10) return "jitters";
  const isLoose = rest.solver.system.inverseMass[rest.restless] > 0 && !hanging.has(rest.restless);
  return rest.ending === "drifts" && hanging.sags && !isLoose && rest.jitter > 10 * tolerance
    ? "falls"
    : null;
}

function borrowedExact({ life }: Solver, earlier?: Assessment): Exact | Failure | null {
  if (!earlier?.exact || earlier.judged.life.some((was, c) => was !== life[c])) return null;
  return typeof earlier.exact === "string" || earlier.exact.work > CHEAP_SOLVE ? earlier.exact : null;
}
