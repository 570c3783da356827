/**
 * One end of a constraint: a point carried by a particle or a rigid body, on a working copy of its pose.
 * After Müller, Macklin, Chentanez, Jeschke and Kim 2020, "Detailed Rigid Body Simulation with Extended
 * Position Based Dynamics". With x the centre, q the orientation and I the inertia in the world's frame:
 *
 *   r = q * anchor      p = x + r
 *   w = 1/m + (r × n) . I⁻¹ (r × n)           how far a unit push along n moves p along n
 *   x += push / m       q += ½ (I⁻¹ (r × push), 0) q, then normalised
 *
 * A particle is the case with no orientation and I⁻¹ = 0.
 */
import { Quaternion } from "../math/quaternion";
import { Vector } from "../math/vector";
import type { JacobianRows } from "./kind";
import { angularAt, orientationAt, type NodeCounts, type System } from "./system";

export type Masses = NodeCounts & Pick<System, "inverseMass" | "inverseInertia">;

const moment = new Vector();
const local = new Vector();
const turned = new Quaternion();

export class Attachment {
  node = 0;
  isBody = false;
  /** True for a dynamic body. */
  rotates = false;
  inverseMass = 0;
  readonly centre = new Vector();
  readonly orientation = new Quaternion();
  /** In the body's own frame. */
  readonly anchor = new Vector();
  /** r and p. */
  readonly arm = new Vector();
  readonly point = new Vector();

  private readonly inverseInertia = new Vector();
  private readonly shift = new Vector();
  private readonly loaded = new Quaternion();
  private orientationAt = 0;
  private angularAt = 0;

  load(masses: Masses, node: number, pose: Float64Array): this {
    this.node = node;
    this.inverseMass = masses.inverseMass[node];
    this.centre.read(pose, 3 * node);
    this.shift.set(0, 0, 0);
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
    this.shift.addTo(to, 3 * this.node);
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

  /** w. */
  effectiveInverseMass(n: Vector): number {
    return this.inverseMass + this.angularInverseMass(n);
  }

  /** The rotational part of w. */
  angularInverseMass(n: Vector): number {
    return this.rotates ? this.inverseInertiaAbout(moment.copy(this.arm).cross(n)) : 0;
  }

  /** Adds to `sum` how far a push would move the point. */
  addDisplacement(push: Vector, sum: Vector): void {
    sum.add(push, this.inverseMass);
    if (this.rotates) sum.add(this.applyInverseInertia(moment.copy(this.arm).cross(push)).cross(this.arm));
  }

  /** Adds to `sum` how far a twist would turn the end. */
  addRotation(twist: Vector, sum: Vector): void {
    if (this.rotates) sum.add(this.applyInverseInertia(moment.copy(twist)));
  }

  /** axis . I⁻¹ axis. */
  inverseInertiaAbout(axis: Vector): number {
    if (!this.rotates) return 0;
    const { x, y, z } = local.copy(axis).unrotate(this.orientation);
    return x * x * this.inverseInertia.x + y * y * this.inverseInertia.y + z * z * this.inverseInertia.z;
  }

  /** Turns an angular impulse into the turn that it causes, in place. */
  applyInverseInertia(angular: Vector): Vector {
    return angular.unrotate(this.orientation).multiply(this.inverseInertia).rotate(this.orientation);
  }

  /** Corrects the pose by `factor` times a push at the point. */
  applyCorrection(push: Vector, factor: number): void {
    this.shift.add(push, factor * this.inverseMass);
    this.centre.add(push, factor * this.inverseMass);
    if (this.rotates) this.applyAngularCorrection(moment.copy(this.arm).cross(push), factor);
  }

  applyAngularCorrection(twist: Vector, factor: number): void {
    if (!this.rotates) return;
    const { x, y, z } = this.applyInverseInertia(local.copy(twist).scale(factor / 2));
    this.orientation.copy(turned.set(x, y, z, 1).multiply(this.orientation).normalise());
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

  /** Adds the derivatives of `factor` n . p to the current equation. */
  addPointGradient(rows: JacobianRows, n: Vector, factor: number): void {
    addGradient(rows, 3 * this.node, n, factor);
    this.addAngularGradient(rows, moment.copy(this.arm).cross(n), factor);
  }

  addAngularGradient(rows: JacobianRows, gradient: Vector, factor: number): void {
    if (this.isBody) addGradient(rows, this.angularAt, gradient, factor);
  }
}

/** Adds `factor` times a gradient to the current equation, at three freedoms in a row. */
export function addGradient(rows: JacobianRows, at: number, gradient: Vector, factor = 1): void {
  rows.derivative(at, gradient.x * factor);
  rows.derivative(at + 1, gradient.y * factor);
  rows.derivative(at + 2, gradient.z * factor);
}
