import { Vector } from "../math/vector";
import { End } from "./end";
import type { Equations, Working } from "./kind";
import type { System } from "./system";

const shown = new Vector();

/** Both ends of a constraint. What acts on A acts on B in reverse, which keeps momentum. */
export class Pair {
  readonly a = new End();
  readonly b = new End();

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

  kick(velocity: Float64Array, impulse: Vector, factor: number): void {
    this.a.kick(velocity, impulse, factor);
    this.b.kick(velocity, impulse, -factor);
  }

  /** Adds the derivatives of n . (pB - pA) to the current equation. */
  deriveGap(equations: Equations, n: Vector): void {
    this.a.derivePoint(equations, n, -1);
    this.b.derivePoint(equations, n, 1);
  }

  /** Adds the derivatives of a value that grows by `gradient` . (B's turn - A's turn). */
  deriveTurn(equations: Equations, gradient: Vector): void {
    this.a.deriveTurn(equations, gradient, -1);
    this.b.deriveTurn(equations, gradient, 1);
  }

  /** Shows each anchor's way into the world, and returns the formula of the gap. */
  showPoints(working: Working): string {
    const first = showPoint(working, this.a, "A");
    return `${showPoint(working, this.b, "B")} − ${first}`;
  }

  /** Shows wA and wB along the unit vector n, which is an earlier term wherever an end turns. */
  showWeights(working: Working, n: Vector, armA?: string): void {
    showWeight(working, this.a, "A", n, armA);
    showWeight(working, this.b, "B", n);
  }

  /** Shows how a push on A, and its reverse on B, moves and turns the ends that are dynamic bodies. */
  showPush(working: Working, push: Vector, formula: string, armA?: string): void {
    showPush(working, this.a, "A", push, formula, armA);
    showPush(working, this.b, "B", new Vector().subtract(push), `−${formula}`);
  }
}

function showPoint(working: Working, end: End, side: string): string {
  if (!end.isBody && end.anchor.length() === 0) return `p${side}`;
  working.term(`anchor${side}`, end.anchor.toVec3());
  if (!end.isBody) return `(p${side} + {anchor${side}})`;
  working.term(`x${side}`, end.centre.toVec3());
  working.term(`r${side}`, shown.copy(end.point).subtract(end.centre).toVec3(), `q${side} ∗ {anchor${side}}`);
  working.term(`p${side}`, end.point.toVec3(), `{x${side}} + {r${side}}`);
  return `{p${side}}`;
}

export function showWeight(working: Working, end: End, side: string, n: Vector, arm = `r${side}`): void {
  if (!end.turns) return working.term(`w${side}`, end.inverseMass);
  working.term(`1/m${side}`, end.inverseMass);
  working.term(`${arm}×n`, shown.copy(end.arm).cross(n).toVec3());
  working.term(`spin${side}`, end.spinWeight(n), `{${arm}×n} ∙ I${side}⁻¹ {${arm}×n}`);
  working.term(`w${side}`, end.weight(n), `{1/m${side}} + {spin${side}}`);
}

export function showPush(
  working: Working,
  end: End,
  side: string,
  push: Vector,
  formula: string,
  arm = `r${side}`,
): void {
  if (!end.turns) return;
  working.term(`Δx${side}`, shown.copy(push).scale(end.inverseMass).toVec3(), `${formula} · {1/m${side}}`);
  const turn = end.yieldTo(shown.copy(end.arm).cross(push));
  working.term(`Δθ${side}`, turn.toVec3(), `I${side}⁻¹ (${arm} × ${formula})`);
}
