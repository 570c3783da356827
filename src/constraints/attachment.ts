/**
 * One end of a constraint: a point carried by a particle or a rigid body, on a working copy of its pose.
 * After Müller, Macklin, Chentanez, Jeschke and Kim 2020, "Detailed Rigid Body Simulation with Extended
 * Position Based Dynamics".
 *
 *   r = q * anchor      p = x + r             x: centre of mass   q: orientation   r: lever arm   p: the point
 *   w = 1/m + (r × n) . I⁻¹ (r × n)           the effective inverse mass along a unit vector n
 *   x += P / m                                P: a correction at p, which is an impulse times the substep
 *   q += ½ (I⁻¹ (r × P), 0) q, normalised     m: mass   I: inertia in the world's frame
 *
 * A particle is the case with no orientation and I⁻¹ = 0.
 */
import { Quaternion } from "../math/quaternion";
import { Vector } from "../math/vector";
import { toVec3 } from "./keys";
import type { InitialState, JacobianRows } from "./kind";
import { angularAt, orientationAt, type NodeCounts, type System } from "./system";

export type Masses = NodeCounts & Pick<System, "inverseMass" | "inverseInertia">;

const moment = new Vector();
const local = new Vector();
const half = new Vector();
const increment = new Quaternion();

export class Attachment {
  node = 0;
  isBody = false;
  /** True for a dynamic body. */
  rotates = false;
  inverseMass = 0;
  /** What `weigh` or `weighTurn` has found. A number that is returned may be allocated. */
  weight = 0;
  readonly centre = new Vector();
  readonly orientation = new Quaternion();
  /** In the body's own frame. */
  readonly anchor = new Vector();
  /** r and p. */
  readonly arm = new Vector();
  readonly point = new Vector();

  private readonly inverseInertia = new Vector();
  private readonly displacement = new Vector();
  private readonly loaded = new Quaternion();
  private orientationAt = 0;
  private angularAt = 0;

  load(masses: Masses, node: number, pose: Float64Array): this {
    this.node = node;
    this.inverseMass = masses.inverseMass[node];
    this.centre.read(pose, 3 * node);
    this.displacement.set(0, 0, 0);
    this.isBody = node >= masses.particleCount;
    if (this.isBody) {
      this.orientationAt = orientationAt(masses, node);
      this.angularAt = angularAt(masses, node);
      this.loaded.read(pose, this.orientationAt);
      this.orientation.copy(this.loaded);
      this.inverseInertia.read(masses.inverseInertia, 3 * (node - masses.particleCount));
    } else this.orientation.set(0, 0, 0, 1);
    this.rotates = this.isBody && this.inverseInertia.x > 0;
    return this;
  }

  /** Adds what the end has moved since `load` to a pose, or to the corrections that wait for one. */
  store(to: Float64Array): void {
    this.displacement.addTo(to, 3 * this.node);
    if (!this.rotates) return;
    const { orientation, loaded, orientationAt: at } = this;
    to[at] += orientation.x - loaded.x;
    to[at + 1] += orientation.y - loaded.y;
    to[at + 2] += orientation.z - loaded.z;
    to[at + 3] += orientation.w - loaded.w;
  }

  attach(anchor: ArrayLike<number>, at = 0): this {
    this.anchor.read(anchor, at);
    return this.updatePoint();
  }

  /** Finds `arm` and `point` from the anchor. */
  updatePoint(): this {
    this.arm.copy(this.anchor);
    if (this.isBody) this.arm.rotate(this.orientation);
    this.point.copy(this.centre).add(this.arm);
    return this;
  }

  get isFixed(): boolean {
    return this.inverseMass === 0 && !this.rotates;
  }

  effectiveInverseMass(n: Vector): number {
    return this.weigh(n).weight;
  }

  weigh(n: Vector): this {
    this.weight =
      this.inverseMass + (this.rotates ? this.weighTurn(moment.copy(this.arm).cross(n)).weight : 0);
    return this;
  }

  /** The rotational part of w. */
  angularInverseMass(n: Vector): number {
    return this.rotates ? this.inverseInertiaAbout(moment.copy(this.arm).cross(n)) : 0;
  }

  /** Adds to `sum` how far a correction would move the point. */
  addDisplacement(correction: Vector, sum: Vector): void {
    sum.add(correction, this.inverseMass);
    if (this.rotates)
      sum.add(this.applyInverseInertia(moment.copy(this.arm).cross(correction)).cross(this.arm));
  }

  /** Adds to `sum` how far an angular correction would rotate the end. */
  addRotation(correction: Vector, sum: Vector): void {
    if (this.rotates) sum.add(this.applyInverseInertia(moment.copy(correction)));
  }

  /** axis . I⁻¹ axis. */
  inverseInertiaAbout(axis: Vector): number {
    return this.weighTurn(axis).weight;
  }

  weighTurn(axis: Vector): this {
    this.weight = 0;
    if (!this.rotates) return this;
    const { x, y, z } = local.copy(axis).unrotate(this.orientation);
    this.weight =
      x * x * this.inverseInertia.x + y * y * this.inverseInertia.y + z * z * this.inverseInertia.z;
    return this;
  }

  /** Turns an angular impulse into the rotation that it causes, in place. */
  applyInverseInertia(angular: Vector): Vector {
    return angular.unrotate(this.orientation).multiply(this.inverseInertia).rotate(this.orientation);
  }

  /** Corrects the pose by `factor` times a correction at the point. */
  applyCorrection(correction: Vector, factor: number): void {
    local.x = local.y = local.z = factor * this.inverseMass;
    this.displacement.add(local.multiply(correction));
    this.centre.add(local);
    if (this.rotates) this.applyAngularCorrection(moment.copy(this.arm).cross(correction), factor);
  }

  applyAngularCorrection(correction: Vector, factor: number): void {
    if (!this.rotates) return;
    half.x = half.y = half.z = factor / 2;
    increment.firstOrder(this.applyInverseInertia(half.multiply(correction)));
    this.orientation.copy(increment.multiply(this.orientation).normalise());
  }

  /** Adds `factor` times the point's velocity to `sum`. */
  addVelocity(velocity: Float64Array, sum: Vector, factor: number): void {
    sum.add(local.read(velocity, 3 * this.node), factor);
    if (this.isBody) sum.add(local.read(velocity, this.angularAt).cross(this.arm), factor);
  }

  /** Changes the velocity by `factor` times an impulse at the point. */
  applyImpulse(velocity: Float64Array, impulse: Vector, factor: number): void {
    if (this.inverseMass > 0) impulse.addTo(velocity, 3 * this.node, factor * this.inverseMass);
    if (this.rotates)
      this.applyInverseInertia(moment.copy(this.arm).cross(impulse)).addTo(velocity, this.angularAt, factor);
  }

  addForce(forces: Float64Array, force: Vector, factor: number): void {
    force.addTo(forces, 3 * this.node, factor);
    if (this.isBody) moment.copy(this.arm).cross(force).addTo(forces, this.angularAt, factor);
  }

  /** Adds the derivatives of `factor` n . p to the current row. */
  addPointGradient(rows: JacobianRows, n: Vector, factor: number): void {
    addGradient(rows, 3 * this.node, n, factor);
    this.addAngularGradient(rows, moment.copy(this.arm).cross(n), factor);
  }

  addAngularGradient(rows: JacobianRows, gradient: Vector, factor: number): void {
    if (this.isBody) addGradient(rows, this.angularAt, gradient, factor);
  }
}

/** Both ends of a constraint. What acts on A acts on B in reverse, which keeps momentum. */
export class AttachmentPair {
  readonly a = new Attachment();
  readonly b = new Attachment();

  /** The two anchors are the 6 parameters from `anchors` on. */
  loadEnds(system: System, c: number, pose: Float64Array, anchors: number): void {
    const first = system.endStart[c];
    const at = system.paramStart[c] + anchors;
    this.a.load(system, system.ends[first], pose).attach(system.params, at);
    this.b.load(system, system.ends[first + 1], pose).attach(system.params, at + 3);
  }

  store(to: Float64Array): void {
    this.a.store(to);
    this.b.store(to);
  }

  get isFixed(): boolean {
    return this.a.isFixed && this.b.isFixed;
  }

  /** Fills `d` with pB - pA. */
  gap(d: Vector): Vector {
    return d.copy(this.b.point).subtract(this.a.point);
  }

  /** Fills `v` with vB - vA, taken at the two points. */
  relativeVelocity(velocity: Float64Array, v: Vector): Vector {
    this.b.addVelocity(velocity, v.set(0, 0, 0), 1);
    this.a.addVelocity(velocity, v, -1);
    return v;
  }

  effectiveInverseMass(n: Vector): number {
    return this.a.effectiveInverseMass(n) + this.b.effectiveInverseMass(n);
  }

  applyCorrection(correction: Vector, factor: number): void {
    this.a.applyCorrection(correction, factor);
    this.b.applyCorrection(correction, -factor);
  }

  applyImpulse(velocity: Float64Array, impulse: Vector, factor: number): void {
    this.a.applyImpulse(velocity, impulse, factor);
    this.b.applyImpulse(velocity, impulse, -factor);
  }

  /** Adds the derivatives of n . (pB - pA) to the current row. */
  addGapGradient(rows: JacobianRows, n: Vector): void {
    rows.acts?.("force", n, this.a.arm, this.b.arm);
    this.a.addPointGradient(rows, n, -1);
    this.b.addPointGradient(rows, n, 1);
  }

  /** Adds the derivatives of a value that grows by `gradient` . (B's rotation - A's rotation). */
  addAngularGradient(rows: JacobianRows, gradient: Vector): void {
    rows.acts?.("torque", gradient);
    this.a.addAngularGradient(rows, gradient, -1);
    this.b.addAngularGradient(rows, gradient, 1);
  }
}

export type Anchors = Partial<Record<"anchorA" | "anchorB", number[]>>;

/** The ends as they stand at the start, with missing anchors at the centres. */
export function startingPair(spec: Anchors, start: InitialState): AttachmentPair {
  const pair = new AttachmentPair();
  pair.a.load(start, start.ends[0], start.pose).attach(toVec3(spec.anchorA ?? [0, 0]));
  pair.b.load(start, start.ends[1], start.pose).attach(toVec3(spec.anchorB ?? [0, 0]));
  return pair;
}

/** Adds `factor` times a gradient to the current row, at three freedoms in a row. */
export function addGradient(rows: JacobianRows, at: number, gradient: Vector, factor = 1): void {
  rows.derivative(at, gradient.x * factor);
  rows.derivative(at + 1, gradient.y * factor);
  rows.derivative(at + 2, gradient.z * factor);
}
