/**
 * Brings a copy of a scene to rest. Drag acts on velocity alone, so it decides how soon rest comes but not
 * where. Too little rings and too much creeps, and the right amount is twice the slowest swing's frequency,
 * which is unknown. So the copy runs in windows, with a drag of 4 / window: while each window carries on
 * where the last one went, the scene is creeping, and the window doubles.
 */
import { ConstraintState } from "../../constraints/system";
import { addScaled, difference, dot, largest, normalise, scale } from "../../math/dense";
import { ZERO } from "../../math/vec3";
import { magnitude } from "../../math/vector-algebra";
import type { Model } from "../../scene/model";
import { createSolver } from "../../solver/create-solver";
import { Phase, startOfFrame } from "../../solver/cursor";
import { measure } from "../../solver/measure";
import { Health, healthOf } from "../../solver/outcome";
import type { Solver } from "../../solver/solver";
import type { Support } from "../exact/contact-elements";
import { frameWork, type Meter, type WorkLimits } from "../work";

export interface Rest {
  /** The copy, standing at the rest pose. */
  readonly solver: Solver;
  /**
   * One that `jitters` shakes on the spot, one that `drifts` keeps going one way, and an `unfinished` one ran
   * out of work. Their pose is the mean of the last frames.
   */
  readonly ending: "settled" | "jitters" | "drifts" | "unfinished";
  /** The most that a coordinate strays from that mean, and whose it is. */
  readonly jitter: number;
  readonly restless: number;
  /** Each constraint's force. */
  readonly forces: Float64Array;
  readonly supports: readonly Support[];
  readonly work: number;
}

const FIRST_WINDOW = 16;
const MEAN_FRAMES = 60;
const MOST_FRAMES = 40_000;
const CREEPING = 0.4;
/** So many windows without progress bring more drag, and as many again end the attempt. */
const PATIENCE = 4;
/** Shares of the scene's extent: the movement to aim for, and that which still counts as rest. */
const STILL = 1e-8;
const NEARLY_STILL = 1e-5;

/** `held` marks the nodes that something holds up; the others would fall for ever. Null if it diverges. */
export function settle(from: Solver, held: Uint8Array, limits: WorkLimits, meter: Meter): Rest | null {
  const { model } = from;
  const solver = createSolver(restingCopy(from, held));
  const { pose, velocity, h } = solver.system;
  const dt = h * model.solver.substeps;
  const gravity = magnitude(solver.model.world?.gravity ?? ZERO);
  const affordable = Math.min(MOST_FRAMES, Math.floor(limits.run / frameWork(model)));
  let window = FIRST_WINDOW;
  let drag = 4 / (window * dt);
  const advance = (): void => {
    solver.advance(startOfFrame(solver.at.frame + 1));
    scale(velocity, 1 / (1 + drag * dt));
  };

  let mean: Float64Array = pose.slice();
  let shift: Float64Array | null = null;
  let [drift, least, idle, creeping, extent] = [Infinity, Infinity, 0, false, model.size];
  while (idle < 2 * PATIENCE && solver.at.frame + window <= affordable) {
    const next = new Float64Array(pose.length);
    for (let frame = 0; frame < window; frame++) {
      advance();
      // Only the second half counts, so that the mean does not lag a whole window behind.
      if (2 * frame >= window) addScaled(next, pose, 2 / window);
      meter.reach(solver.at.frame / Math.min(affordable, 12 * window + 1000));
    }
    if (healthOf(solver) !== Health.sound) return null;
    const earlier: Float64Array | null = shift;
    [shift, mean] = [difference(next, mean), next];
    drift = largest(shift);
    extent = Math.max(model.size, extentOf(solver, held));
    const movement = Math.max(drift, largest(difference(pose, mean)), largest(velocity) * dt);
    if (movement < STILL * extent) break;

    if (earlier) creeping = dot(shift, earlier) > CREEPING * dot(earlier, earlier);
    // Nothing swings much slower than a pendulum as long as the scene: what still creeps then is sliding.
    const longest = Math.min(gravity > 0 ? (4 * Math.sqrt(extent / gravity)) / dt : Infinity, (affordable - solver.at.frame) / 6);
    if (earlier && creeping && window < longest) [window, drag, shift, least, idle] = [2 * window, drag / 2, null, Infinity, 0];
    else if (movement < 0.7 * least) [least, idle] = [movement, 0];
    else if (++idle === PATIENCE && !creeping) drag = Math.max(4 * drag, model.world?.drag ?? 0);
  }

  const supports = findSupports(solver);
  const frames = drift < STILL * extent ? 2 : Math.max(2, Math.min(MEAN_FRAMES, affordable));
  const { jitter, restless, forces } = takeMean(solver, frames, advance);
  if (healthOf(solver) !== Health.sound) return null;
  const restlessness = idle < PATIENCE ? "unfinished" : creeping ? "drifts" : "jitters";
  const ending = Math.max(jitter, drift) < NEARLY_STILL * extent ? "settled" : restlessness;
  return { solver, ending, jitter, restless, forces, supports, work: solver.at.frame * frameWork(model) };
}

/** The longest side of the box around the nodes that are held. */
function extentOf({ system: { pose } }: Solver, held: Uint8Array): number {
  let extent = 0;
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let node = 0; node < held.length; node++) {
      if (!held[node]) continue;
      low = Math.min(low, pose[3 * node + axis]);
      high = Math.max(high, pose[3 * node + axis]);
    }
    extent = Math.max(extent, high - low);
  }
  return extent;
}

/** The scene as `from` has left it, with nothing more to happen and nothing more to break. */
function restingCopy({ model, system, state }: Solver, held: Uint8Array): Model {
  const { nodes, constraints, world } = model;
  const weightless = !held.some((flag, node) => flag && nodes.inverseMass[node] > 0);
  const stays = (node: number): boolean => !weightless && !held[node];
  return {
    ...model,
    events: [],
    world: world && { ...world, drag: 0, gravity: weightless ? ZERO : world.gravity },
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
      enabled: state.life.map((life) => (life === ConstraintState.active ? 1 : 0)),
      breakForce: constraints.breakForce.map(() => Infinity),
    },
  };
}

/** Contacts last only while a substep is under way, so this goes into one. */
function findSupports(solver: Solver): Support[] {
  solver.advance({ ...solver.cursor, phase: Phase.velocities, pass: 0, item: 0 });
  const { node, other, corner, lambda, count } = solver.contacts;
  return lambda
    .slice(0, count)
    .map((push, i) => ({
      node: node[i],
      other: other[i],
      corner: corner[i],
      force: push / solver.system.h ** 2,
    }))
    .filter(({ force }) => force > 0);
}

/** Leaves the solver at its mean pose, with its mean multipliers. */
function takeMean(
  solver: Solver,
  frames: number,
  advance: () => void,
): Pick<Rest, "jitter" | "restless" | "forces"> {
  const { pose, multipliers, nodeCount, count } = solver.system;
  const [meanPose, meanMultipliers] = [pose, multipliers].map(({ length }) => new Float64Array(length));
  const [low, high] = [Infinity, -Infinity].map((bound) => new Float64Array(3 * nodeCount).fill(bound));
  const forces = new Float64Array(count);
  for (let frame = 0; frame < frames; frame++) {
    advance();
    addScaled(meanPose, pose, 1 / frames);
    addScaled(meanMultipliers, multipliers, 1 / frames);
    for (let c = 0; c < count; c++) forces[c] += measure(solver, c).force / frames;
    for (let i = 0; i < low.length; i++)
      [low[i], high[i]] = [Math.min(low[i], pose[i]), Math.max(high[i], pose[i])];
  }
  pose.set(meanPose);
  multipliers.set(meanMultipliers);
  for (let i = 3 * nodeCount; i < pose.length; i += 4) normalise(pose.subarray(i, i + 4));
  const ranges = difference(high, low);
  const widest = largest(ranges);
  return { jitter: widest / 2, restless: Math.floor(ranges.indexOf(widest) / 3), forces };
}
