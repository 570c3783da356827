/**
 * Finds where a scene's energy is least, with every rigid equation standing in as a stiff spring:
 *
 *   E = - Σ m g . p  +  anchor Σ m |p - start|² / 2  +  Σ weight C² / 2        weight = 1 / (compliance + ε)
 *
 * Each step of Newton's method solves all equations at once, so it is not slowed by length or mass ratio.
 * Three things keep it quick where the springs are stiff. The curvature uses the forces that the last step
 * predicted, not weight C, which a small miss makes huge. The search follows a curve, as a swinging link
 * does. And a multiple of the masses, raised after a poor step, holds back what nothing else holds.
 */
import { Rows, type Element } from "../../constraints/rows";
import type { System } from "../../constraints/system";
import { addScaled, dot } from "../../math/dense";
import type { SparseLdl } from "../../math/sparse/ldl";
import type { Vec3 } from "../../math/vec3";
import { displace } from "../../solver/displace";
import { Curvature } from "../../solver/curvature";
import type { Unknowns } from "../../solver/unknowns";

export interface Problem {
  /** Its pose is where the search starts, and is overwritten. */
  readonly system: System;
  readonly elements: readonly Element[];
  readonly unknowns: Unknowns;
  readonly gravity: Vec3;
  /** In 1/s². */
  readonly anchor: number;
  /** Whether to take all that is compliant as rigid. */
  readonly rigid: boolean;
  /** The size of the whole, and of one link. */
  readonly size: number;
  readonly length: number;
}

const LEAST_CAUTION = 1e-4;
const MOST_CAUTION = 1e14;
const MOST_ACTIVE_SETS = 6;
const MOST_HALVINGS = 12;
const DEAR_FACTORS = 1e7;
const ROUNDING = 4e-16;

export class Newton {
  readonly rows: Rows;
  /** Along each row. Tension is positive. */
  readonly forces: Float64Array;
  readonly weights: Float64Array;
  /** The multiplications spent. */
  work = 0;

  private readonly trial = new Rows();
  private readonly curvature: Curvature;
  private readonly active: Uint8Array;
  /** How far each freedom has come from the start. */
  private readonly moved: Float64Array;
  private readonly loads: Float64Array;
  private caution = 1e-2;
  private tensionOnlyFor = 0;

  constructor(
    private readonly problem: Problem,
    private readonly matrix: SparseLdl,
    cliques: readonly number[][],
    /** In 1/s²: how stiffly gravity or the anchor holds a unit of mass. */
    private readonly naturalStiffness: number,
  ) {
    const { system, elements, unknowns, gravity, length } = problem;
    this.rows = new Rows().read(elements);
    this.forces = new Float64Array(this.rows.count);
    this.weights = new Float64Array(this.rows.count);
    this.active = new Uint8Array(this.rows.count);
    this.curvature = new Curvature(system, elements, unknowns, cliques, length);
    this.moved = new Float64Array(system.velocity.length);
    this.loads = this.moved.slice();
    unknowns.freedom.forEach((freedom, u) => {
      if (!unknowns.isAngle(freedom)) this.loads[freedom] = unknowns.inertia[u] * gravity[freedom % 3];
    });
  }

  /** Takes the forces from the pose as it stands. */
  resetForces(): void {
    for (let r = 0; r < this.rows.count; r++) this.forces[r] = this.weights[r] * this.rows.violation(r);
  }

  /**
   * One step. Returns how far the full step would go, or Infinity if caution held it back.
   * One that only `confirms` the step before it takes that one's factors, if they are dear.
   */
  step(confirms = false): number {
    const { rows, forces, weights } = this;
    const reuses = confirms && this.matrix.work > DEAR_FACTORS && !rows.oneSided.some(Boolean);
    if (!reuses) this.curvature.measure(forces, rows.firstRow);
    const direction = this.findDirection(reuses);
    if (!direction) return Infinity;
    const predicted = forces.map((_, r) => {
      const value = rows.value[r] + rows.along(r, direction);
      return this.active[r] && !(rows.oneSided[r] && value < 0) ? weights[r] * value : 0;
    });
    const bend = this.findBend(direction, predicted);
    for (let halvings = 0, t = 1; halvings <= MOST_HALVINGS; halvings++, t /= 2) {
      const curved = direction.map((part, i) => t * part + t * t * bend[i]);
      if (!this.tryMove(curved) && !this.tryMove(direction.map((part) => t * part))) continue;
      forces.forEach((force, r) => (forces[r] = force + t * (predicted[r] - force)));
      const free = this.caution <= 1;
      this.caution = Math.max(LEAST_CAUTION, this.caution * (halvings === 0 ? 0.2 : halvings < 3 ? 1 : 4));
      return free ? this.distanceOf(direction) : Infinity;
    }
    this.caution = Math.min(MOST_CAUTION, 100 * this.caution);
    this.resetForces();
    return Infinity;
  }

  /** Moves if that lowers the energy, as far as rounding can tell. */
  tryMove(motion: Float64Array): boolean {
    const { rows, weights, moved } = this;
    const { system, elements, unknowns, anchor, size } = this.problem;
    const kept = system.pose.slice();
    displace(system, motion, 1);
    const trial = this.trial.read(elements);
    let change = -dot(this.loads, motion);
    let noise = 0;
    unknowns.freedom.forEach((i, u) => {
      change += anchor * unknowns.inertia[u] * motion[i] * (moved[i] + motion[i] / 2);
    });
    for (let r = 0; r < rows.count; r++) {
      const before = rows.violation(r);
      const after = trial.violation(r);
      change += (weights[r] * (after - before) * (after + before)) / 2;
      noise += weights[r] * Math.abs(before) * ROUNDING * size;
    }
    this.work += 20 * rows.firstEntry[rows.count];
    if (!(change <= noise)) {
      system.pose.set(kept);
      return false;
    }
    addScaled(moved, motion, 1);
    rows.read(elements);
    return true;
  }

  get travel(): Float64Array {
    return this.moved.slice();
  }

  distanceOf(motion: Float64Array): number {
    const { unknowns, length } = this.problem;
    return unknowns.freedom.reduce(
      (most, i) => Math.max(most, Math.abs(motion[i]) * (unknowns.isAngle(i) ? length : 1)),
      0,
    );
  }

  /** Solves again while the step would tighten a slack row, or slacken a tight one. */
  private findDirection(reuses: boolean): Float64Array | null {
    const { rows, active, weights } = this;
    const { unknowns, anchor } = this.problem;
    for (let r = 0; r < rows.count; r++)
      active[r] = !rows.oneSided[r] || rows.value[r] >= 0 || this.forces[r] > 0 ? 1 : 0;
    for (let round = 1; ; round++) {
      if (!reuses && !this.factor()) return null;
      const direction = this.loads.slice();
      unknowns.freedom.forEach((i, u) => (direction[i] -= anchor * unknowns.inertia[u] * this.moved[i]));
      for (let r = 0; r < rows.count; r++)
        if (active[r]) rows.spread(r, -weights[r] * rows.value[r], direction);
      unknowns.solve(this.matrix, direction);
      const wanted = active.map((_, r) =>
        !rows.oneSided[r] || rows.value[r] + rows.along(r, direction) > 0 ? 1 : 0,
      );
      if (round === MOST_ACTIVE_SETS || wanted.every((flag, r) => flag === active[r])) return direction;
      active.set(wanted);
    }
  }

  /** The second-order term of the path: it takes back what a straight step misses the equations by. */
  private findBend(direction: Float64Array, predicted: Float64Array): Float64Array {
    const { rows, weights } = this;
    const { system, elements } = this.problem;
    const kept = system.pose.slice();
    displace(system, direction, 1);
    const { value } = this.trial.read(elements);
    system.pose.set(kept);
    const bend = new Float64Array(direction.length);
    for (let r = 0; r < rows.count; r++) {
      if (rows.oneSided[r] && predicted[r] === 0) continue;
      rows.spread(r, -weights[r] * (value[r] - rows.value[r] - rows.along(r, direction)), bend);
    }
    this.problem.unknowns.solve(this.matrix, bend);
    return bend;
  }

  private factor(): boolean {
    const { rows, matrix, weights } = this;
    const { unknowns, anchor } = this.problem;
    for (this.tensionOnlyFor--; this.caution <= MOST_CAUTION;) {
      matrix.clear();
      this.curvature.addTo(matrix, this.tensionOnlyFor > 0);
      const hold = anchor + this.caution * this.naturalStiffness;
      unknowns.inertia.forEach((inertia, u) => matrix.add(u, u, hold * inertia));
      for (let r = 0; r < rows.count; r++) if (this.active[r]) unknowns.addRow(matrix, rows, r, weights[r]);
      this.work += matrix.work + 200 * rows.firstEntry[rows.count];
      if (matrix.factor()) return true;
      if (this.tensionOnlyFor > 0) this.caution *= 10;
      else this.tensionOnlyFor = 4;
    }
    this.caution = MOST_CAUTION;
    return false;
  }
}
