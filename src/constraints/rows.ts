import type { Vec3 } from "../math/vec3";
import type { JacobianRows } from "./kind";
import { KINDS } from "./registry";
import { endsOf, type System } from "./system";

/** A constraint or a contact, as equations on some nodes. */
export interface Element {
  /** -1 for a contact. */
  readonly constraint: number;
  readonly nodes: ArrayLike<number> & Iterable<number>;
  jacobian(rows: JacobianRows): void;
}

export function constraintElement(system: System, c: number): Element {
  const kind = KINDS[system.kind[c]];
  return {
    constraint: c,
    nodes: endsOf(system, c),
    jacobian: (rows) => kind.jacobian(system, c, rows),
  };
}

/**
 * The equations of some elements at one pose. Element e has the rows from `firstRow[e]`, and row r has the
 * derivatives from `firstEntry[r]`. An element gives the same rows at every pose, so the arrays are reused.
 */
export class Rows implements JacobianRows {
  count = 0;
  readonly firstRow: number[] = [0];
  readonly value: number[] = [];
  readonly compliance: number[] = [];
  readonly oneSided: boolean[] = [];
  readonly firstEntry: number[] = [0];
  readonly freedom: number[] = [];
  readonly slope: number[] = [];

  read(elements: readonly Element[]): this {
    this.count = 0;
    for (let e = 0; e < elements.length; e++) {
      elements[e].jacobian(this);
      this.firstRow[e + 1] = this.count;
    }
    return this;
  }

  readOne(system: System, c: number): this {
    this.count = 0;
    KINDS[system.kind[c]].jacobian(system, c, this);
    return this;
  }

  row(value: number, compliance: number, oneSided: boolean): void {
    const r = this.count++;
    this.value[r] = value;
    this.compliance[r] = compliance;
    this.oneSided[r] = oneSided;
    this.firstEntry[r + 1] = this.firstEntry[r];
  }

  derivative(freedom: number, slope: number): void {
    if (slope === 0) return;
    const entry = this.firstEntry[this.count]++;
    this.freedom[entry] = freedom;
    this.slope[entry] = slope;
  }

  /** The value, or 0 where a one-sided row is clear. */
  violation(r: number): number {
    return this.oneSided[r] && this.value[r] < 0 ? 0 : this.value[r];
  }

  /** How much row r changes along a buffer of freedoms. */
  along(r: number, motion: Float64Array): number {
    let sum = 0;
    for (let k = this.firstEntry[r]; k < this.firstEntry[r + 1]; k++)
      sum += this.slope[k] * motion[this.freedom[k]];
    return sum;
  }

  /** Adds a multiple of row r's gradient to a buffer of freedoms. */
  spread(r: number, factor: number, to: Float64Array): void {
    for (let k = this.firstEntry[r]; k < this.firstEntry[r + 1]; k++)
      to[this.freedom[k]] += factor * this.slope[k];
  }

  // These three are for rows on particles, whose inverse mass is one number.

  /** W = J w Jᵀ. */
  inverseMassOf(r: number, inverseMass: Float64Array): number {
    let sum = 0;
    for (let k = this.firstEntry[r]; k < this.firstEntry[r + 1]; k++)
      sum += inverseMass[Math.floor(this.freedom[k] / 3)] * this.slope[k] * this.slope[k];
    return sum;
  }

  /** Adds w Jᵀ `impulse` to velocities, or to a pose. */
  applyImpulse(r: number, impulse: number, inverseMass: Float64Array, to: Float64Array): void {
    for (let k = this.firstEntry[r]; k < this.firstEntry[r + 1]; k++)
      to[this.freedom[k]] += inverseMass[Math.floor(this.freedom[k] / 3)] * this.slope[k] * impulse;
  }

  gradientAt(r: number, node: number): Vec3 {
    const gradient: [number, number, number] = [0, 0, 0];
    for (let k = this.firstEntry[r]; k < this.firstEntry[r + 1]; k++)
      if (Math.floor(this.freedom[k] / 3) === node) gradient[this.freedom[k] % 3] += this.slope[k];
    return gradient;
  }
}
