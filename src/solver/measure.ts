import type { Reading } from "../constraints/kind";
import { KINDS } from "../constraints/registry";
import { ConstraintState } from "../constraints/system";
import { spinEnergy } from "./bodies";
import type { Solver } from "./solver";

// Measuring always uses the standard kinds: a mistake changes what the solver does, not what is true.

export interface Residual {
  readonly max: number;
  readonly rms: number;
}

export interface Energy {
  readonly kinetic: number;
  readonly potential: number;
}

export function newReading(): Reading {
  return { state: ConstraintState.active, error: 0, residual: 0, force: 0 };
}

/** How constraint c stands now. One that is disabled or broken still has an error, but no force. */
export function measure({ system, state }: Solver, c: number, reading = newReading()): Reading {
  KINDS[system.kind[c]].measure(system, c, reading);
  if (state.life[c] !== ConstraintState.active) {
    reading.state = state.life[c] as ConstraintState;
    reading.residual = 0;
    reading.force = 0;
  }
  return reading;
}

const reading = newReading();

/** Over the positional constraints that take part. `each` receives every one's own, by its index. */
export function measureResidual({ system, schedule }: Solver, each?: Float64Array): Residual {
  const { positional } = schedule;
  let max = 0;
  let squares = 0;
  for (let place = 0; place < positional.length; place++) {
    const c = positional[place];
    KINDS[system.kind[c]].measure(system, c, reading);
    if (each) each[c] = reading.residual;
    max = Math.max(max, Math.abs(reading.residual));
    squares += reading.residual * reading.residual;
  }
  return { max, rms: positional.length === 0 ? 0 : Math.sqrt(squares / positional.length) };
}

const elasticCache = new WeakMap<object, readonly (readonly [c: number, compliance: number])[]>();

function elasticConstraints({ system }: Solver): readonly (readonly [number, number])[] {
  const known = elasticCache.get(system);
  if (known) return known;
  const found: [number, number][] = [];
  for (let c = 0; c < system.count; c++) {
    const { compliance = 0 } = KINDS[system.kind[c]].traits(system, c);
    if (compliance > 0) found.push([c, compliance]);
  }
  elasticCache.set(system, found);
  return found;
}

/** Potential energy is that of gravity, zero at the start, plus error² / (2 compliance) for all that is elastic. */
export function measureEnergy(solver: Solver): Energy {
  const { nodes, world } = solver.model;
  const { pose, velocity } = solver.system;
  const gravity = world?.gravity ?? [0, 0, 0];
  let kinetic = spinEnergy(solver.system);
  let potential = 0;
  for (let node = 0; node < nodes.count; node++) {
    if (nodes.inverseMass[node] === 0) continue;
    const mass = nodes.mass[node];
    for (let axis = 0, i = 3 * node; axis < 3; axis++, i++) {
      kinetic += 0.5 * mass * velocity[i] * velocity[i];
      potential -= mass * gravity[axis] * (pose[i] - nodes.pose[i]);
    }
  }
  for (const [c, compliance] of elasticConstraints(solver)) {
    if (solver.state.life[c] !== ConstraintState.active) continue;
    const { error } = measure(solver, c, reading);
    potential += (error * error) / (2 * compliance);
  }
  return { kinetic, potential };
}
