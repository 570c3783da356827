import { ConstraintState } from "../constraints/system";
import { deriveSpins, normaliseOrientations, predictTurns } from "./bodies";
import { newReading } from "./measure";
import type { Solver } from "./solver";

/**
 *   v = v / (1 + drag h) + h (g + w F)      previous = p      p = p + h v
 *
 * At a fixed h this is Verlet integration. A node with w = 0 keeps its velocity, which is zero unless it is carried.
 */
export function predict(solver: Solver): void {
  const { model, state, system } = solver;
  const { pose, velocity, inverseMass, h } = system;
  const { forces } = state;
  const gravity = model.world?.gravity ?? [0, 0, 0];
  const slowing = 1 + (model.world?.drag ?? 0) * h;
  state.previous.set(pose);
  for (let node = 0; node < system.nodeCount; node++) {
    const w = inverseMass[node];
    for (let axis = 0, i = 3 * node; axis < 3; axis++, i++) {
      if (w > 0) velocity[i] = velocity[i] / slowing + h * (gravity[axis] + w * forces[i]);
      pose[i] += h * velocity[i];
    }
  }
  predictTurns(solver);
  system.multipliers.fill(0);
}

/** v = (p - previous) / h: whatever the passes did to a position becomes motion. */
export function deriveVelocities({ state, system }: Solver): void {
  const { pose, velocity, inverseMass, h } = system;
  for (let node = 0; node < system.nodeCount; node++) {
    if (inverseMass[node] === 0) continue;
    for (let i = 3 * node; i < 3 * node + 3; i++) velocity[i] = (pose[i] - state.previous[i]) / h;
  }
  deriveSpins(system, state.previous);
}

export function dampVelocities({ rules, schedule, system }: Solver): void {
  const { damped } = schedule;
  for (let place = 0; place < damped.length; place++) {
    const c = damped[place];
    rules.kinds[system.kind[c]].damp?.(system, c);
  }
}

const reading = newReading();

export function breakOverloaded(solver: Solver): void {
  const { model, rules, system } = solver;
  for (const c of solver.schedule.breakable) {
    rules.kinds[system.kind[c]].measure(system, c, reading);
    if (Math.abs(reading.force) > model.constraints.breakForce[c]) solver.setLife(c, ConstraintState.broken);
  }
}

/** Ends a Jacobi pass. */
export function applyPending({ state, system }: Solver): void {
  for (let i = 0; i < system.pose.length; i++) system.pose[i] += state.pending[i];
  state.pending.fill(0);
  normaliseOrientations(system);
}
