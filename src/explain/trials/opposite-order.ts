/**
 * The experiment for a bias of the order. Two copies start from the pose at rest, one in the scene's order and one
 * in its opposite. As neither has a fall or a landing to go through, whatever parts them is the order.
 */
import { Quaternion } from "../../math/quaternion";
import { RotationFit } from "../../math/rotation-fit";
import { toRadians } from "../../math/trig";
import {
  addScaled,
  dot,
  magnitude,
  normalised,
  scaled,
  subtract,
  vectorAt,
  ZERO,
  type Vec3,
} from "../../math/vec3";
import { Vector } from "../../math/vector";
import type { Model } from "../../model/model";
import { startOfFrame } from "../../solver/cursor";
import { Solver } from "../../solver/solver";
import { takesTurns } from "../../solver/stage";
import { worstStrain } from "../../solver/strain";
import type { Hanging } from "../hanging";
import { extentOf } from "../structure";
import { framesPerSecond } from "../words";
import { frameWork, Meter, type WorkLimits } from "../work";
import { settle, type Rest } from "./settle";

export interface Bias {
  /** What the order moves most, and how far: half the way between the copies. */
  readonly node: number;
  readonly distance: number;
  /** Over 1 if that is enough to see. */
  readonly excess: number;
  /** Where each copy ends. */
  readonly own: Float64Array;
  readonly opposite: Float64Array;
  /** For how many frames they ran, if they still drift apart. Null if both came to rest. */
  readonly drift: number | null;
  /** How far each copy of the part turned, in degrees about the first's axis. Null if it mainly slid. */
  readonly turns: readonly [number, number] | null;
}

/** The seconds after which the copies are compared. They go on only while the gap grows. */
const CHECKPOINTS = [1, 3, 10, 30, 90];
/** A share of the part's size. Along gravity more is allowed, as there the order only changes the sag. */
const VISIBLE = { across: 0.01, along: 0.04 };

/** Null where the order is not fixed, unless `always`: then the copy shows that it does not drift. */
export function tryOppositeOrder(
  { world }: Model,
  rest: Rest,
  hanging: Hanging,
  limits: WorkLimits,
  always: boolean,
): Bias | null {
  const { schedule, system } = rest.solver;
  const hasOpposite = schedule.isFixed && takesTurns(rest.solver.stages);
  if (!world || schedule.positional.length < 2 || !(hasOpposite || always)) return null;
  const model = {
    ...rest.solver.model,
    world,
    nodes: { ...rest.solver.model.nodes, pose: system.pose.slice() },
  };
  const order = hasOpposite ? [...schedule.orderOf(0)].reverse() : model.solver.order;
  const [own, opposite] = [model, { ...model, solver: { ...model.solver, order } }].map(
    (one) => new Solver(one),
  );
  const calm = 3 * worstStrain(rest.solver).strain + 0.05;

  const compare = (one: Solver, other: Solver): Gap =>
    gapBetween(model, one.system.pose, other.system.pose, hanging, always);
  let bias = compare(own, opposite);
  let drift: number | null = null;
  for (const seconds of CHECKPOINTS) {
    const frames = Math.round(seconds * framesPerSecond(world));
    if (2 * frames * frameWork(model) > limits.run / 8) break;
    for (const solver of [own, opposite]) solver.advance(startOfFrame(frames));
    // An order that shakes the scene apart says nothing of a bias.
    if (![own, opposite].every((solver) => worstStrain(solver).strain < calm)) return null;
    const earlier = bias;
    bias = compare(own, opposite);
    drift = bias.distance > 1.5 * earlier.distance ? frames : null;
    // Drag or friction keeps a drift steady. Without them it gathers speed.
    const growth = Math.min(2, seconds > 1 ? Math.log(bias.distance / earlier.distance) / Math.log(3) : 2);
    // Where both creep the same way, it is not the order that moves them.
    const [there, back] = [bias.own, bias.opposite].map((pose) =>
      subtract(vectorAt(pose, bias.node), vectorAt(system.pose, bias.node)),
    );
    if (drift && seconds >= CHECKPOINTS[2] && !always && dot(there, back) >= 0) return null;
    if (drift === null || bias.excess * (CHECKPOINTS[4] / seconds) ** growth < 1) break;
  }
  if (drift === null && bias.excess > 0.5) {
    const held = new Uint8Array(system.nodeCount).fill(1);
    const settled = settle(opposite, held, limits, new Meter());
    if (!settled || settled.ending === "unfinished") return null;
    bias = compare(rest.solver, settled.solver);
  }
  const part = hanging.partOf(bias.node);
  const [turn, other] = [bias.own, bias.opposite].map((pose) => rotationOf(model, pose, part));
  const reach = (turn.length() * extentOf(model, system.pose, part)) / 2;
  const along = (rotation: Vector): number => rotation.dot(turn) / turn.length() / toRadians(1);
  return { ...bias, drift, turns: drift && reach > bias.distance / 2 ? [along(turn), along(other)] : null };
}

type Gap = Omit<Bias, "drift" | "turns">;

/** A cure must leave no drift at all, so with `ownDrift` that counts too. */
function gapBetween(
  model: Model,
  own: Float64Array,
  opposite: Float64Array,
  hanging: Hanging,
  ownDrift: boolean,
): Gap {
  const down = normalised(model.world?.gravity ?? ZERO);
  let [node, distance, seen] = [0, 0, 0];
  for (let other = 0; other < model.nodes.count; other++) {
    const from = (pose: Float64Array): Vec3 => subtract(vectorAt(own, other), vectorAt(pose, other));
    for (const way of [scaled(from(opposite), 0.5), ownDrift ? from(model.nodes.pose) : ZERO]) {
      const weighed = magnitude(addScaled(way, down, dot(way, down) * (VISIBLE.across / VISIBLE.along - 1)));
      if (weighed > seen * (1 + 1e-9)) [node, distance, seen] = [other, magnitude(way), weighed];
    }
  }
  const excess = seen / (VISIBLE.across * extentOf(model, model.nodes.pose, hanging.partOf(node)));
  return { node, distance, excess, own: own.slice(), opposite: opposite.slice() };
}

/** The rotation vector that best takes these nodes from the model's pose to another. */
function rotationOf({ nodes }: Model, pose: Float64Array, part: readonly number[]): Vector {
  const fit = new RotationFit();
  const [before, after] = [nodes.pose, pose].map((places) => {
    const centre = part.reduce(
      (sum, node) => sum.add(new Vector().read(places, 3 * node), 1 / part.length),
      new Vector(),
    );
    return part.map((node) => new Vector().read(places, 3 * node).subtract(centre));
  });
  before.forEach((offset, place) => fit.add(offset, after[place], 1));
  return fit.inSpace(new Quaternion()).toRotationVector(new Vector());
}
