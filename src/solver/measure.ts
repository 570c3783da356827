import { drain, inStretches, type Sliced } from "../base/slices";
import type { Measurement } from "../constraints/kind";
import { KINDS } from "../constraints/registry";
import { ConstraintState, type System } from "../constraints/system";
import { ZERO } from "../math/vec3";
import { spinEnergy } from "./bodies";
import type { RunState } from "./run-source";

// Measuring always uses the standard kinds: a mistake changes what the solver does, not what is true.

export interface Residual {
  readonly max: number;
  readonly rms: number;
}

export interface Energy {
  readonly kinetic: number;
  readonly potential: number;
}

export function newMeasurement(): Measurement {
  return { state: ConstraintState.active, error: 0, residual: 0, force: 0 };
}

export type Measurable = Pick<RunState, "system" | "life" | "toldForces">;

/** How constraint c stands now. One that is disabled or broken still has an error, but no force. */
export function measure(
  { system, life, toldForces }: Measurable,
  c: number,
  measurement = newMeasurement(),
): Measurement {
  KINDS[system.kind[c]].measure(system, c, measurement);
  if (toldForces) {
    measurement.force = toldForces[c];
    // An engine may bring a rope to just its length, and it is taut for as long as it pulls.
    if (measurement.state === ConstraintState.slack && toldForces[c] > 0)
      measurement.state = ConstraintState.active;
  }
  if (life[c] !== ConstraintState.active) {
    measurement.state = life[c] as ConstraintState;
    measurement.residual = 0;
    measurement.force = 0;
  }
  return measurement;
}

const measurement = newMeasurement();

/** Over the positional constraints that take part. `each` receives every one's own, by its index. */
export function measureResidual(state: RunState, each?: Float64Array): Residual {
  const sum = new ResidualSum(state);
  sum.add(0, state.schedule.positional.length, each);
  return sum.total();
}

export function* measureResidualSliced(state: RunState, each?: Float64Array): Sliced<Residual> {
  const sum = new ResidualSum(state);
  yield* inStretches(state.schedule.positional.length, (first, end) => sum.add(first, end, each));
  return sum.total();
}

/** Whether the max residual is under a bound. It stops at the first that is not, so it seldom costs much. */
export function isResidualUnder({ system, schedule }: RunState, bound: number): boolean {
  for (const c of schedule.positional) {
    KINDS[system.kind[c]].measure(system, c, measurement);
    if (!(Math.abs(measurement.residual) < bound)) return false;
  }
  return true;
}

class ResidualSum {
  /** The largest, and the sum of squares. Kept in fields, they would be boxed on every turn of the loop. */
  private readonly sums = new Float64Array(2);

  constructor(private readonly state: RunState) {}

  /** Takes in a stretch of the positional constraints. */
  add(first: number, end: number, each?: Float64Array): void {
    const { system, schedule } = this.state;
    const { positional } = schedule;
    const { sums } = this;
    for (let place = first; place < end; place++) {
      const c = positional[place];
      KINDS[system.kind[c]].measure(system, c, measurement);
      if (each) each[c] = measurement.residual;
      sums[0] = Math.max(sums[0], Math.abs(measurement.residual));
      sums[1] += measurement.residual * measurement.residual;
    }
  }

  total(): Residual {
    const { length } = this.state.schedule.positional;
    return { max: this.sums[0], rms: length === 0 ? 0 : Math.sqrt(this.sums[1] / length) };
  }
}

type Elastic = readonly [c: number, compliance: number];

const elasticCache = new WeakMap<System, readonly Elastic[]>();

function* elasticConstraints(system: System): Sliced<readonly Elastic[]> {
  const found: Elastic[] = [];
  yield* inStretches(system.count, (first, end) => {
    for (let c = first; c < end; c++) {
      const { compliance = 0 } = KINDS[system.kind[c]].traits(system, c);
      if (compliance > 0) found.push([c, compliance]);
    }
  });
  elasticCache.set(system, found);
  return found;
}

export function measureEnergy(state: RunState): Energy {
  return drain(measureEnergySliced(state));
}

/** Potential energy is that of gravity, zero at the start, plus error² / (2 compliance) for all that is elastic. */
export function* measureEnergySliced(state: RunState): Sliced<Energy> {
  const { model, system, life } = state;
  const energy = { kinetic: spinEnergy(system), potential: 0 };
  yield* inStretches(model.nodes.count, (first, end) => addNodeEnergy(state, first, end, energy));
  energy.kinetic *= (model.engine?.speedScale ?? 1) * (model.engine?.speedScale ?? 1);
  const elastic = elasticCache.get(system) ?? (yield* elasticConstraints(system));
  yield* inStretches(elastic.length, (first, end) => {
    for (let place = first; place < end; place++) {
      const [c, compliance] = elastic[place];
      if (life[c] !== ConstraintState.active) continue;
      const { error } = measure(state, c, measurement);
      energy.potential += (error * error) / (2 * compliance);
    }
  });
  return energy;
}

function addNodeEnergy(
  { model: { nodes, world, engine }, system: { pose, velocity, inverseMass } }: RunState,
  first: number,
  end: number,
  energy: { kinetic: number; potential: number },
): void {
  const [gx, gy, gz] = world?.gravity ?? ZERO;
  const moves = engine ? inverseMass : nodes.inverseMass;
  const { mass: masses, pose: start } = nodes;
  for (let node = first, i = 3 * first; node < end; node++, i += 3) {
    if (moves[node] === 0) continue;
    const mass = masses[node];
    let { kinetic, potential } = energy;
    kinetic += 0.5 * mass * velocity[i] * velocity[i];
    kinetic += 0.5 * mass * velocity[i + 1] * velocity[i + 1];
    kinetic += 0.5 * mass * velocity[i + 2] * velocity[i + 2];
    potential -= mass * gx * (pose[i] - start[i]);
    potential -= mass * gy * (pose[i + 1] - start[i + 1]);
    potential -= mass * gz * (pose[i + 2] - start[i + 2]);
    energy.kinetic = kinetic;
    energy.potential = potential;
  }
}
