import { ConstraintState } from "../../constraints/system";
import { addScaled, difference, dot, largest, scale } from "../../math/dense";
import { ZERO, magnitude } from "../../math/vec3";
import type { Model } from "../../model/model";
import { startOfFrame } from "../../solver/cursor";
import { Health, healthOf } from "../../solver/outcome";
import { Solver } from "../../solver/solver";
import { derivesVelocities } from "../../solver/stage";
import { braked } from "../drives";
import type { Support } from "../exact/contact-elements";
import { extentOf, roundingOf } from "../structure";
import { frameWork, type Meter, type WorkLimits } from "../work";
import { findSupports, takeMean, type Mean } from "./at-rest";
import { watchMotion } from "./motion";

/** The scene as `from` has left it, with its motors as brakes, and nothing more to happen or to break. */
function restingCopy({ model, system, life, stages }: Solver, held: Uint8Array): Model {
  const { nodes, constraints, world } = braked(model);
  const stays = (node: number): boolean => !held[node];
  return {
    ...model,
    events: [],
    // Where a velocity can outlast the motion, drag has a part in the pose at rest.
    world: world && { ...world, drag: derivesVelocities(stages) ? 0 : world.drag },
    nodes: {
      ...nodes,
      pose: system.pose.slice(),
      velocity: new Float64Array(nodes.velocity.length),
      inverseMass: nodes.inverseMass.map((w, node) => (stays(node) ? 0 : w)),
      inverseInertia: nodes.inverseInertia.map((w, i) =>
        stays(nodes.particleCount + Math.floor(i / 3)) ? 0 : w,
      ),
    },
    constraints: {
      ...constraints,
      enabled: life.map((state) => (state === ConstraintState.active ? 1 : 0)),
      breakForce: constraints.breakForce.map(() => Infinity),
    },
  };
}

/**
 * Brings a copy of a scene to rest. Drag acts on velocity alone, so it decides how soon rest comes but not
 * where. Too little rings and too much creeps, and the right amount is twice the slowest swing's frequency,
 * which is unknown. So the copy runs in windows, with a drag of 4 / window: while each window carries on
 * where the last one went, the scene is creeping, and the window doubles.
 */

export interface Rest extends Mean {
  /** The copy, standing at the rest pose. */
  readonly solver: Solver;
  /**
   * One that `jitters` shakes on the spot, one that `drifts` keeps going one way, and an `unfinished` one ran
   * out of work. Their pose is the mean of the last frames.
   */
  readonly ending: "settled" | "jitters" | "drifts" | "unfinished";
  readonly supports: readonly Support[];
  readonly work: number;
}

/** Drag narrows the margin of a stiff spring, so a copy that diverges is tried again with less. */
const FIRST_WINDOWS = [16, 128, 1024];
const MEAN_FRAMES = 60;
const MOST_FRAMES = 40_000;
const CREEPING = 0.4;
/** So many windows without progress bring more drag, and as many again end the attempt. */
const PATIENCE = 4;
/** Shares of the scene's extent: the movement to aim for, and that which still counts as rest. */
const STILL = 1e-8;
const NEARLY_STILL = 1e-5;

/** Whether the work stretches to the first few windows. */
export function canSettle(model: Model, limits: WorkLimits): boolean {
  return limits.run >= 2 * FIRST_WINDOWS[0] * frameWork(model);
}

/** `held` marks the nodes that something holds up; the others stay where they are. Null if it diverges. */
export function settle(from: Solver, held: Uint8Array, limits: WorkLimits, meter: Meter): Rest | null {
  const copy = restingCopy(from, held);
  for (const firstWindow of FIRST_WINDOWS) {
    const rest = settleCopy(copy, held, { firstWindow, from }, limits, meter);
    if (rest) return rest;
  }
  return null;
}

function settleCopy(
  model: Model,
  held: Uint8Array,
  { firstWindow, from }: { firstWindow: number; from: Solver },
  limits: WorkLimits,
  meter: Meter,
): Rest | null {
  const solver = new Solver(model);
  solver.carried.set(from.carried);
  solver.system.goals.set(from.system.goals);
  const ownDrag = from.model.world?.drag ?? 0;
  const { pose, velocity, h } = solver.system;
  const dt = h * model.solver.substeps;
  const gravity = magnitude(model.world?.gravity ?? ZERO);
  const affordable = Math.min(MOST_FRAMES, Math.floor(limits.run / frameWork(model)));
  let window = firstWindow;
  let drag = 4 / (window * dt);
  const moved = watchMotion(solver);
  let motion = velocity;
  const advance = (): void => {
    solver.advance(startOfFrame(solver.at.frame + 1));
    motion = moved();
    if (motion === velocity) scale(velocity, 1 / (1 + drag * dt));
    else addScaled(velocity, motion, 1 / (1 + drag * dt) - 1);
  };

  let mean: Float64Array = pose.slice();
  let shift: Float64Array | null = null;
  const heldNodes = [...held.keys()].filter((node) => held[node]);
  const rounding = roundingOf(model);
  let [drift, least, idle, creeping, extent] = [
    Infinity,
    Infinity,
    0,
    false,
    extentOf(model, pose, heldNodes),
  ];
  while (idle < 2 * PATIENCE && solver.at.frame + window <= affordable) {
    const next = new Float64Array(pose.length);
    for (let frame = 0; frame < window; frame++) {
      advance();
      if (frame % 16 === 15 && healthOf(solver) !== Health.sound) return null;
      // Only the second half counts, so that the mean does not lag a whole window behind.
      if (2 * frame >= window) addScaled(next, pose, 2 / window);
      meter.reach(solver.at.frame / Math.min(affordable, 12 * window + 1000));
    }
    const earlier: Float64Array | null = shift;
    [shift, mean] = [difference(next, mean), next];
    drift = largest(shift);
    extent = extentOf(model, pose, heldNodes);
    const movement = Math.max(drift, largest(difference(pose, mean)), largest(motion) * dt);
    const isDear = solver.at.frame * frameWork(model) > limits.run / 10;
    if (movement < (isDear ? NEARLY_STILL / 2 : STILL) * extent + rounding) break;

    if (earlier) creeping = dot(shift, earlier) > CREEPING * dot(earlier, earlier);
    // Nothing swings much slower than a pendulum as long as the scene: what still creeps then is sliding.
    const longest = Math.min(
      gravity > 0 ? (4 * Math.sqrt(extent / gravity)) / dt : Infinity,
      (affordable - solver.at.frame) / 6,
    );
    if (earlier && creeping && window < longest)
      [window, drag, shift, least, idle] = [2 * window, drag / 2, null, Infinity, 0];
    else if (movement < 0.7 * least) [least, idle] = [movement, 0];
    else if (++idle === PATIENCE && !creeping)
      drag = Math.max(drag, Math.min(4 * drag, 4 / (firstWindow * dt)), ownDrag);
  }

  const supports = findSupports(solver);
  const frames = drift < STILL * extent + rounding ? 2 : Math.max(2, Math.min(MEAN_FRAMES, affordable));
  const { jitter, restless, forces } = takeMean(solver, frames, advance);
  if (healthOf(solver) !== Health.sound) return null;
  const restlessness = idle < PATIENCE ? "unfinished" : creeping ? "drifts" : "jitters";
  const ending = Math.max(jitter, drift) < NEARLY_STILL * extent + rounding ? "settled" : restlessness;
  return { solver, ending, jitter, restless, forces, supports, work: solver.at.frame * frameWork(model) };
}
