/**
 * Constraints as columns. Constraint c has the ends `ends[endStart[c]]` up to `ends[endStart[c + 1]]`, and
 * its parameters and multipliers are found the same way. What they mean is its kind's business.
 */
export interface ConstraintTable {
  readonly count: number;
  /** The place of each constraint's kind in the registry. */
  readonly kind: Uint8Array;
  readonly endStart: Int32Array;
  readonly ends: Int32Array;
  readonly paramStart: Int32Array;
  readonly params: Float64Array;
  readonly multiplierStart: Int32Array;
}

/**
 * All that a constraint may look at. Particles and bodies are nodes in one index, particles first.
 *
 * A pose is 3 numbers for each node, then a quaternion (x, y, z, w) for each body. A buffer of freedoms
 * (velocities, forces, gradients) is 3 numbers for each node, then 3 world-frame angular ones for each body.
 */
export interface System extends ConstraintTable {
  readonly particleCount: number;
  readonly nodeCount: number;
  readonly dimension: 2 | 3;
  /** False in a still solve. */
  readonly moving: boolean;
  /** The substep, in seconds. It changes only between frames, at a slow one. */
  h: number;
  /** w: 0 for pins, for static and kinematic bodies, and for a particle while it is carried. */
  readonly inverseMass: Float64Array;
  /** 3 numbers for each body, along its own axes. */
  readonly inverseInertia: Float64Array;
  readonly pose: Float64Array;
  readonly velocity: Float64Array;
  /** λ, summed over this substep's passes. */
  readonly multipliers: Float64Array;
  /** For each constraint up to the last motor, the angle or the travel at which its motor aimed in the last substep. */
  readonly goals: Float64Array;
}

export const STATE_NAMES = ["active", "slack", "pinned", "coincident", "disabled", "broken"] as const;
export type StateName = (typeof STATE_NAMES)[number];

export const ConstraintState = {
  active: 0,
  slack: 1,
  pinned: 2,
  coincident: 3,
  disabled: 4,
  broken: 5,
} as const;
export type ConstraintState = (typeof ConstraintState)[StateName];

export type NodeCounts = Pick<System, "particleCount" | "nodeCount">;

/** Where a body's quaternion starts in a pose. */
export function orientationAt({ particleCount, nodeCount }: NodeCounts, node: number): number {
  return 3 * nodeCount + 4 * (node - particleCount);
}

/** Where a body's angular part starts in a buffer of freedoms. */
export function angularAt({ particleCount, nodeCount }: NodeCounts, node: number): number {
  return 3 * nodeCount + 3 * (node - particleCount);
}

export function endsOf({ ends, endStart }: ConstraintTable, c: number): Int32Array {
  return ends.subarray(endStart[c], endStart[c + 1]);
}

/** Visits the places in a pose that belong to a constraint's ends. */
export function eachCoordinate(system: System, c: number, visit: (place: number) => void): void {
  for (let e = system.endStart[c]; e < system.endStart[c + 1]; e++) {
    const node = system.ends[e];
    for (let axis = 0; axis < 3; axis++) visit(3 * node + axis);
    if (node < system.particleCount) continue;
    for (let part = 0; part < 4; part++) visit(orientationAt(system, node) + part);
  }
}
