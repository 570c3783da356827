import { ConstraintState } from "../constraints/system";
import { ZERO } from "../math/vec3";
import { deriveSpins, normaliseOrientations, predictTurns } from "./bodies";
import { newMeasurement } from "./measure";
import type { Solver } from "./solver";

/**
 *   v = v / (1 + drag h) + h (g + w F)      previous = p      p = p + h v
 *
 * At a fixed h this is Verlet integration. A node with w = 0 keeps its velocity, which is zero unless it is carried.
 */
export function predict(solver: Solver): void {
  const { model, state, system } = solver;
  const { pose, velocity, inverseMass, nodeCount, h } = system;
  const { forces } = state;
  const [gx, gy, gz] = model.world?.gravity ?? ZERO;
  const slowing = 1 + (model.world?.drag ?? 0) * h;
  state.previous.set(pose);
  // The axes are written out, here and below: a loop over three costs more than their arithmetic.
  for (let node = 0, i = 0; node < nodeCount; node++, i += 3) {
    const w = inverseMass[node];
    let vx = velocity[i];
    let vy = velocity[i + 1];
    let vz = velocity[i + 2];
    if (w > 0) {
      if (slowing !== 1) {
        vx /= slowing;
        vy /= slowing;
        vz /= slowing;
      }
      velocity[i] = vx += h * (gx + w * forces[i]);
      velocity[i + 1] = vy += h * (gy + w * forces[i + 1]);
      velocity[i + 2] = vz += h * (gz + w * forces[i + 2]);
    }
    pose[i] += h * vx;
    pose[i + 1] += h * vy;
    pose[i + 2] += h * vz;
  }
  predictTurns(solver);
  system.multipliers.fill(0);
}

/** v = (p - previous) / h: whatever the passes did to a position becomes motion. */
export function deriveVelocities({ state, system }: Solver): void {
  const { pose, velocity, inverseMass, nodeCount, h } = system;
  const { previous } = state;
  for (let node = 0, i = 0; node < nodeCount; node++, i += 3) {
    if (inverseMass[node] === 0) continue;
    velocity[i] = (pose[i] - previous[i]) / h;
    velocity[i + 1] = (pose[i + 1] - previous[i + 1]) / h;
    velocity[i + 2] = (pose[i + 2] - previous[i + 2]) / h;
  }
  deriveSpins(system, previous);
}

export function dampVelocities({ rules, schedule, system }: Solver): void {
  const { damped } = schedule;
  for (let place = 0; place < damped.length; place++) {
    const c = damped[place];
    rules.kinds[system.kind[c]].damp?.(system, c);
  }
}

const measurement = newMeasurement();

export function breakOverloaded(solver: Solver): void {
  const { model, rules, system } = solver;
  for (const c of solver.schedule.breakable) {
    rules.kinds[system.kind[c]].measure(system, c, measurement);
    if (Math.abs(measurement.force) > model.constraints.breakForce[c])
      solver.setLife(c, ConstraintState.broken);
  }
}

/** Ends a Jacobi pass. */
export function applyPending({ state, system }: Solver): void {
  for (let i = 0; i < system.pose.length; i++) system.pose[i] += state.pending[i];
  state.pending.fill(0);
  normaliseOrientations(system);
}
