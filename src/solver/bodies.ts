/**
 * What the phases do to a body's orientation. Its centre moves as a particle does.
 *
 *   predict:     ω = ω / (1 + angularDrag h) + h I⁻¹ (torque - ω × I ω)        q = turn(h ω) q
 *   velocities:  ω = (the turn from the previous q to q) / h
 *
 * This departs from Müller et al. 2020 twice. The turn is exact, where their first-order one slows every
 * spin. And the gyroscopic term ω × I ω is taken at the middle of the step, where at its start it adds energy.
 */
import { angularAt, orientationAt, type System } from "../constraints/system";
import { Quaternion } from "../math/quaternion";
import { Vector } from "../math/vector";
import { turnBy } from "./displace";
import type { State } from "./state";

const MIDPOINT_ROUNDS = 4;

const orientation = new Quaternion();
const change = new Quaternion();
const spin = new Vector();
const torque = new Vector();
const inverseInertia = new Vector();
const inertia = new Vector();
const before = new Vector();
const middle = new Vector();
const momentum = new Vector();

/** Fills `orientation`, `spin` and the inertia, and returns whether the body is dynamic. */
function loadBody(system: System, node: number): boolean {
  orientation.read(system.pose, orientationAt(system, node));
  spin.read(system.velocity, angularAt(system, node));
  const { x, y, z } = inverseInertia.read(system.inverseInertia, 3 * (node - system.particleCount));
  inertia.set(1 / x, 1 / y, 1 / z);
  return x > 0;
}

/** Multiplies a vector by a dynamic body's inertia in the world's frame, in place. */
export function applyInertia(system: System, node: number, vector: Vector): Vector {
  loadBody(system, node);
  return vector.unrotate(orientation).multiply(inertia).rotate(orientation);
}

/** Of a spin in the body's own frame. */
function energyOf(local: Vector): number {
  return momentum.copy(local).multiply(inertia).dot(local) / 2;
}

/** Euler's equations for `spin` in the body's own frame, by the implicit midpoint rule. */
function precess(h: number): void {
  const energy = energyOf(before.copy(spin));
  if (energy === 0) return;
  for (let round = 0; round < MIDPOINT_ROUNDS; round++) {
    middle
      .copy(before)
      .add(spin)
      .scale(1 / 2);
    spin.copy(before).add(momentum.copy(middle).multiply(inertia).cross(middle).multiply(inverseInertia), h);
  }
  // The rounds do not converge for a body that turns by radians in one substep. It still must not speed up.
  spin.scale(Math.sqrt(energy / energyOf(spin)));
}

/** Leaves the body's new spin in `spin` too. */
function accelerateSpin({ model, forces, system }: State, node: number): void {
  if (!loadBody(system, node)) return;
  const { h, particleCount } = system;
  torque.read(forces, angularAt(system, node)).unrotate(orientation);
  spin.unrotate(orientation).scale(1 / (1 + model.nodes.bodies[node - particleCount].angularDrag * h));
  spin.add(torque.multiply(inverseInertia), h);
  precess(h);
  spin.rotate(orientation).write(system.velocity, angularAt(system, node));
}

/** The first half of `predictTurns`: nothing turns yet. */
export function accelerateSpins(state: State): void {
  for (let node = state.system.particleCount; node < state.system.nodeCount; node++)
    accelerateSpin(state, node);
}

export function predictTurns(state: State): void {
  const { system } = state;
  for (let node = system.particleCount; node < system.nodeCount; node++) {
    accelerateSpin(state, node);
    turnBy(system, node, spin, system.h);
  }
}

/** Fills `turn` with the rotation vector from a body's orientation in another pose to its own. */
export function turnSince(system: System, node: number, other: Float64Array, turn: Vector): Vector {
  const at = orientationAt(system, node);
  return orientation.read(system.pose, at).multiply(change.read(other, at).invert()).toRotationVector(turn);
}

export function deriveSpins(system: System, previous: Float64Array): void {
  for (let node = system.particleCount; node < system.nodeCount; node++) {
    if (!loadBody(system, node)) continue;
    turnSince(system, node, previous, spin)
      .scale(1 / system.h)
      .write(system.velocity, angularAt(system, node));
  }
}

/** After corrections to the quaternions have been summed. */
export function normaliseOrientations(system: System, pose = system.pose): void {
  for (let node = system.particleCount; node < system.nodeCount; node++) {
    const at = orientationAt(system, node);
    if (loadBody(system, node)) orientation.read(pose, at).normalise().write(pose, at);
  }
}

/** Σ ½ ω . I ω over the dynamic bodies. */
export function spinEnergy(system: System): number {
  let energy = 0;
  for (let node = system.particleCount; node < system.nodeCount; node++) {
    if (loadBody(system, node)) energy += energyOf(spin.unrotate(orientation));
  }
  return energy;
}
