import { largest } from "../../math/dense";
import { Solver } from "../../solver/solver";
import { gaugesOf } from "../../solver/strain";
import type { Assessment, AssessOptions, Measured } from "../assessment";
import { Hanging } from "../hanging";
import { isStuck } from "../structure";
import type { Subject } from "../subject";
import { symptomsOf } from "../symptoms";
import { passWork } from "../work";
import { assessMoving } from "./assess-moving";
import { runStill } from "./still-run";

/** A share of a link. */
const STILL_TOLERANCE = 0.01;
/** A trial of a still solve runs at least so many passes, to show that it is stable. */
const STABLE_PASSES = 200;
const MOST_STILL_PASSES = 200_000;

export function assess(scene: Subject, options: AssessOptions): Assessment {
  const measured = scene.model.world ? assessMoving(scene, options) : assessStill(scene, options);
  return { ...measured, symptoms: symptomsOf(measured) };
}

function assessStill(scene: Subject, { limits, meter, isTrial }: AssessOptions): Measured {
  const { model } = scene;
  const affordable = Math.max(1, Math.floor(limits.run / (2 * passWork(model))));
  const beyond = Math.min(isTrial ? STABLE_PASSES : MOST_STILL_PASSES, Math.ceil(affordable / 10));
  const mostPasses = Math.min(affordable, Math.max(model.solver.passes, beyond));
  const still = runStill(model, mostPasses, meter.part(0, 1, isTrial ? undefined : "Running the passes"));
  // An over-relaxed residual can grow a hundredfold before it falls, but not a millionfold.
  const diverges = still.ending === "diverged" || still.atEnd > 1e6 * still.atStart;
  const judged = new Solver(model);
  if (!diverges) judged.system.pose.set(still.pose);
  const residuals = still.residuals.map((residual, c) => (isStuck(judged, c) ? 0 : residual));
  return {
    scene,
    run: null,
    still,
    rest: null,
    hasRest: true,
    atRest: diverges ? null : still.misfits,
    trouble: diverges ? "diverges" : null,
    judged,
    hanging: new Hanging(judged),
    exact: null,
    depth: null,
    error: diverges ? Infinity : largest(residuals),
    tolerance: STILL_TOLERANCE * gaugesOf(model).meanLink,
    work: still.work,
  };
}
