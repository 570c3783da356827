import { Vector } from "../math/vector";
import { Attachment } from "./attachment";
import { showCorrection, showInverseMass, showPoint } from "./derivation";
import type { JacobianRows, Derivation } from "./kind";
import type { System } from "./system";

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

  applyCorrection(push: Vector, factor: number): void {
    this.a.applyCorrection(push, factor);
    this.b.applyCorrection(push, -factor);
  }

  applyImpulse(velocity: Float64Array, impulse: Vector, factor: number): void {
    this.a.applyImpulse(velocity, impulse, factor);
    this.b.applyImpulse(velocity, impulse, -factor);
  }

  /** Adds the derivatives of n . (pB - pA) to the current equation. */
  addGapGradient(rows: JacobianRows, n: Vector): void {
    this.a.addPointGradient(rows, n, -1);
    this.b.addPointGradient(rows, n, 1);
  }

  /** Adds the derivatives of a value that grows by `gradient` . (B's turn - A's turn). */
  addAngularGradient(rows: JacobianRows, gradient: Vector): void {
    this.a.addAngularGradient(rows, gradient, -1);
    this.b.addAngularGradient(rows, gradient, 1);
  }

  /** Shows each anchor's way into the world, and returns the formula of the gap. */
  showPoints(derivation: Derivation): string {
    const first = showPoint(derivation, this.a, "A");
    return `${showPoint(derivation, this.b, "B")} − ${first}`;
  }

  /** Shows wA and wB along the unit vector n, which is an earlier term wherever an end turns. */
  showInverseMasses(derivation: Derivation, n: Vector, armA?: string): void {
    showInverseMass(derivation, this.a, "A", n, armA);
    showInverseMass(derivation, this.b, "B", n);
  }

  /** Shows how a push on A, and its reverse on B, moves and turns the ends that are dynamic bodies. */
  showCorrection(derivation: Derivation, push: Vector, formula: string, armA?: string): void {
    showCorrection(derivation, this.a, "A", push, formula, armA);
    showCorrection(derivation, this.b, "B", new Vector().subtract(push), `−${formula}`);
  }
}
