import { Vector } from "../math/vector";
import { Attachment } from "./attachment";
import type { JacobianRows, Derivation } from "./kind";
import type { System } from "./system";

const shown = new Vector();

/** Both ends of a constraint. What acts on A acts on B in reverse, which keeps momentum. */
export class Pair {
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

  weight(n: Vector): number {
    return this.a.weight(n) + this.b.weight(n);
  }

  push(push: Vector, factor: number): void {
    this.a.push(push, factor);
    this.b.push(push, -factor);
  }

  applyImpulse(velocity: Float64Array, impulse: Vector, factor: number): void {
    this.a.applyImpulse(velocity, impulse, factor);
    this.b.applyImpulse(velocity, impulse, -factor);
  }

  /** Adds the derivatives of n . (pB - pA) to the current equation. */
  deriveGap(rows: JacobianRows, n: Vector): void {
    this.a.derivePoint(rows, n, -1);
    this.b.derivePoint(rows, n, 1);
  }

  /** Adds the derivatives of a value that grows by `gradient` . (B's turn - A's turn). */
  deriveTurn(rows: JacobianRows, gradient: Vector): void {
    this.a.deriveTurn(rows, gradient, -1);
    this.b.deriveTurn(rows, gradient, 1);
  }

  /** Shows each anchor's way into the world, and returns the formula of the gap. */
  showPoints(derivation: Derivation): string {
    const first = showPoint(derivation, this.a, "A");
    return `${showPoint(derivation, this.b, "B")} − ${first}`;
  }

  /** Shows wA and wB along the unit vector n, which is an earlier term wherever an end turns. */
  showWeights(derivation: Derivation, n: Vector, armA?: string): void {
    showWeight(derivation, this.a, "A", n, armA);
    showWeight(derivation, this.b, "B", n);
  }

  /** Shows how a push on A, and its reverse on B, moves and turns the ends that are dynamic bodies. */
  showPush(derivation: Derivation, push: Vector, formula: string, armA?: string): void {
    showPush(derivation, this.a, "A", push, formula, armA);
    showPush(derivation, this.b, "B", new Vector().subtract(push), `−${formula}`);
  }
}

function showPoint(derivation: Derivation, end: Attachment, side: string): string {
  if (!end.isBody && end.anchor.length() === 0) return `p${side}`;
  derivation.term(`anchor${side}`, end.anchor.toVec3());
  if (!end.isBody) return `(p${side} + {anchor${side}})`;
  derivation.term(`x${side}`, end.centre.toVec3());
  derivation.term(
    `r${side}`,
    shown.copy(end.point).subtract(end.centre).toVec3(),
    `q${side} ∗ {anchor${side}}`,
  );
  derivation.term(`p${side}`, end.point.toVec3(), `{x${side}} + {r${side}}`);
  return `{p${side}}`;
}

export function showWeight(
  derivation: Derivation,
  end: Attachment,
  side: string,
  n: Vector,
  arm = `r${side}`,
): void {
  if (!end.turns) return derivation.term(`w${side}`, end.inverseMass);
  derivation.term(`1/m${side}`, end.inverseMass);
  derivation.term(`${arm}×n`, shown.copy(end.arm).cross(n).toVec3());
  derivation.term(`spin${side}`, end.spinWeight(n), `{${arm}×n} ∙ I${side}⁻¹ {${arm}×n}`);
  derivation.term(`w${side}`, end.weight(n), `{1/m${side}} + {spin${side}}`);
}

export function showPush(
  derivation: Derivation,
  end: Attachment,
  side: string,
  push: Vector,
  formula: string,
  arm = `r${side}`,
): void {
  if (!end.turns) return;
  derivation.term(`Δx${side}`, shown.copy(push).scale(end.inverseMass).toVec3(), `${formula} · {1/m${side}}`);
  const turn = end.applyInverseInertia(shown.copy(end.arm).cross(push));
  derivation.term(`Δθ${side}`, turn.toVec3(), `I${side}⁻¹ (${arm} × ${formula})`);
}
