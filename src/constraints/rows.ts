import { Quaternion } from "../math/quaternion";
import type { Vec3 } from "../math/vec3";
import { Vector } from "../math/vector";
import type { JacobianRows } from "./kind";
import { KINDS } from "./registry";
import { endsOf, orientationAt, type System } from "./system";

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

const inverseInertia = new Vector();
const moment = new Vector();
const turned = new Quaternion();
const orientation = new Quaternion();

/** Adds to a pose, or to scratch, what turns a body by a rotation vector in the world's frame. */
export function addTurn(system: System, node: number, turn: Vector, to: Float64Array): void {
  if (turn.length() === 0) return;
  const at = orientationAt(system, node);
  const { x, y, z, w } = orientation.read(system.pose, at);
  turned.fromRotationVector(turn, 1).multiply(orientation).normalise();
  to[at] += turned.x - x;
  to[at + 1] += turned.y - y;
  to[at + 2] += turned.z - z;
  to[at + 3] += turned.w - w;
}

/** Where the three freedoms start that this is one of. */
const tripleOf = (freedom: number): number => freedom - (freedom % 3);

/** The body that an angular freedom turns. */
function bodyOf({ nodeCount, particleCount }: System, freedom: number): number {
  return particleCount + ((freedom / 3) | 0) - nodeCount;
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
  /** For a motor's row, the speed that it aims at and its most force. For any other that force is -1. */
  readonly speed: number[] = [];
  readonly maxForce: number[] = [];
  readonly firstEntry: number[] = [0];
  readonly freedom: number[] = [];
  readonly slope: number[] = [];
  /** For a row on anchors, what its λ is to them, and 3 numbers for the direction in which A gets that. */
  readonly action: ("force" | "torque" | null)[] = [];
  readonly direction: number[] = [];
  /** A's and B's lever arms, in the last such row that is a force. */
  readonly arms = [new Vector(), new Vector()];

  /** A buffer of freedoms that is all zeros between calls. */
  private scratch = new Float64Array(0);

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
    this.speed[r] = 0;
    this.maxForce[r] = -1;
    this.action[r] = null;
    this.direction[3 * r] = this.direction[3 * r + 1] = this.direction[3 * r + 2] = 0;
    this.firstEntry[r + 1] = this.firstEntry[r];
  }

  derivative(freedom: number, slope: number): void {
    if (slope === 0) return;
    const entry = this.firstEntry[this.count]++;
    this.freedom[entry] = freedom;
    this.slope[entry] = slope;
  }

  acts(as: "force" | "torque", { x, y, z }: Vector, armA?: Vector, armB?: Vector): void {
    if (armA) this.arms[0].copy(armA);
    if (armB) this.arms[1].copy(armB);
    const r = this.count - 1;
    this.action[r] = as;
    this.direction[3 * r] = x;
    this.direction[3 * r + 1] = y;
    this.direction[3 * r + 2] = z;
  }

  drives(speed: number, maxForce: number): void {
    this.speed[this.count - 1] = speed;
    this.maxForce[this.count - 1] = maxForce;
  }

  isMotor(r: number): boolean {
    return this.maxForce[r] >= 0;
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

  // M⁻¹ below is 1 / mass for a centre, and for a spin the inverse of the body's inertia in the world's frame.

  /** W = J M⁻¹ Jᵀ: how much row r changes for a unit of its own impulse, or of row s's. */
  inverseMassOf(r: number, system: System, s = r): number {
    const scratch = this.scratchFor(system);
    this.applyImpulse(s, 1, system, scratch);
    const W = this.along(r, scratch);
    this.clear(s, scratch);
    return W;
  }

  /** Fills a matrix with `inverseMassOf` each two rows. */
  findCouplings(system: System, K: Float64Array, stride: number): void {
    const scratch = this.scratchFor(system);
    for (let s = 0; s < this.count; s++) {
      this.applyImpulse(s, 1, system, scratch);
      for (let r = s; r < this.count; r++) K[r * stride + s] = K[s * stride + r] = this.along(r, scratch);
      this.clear(s, scratch);
    }
  }

  private clear(r: number, scratch: Float64Array): void {
    for (let k = this.firstEntry[r]; k < this.firstEntry[r + 1]; k++) {
      const at = tripleOf(this.freedom[k]);
      scratch[at] = scratch[at + 1] = scratch[at + 2] = 0;
    }
  }

  /** Adds M⁻¹ Jᵀ `impulse` to a buffer of freedoms, such as the velocities. */
  applyImpulse(r: number, impulse: number, system: System, to: Float64Array): void {
    const { freedom, slope } = this;
    const end = this.firstEntry[r + 1];
    for (let k = this.firstEntry[r]; k < end;) {
      const at = tripleOf(freedom[k]);
      if (at < 3 * system.nodeCount) {
        to[freedom[k]] += system.inverseMass[(at / 3) | 0] * slope[k++] * impulse;
        continue;
      }
      moment.x = freedom[k] === at ? slope[k++] : 0;
      moment.y = k < end && freedom[k] === at + 1 ? slope[k++] : 0;
      moment.z = k < end && freedom[k] === at + 2 ? slope[k++] : 0;
      const node = bodyOf(system, at);
      if (!(inverseInertia.read(system.inverseInertia, 3 * (node - system.particleCount)).x > 0)) continue;
      orientation.read(system.pose, orientationAt(system, node));
      moment.unrotate(orientation).multiply(inverseInertia).rotate(orientation).addTo(to, at, impulse);
    }
  }

  /** Moves a pose by M⁻¹ Jᵀ `amounts`, which has a number for each row. A body makes one turn for them all. */
  applyCorrection(amounts: ArrayLike<number>, system: System, to: Float64Array): void {
    const motion = this.scratchFor(system);
    for (let r = 0; r < this.count; r++)
      if (amounts[r] !== 0) this.applyImpulse(r, amounts[r], system, motion);
    for (let k = 0; k < this.firstEntry[this.count]; k++) {
      const at = tripleOf(this.freedom[k]);
      moment.read(motion, at);
      motion[at] = motion[at + 1] = motion[at + 2] = 0;
      if (at < 3 * system.nodeCount) moment.addTo(to, at);
      else addTurn(system, bodyOf(system, at), moment, to);
    }
  }

  private scratchFor({ velocity }: System): Float64Array {
    if (this.scratch.length < velocity.length) this.scratch = new Float64Array(velocity.length);
    return this.scratch;
  }

  /** J at a node's centre. */
  gradientAt(r: number, node: number): Vec3 {
    const gradient: [number, number, number] = [0, 0, 0];
    for (let k = this.firstEntry[r]; k < this.firstEntry[r + 1]; k++)
      if (Math.floor(this.freedom[k] / 3) === node) gradient[this.freedom[k] % 3] += this.slope[k];
    return gradient;
  }
}
