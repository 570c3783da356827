// What is read off a copy once it has stopped, or has had its chance to.
import { addScaled, difference, largest, normalise } from "../../math/dense";
import { newTouch } from "../../solver/contacts/contact-point";
import { Role } from "../../solver/cursor";
import { measure, newMeasurement } from "../../solver/measure";
import type { Solver } from "../../solver/solver";
import type { Support } from "../exact/contact-elements";

export interface Mean {
  /** The most that a coordinate strays from the mean, and whose it is. */
  readonly jitter: number;
  readonly restless: number;
  /** Each constraint's force. */
  readonly forces: Float64Array;
}

/** Contacts last only while a substep is under way, so this goes into one. */
export function findSupports(solver: Solver): Support[] {
  solver.advance({ ...solver.cursor, role: Role.finish, pass: 0, item: 0 });
  const { contacts } = solver;
  return Array.from(contacts.lambda.subarray(0, contacts.count), (push, i) => ({
    touch: contacts.touchOf(i, newTouch()),
    force: push / solver.system.h ** 2,
  })).filter(({ force }) => force > 0);
}

const measurement = newMeasurement();

/** Leaves the solver at its mean pose, with its mean multipliers. */
export function takeMean(solver: Solver, frames: number, advance: () => void): Mean {
  const { pose, multipliers, nodeCount, count } = solver.system;
  const [meanPose, meanMultipliers] = [pose, multipliers].map(({ length }) => new Float64Array(length));
  const [low, high] = [Infinity, -Infinity].map((bound) => new Float64Array(3 * nodeCount).fill(bound));
  const forces = new Float64Array(count);
  for (let frame = 0; frame < frames; frame++) {
    advance();
    addScaled(meanPose, pose, 1 / frames);
    addScaled(meanMultipliers, multipliers, 1 / frames);
    for (let c = 0; c < count; c++) forces[c] += measure(solver, c, measurement).force / frames;
    for (let i = 0; i < low.length; i++) {
      low[i] = Math.min(low[i], pose[i]);
      high[i] = Math.max(high[i], pose[i]);
    }
  }
  pose.set(meanPose);
  multipliers.set(meanMultipliers);
  for (let i = 3 * nodeCount; i < pose.length; i += 4) normalise(pose.subarray(i, i + 4));
  const ranges = difference(high, low);
  const widest = largest(ranges);
  return { jitter: widest / 2, restless: Math.floor(ranges.indexOf(widest) / 3), forces };
}
