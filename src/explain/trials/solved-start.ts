// The experiment for an error at the start: run the scene beside a copy that starts with its constraints met.
import { ConstraintState } from "../../constraints/system";
import { distanceAcross, magnitude, vectorAt, ZERO } from "../../math/vec3";
import type { Model } from "../../model/model";
import { startOfFrame } from "../../solver/cursor";
import { Solver } from "../../solver/solver";
import { exactPose } from "../exact/exact-pose";
import type { Hanging } from "../hanging";
import { Misfits, type Misfit } from "../misfits";
import { extentOf, isStuck, traitsOf } from "../structure";
import { framesPerSecond } from "../words";
import { frameWork, Meter, type WorkLimits } from "../work";

export interface SolvedStart {
  /** The worst that the scene starts with. */
  readonly misfit: Misfit;
  /** The nearest pose in which the constraints hold. */
  readonly pose: Float64Array;
  /** What gains the most speed over the copy, and how much. */
  readonly node: number;
  readonly speed: number;
  /** The furthest that anything gets from its place in the copy. */
  readonly distance: number;
  /** Over 1 if both are enough to see. */
  readonly excess: number;
}

/** A smaller misfit is the rounding of what was written. */
const LEAST_MISFIT = 1e-4;
/** A rod takes back in its second substep the speed that it gave in its first, so only later speed counts. */
const FIRST_FRAME = 3;
/** A throw can be seen if it goes this share of the part's size, at a speed that would lift it half as high. */
const VISIBLE = 0.1;
/** What has gone this share of that size by then was thrown, though it has been caught: a bob, over its pin. */
const FLUNG = 0.5;

/** Null if it starts with its constraints met, or if they cannot be. `known` is the solved pose, if it is known. */
export function trySolvedStart(
  model: Model,
  hanging: Hanging,
  limits: WorkLimits,
  known?: Float64Array,
): SolvedStart | null {
  const written = new Solver(model);
  const second = Math.round(framesPerSecond(model.world ?? { dt: 1 }));
  const life = written.life.map((state, c) =>
    traitsOf(written.system, c).compliance || isStuck(written, c) ? ConstraintState.disabled : state,
  );
  const misfits = new Misfits(model).takeConstraints({ ...written, life }, 0);
  written.contacts.find(written.schedule);
  misfits.takeContacts(written.contacts, 0);
  written.contacts.clear();
  const misfit = Object.values(misfits.worst).find(({ share }) => share === misfits.largestShare);
  if (!misfit || misfit.share < LEAST_MISFIT || 2 * second * frameWork(model) > limits.run) return null;
  const nearest = known
    ? { pose: known, verdict: "holds" }
    : exactPose({ from: written, touching: true }, limits, new Meter());
  if (typeof nearest === "string" || nearest.verdict === "impossible") return null;

  const { pose } = nearest;
  const solved = new Solver({ ...model, nodes: { ...model.nodes, pose } });
  let [node, speed, distance] = [misfit.nodes[0], 0, 0];
  let flung = { node, distance };
  for (let frame = FIRST_FRAME; frame <= second; frame++) {
    const [own, copy] = [written, solved].map(
      (solver) => (solver.advance(startOfFrame(frame)), solver.system),
    );
    for (let other = 0; other < model.nodes.count; other++) {
      const apart = distanceAcross(own.pose, copy.pose, other);
      const gained = magnitude(vectorAt(own.velocity, other)) - magnitude(vectorAt(copy.velocity, other));
      if (apart > distance) distance = apart;
      if (frame === FIRST_FRAME && apart > flung.distance) flung = { node: other, distance: apart };
      if (gained > speed && frame <= Math.max(FIRST_FRAME, second / 4)) [node, speed] = [other, gained];
    }
  }
  const meanSpeed = flung.distance / (FIRST_FRAME * (model.world?.dt ?? 1));
  if (meanSpeed > speed && flung.distance > FLUNG * extentOf(model, pose, hanging.partOf(flung.node)))
    [node, speed] = [flung.node, meanSpeed];
  const reach = VISIBLE * extentOf(model, pose, hanging.partOf(node));
  const fast =
    Math.sqrt(magnitude(model.world?.gravity ?? ZERO) * reach) || reach / (second * (model.world?.dt ?? 1));
  return { misfit, pose, node, speed, distance, excess: Math.min(speed / fast, distance / reach) };
}
