import { MOTOR_SLOT } from "../constraints/joints/motor";
import { Rows } from "../constraints/rows";
import { endsOf } from "../constraints/system";
import { norm } from "../math/vec3";
import type { State } from "./state";

/** Where a joint's force and its torque start among its multipliers. */
const SLOTS = { force: 0, torque: 3 };

/**
 * The rows of one constraint or contact, with the numbers that the method keeps for each. The first is its λ:
 * the row's force on the nodes is -Jᵀ λ / h². One of `ofConstraint` and `ofContact` comes before all else.
 */
export class ItemRows extends Rows {
  /** One of these is -1. */
  constraint = -1;
  contact = -1;
  /** A contact's coefficient. */
  friction = 0;

  private state!: State;
  private numbers!: Float64Array;
  private first = 0;

  ofConstraint(state: State, c: number): this {
    this.state = state;
    this.constraint = c;
    this.contact = -1;
    this.numbers = state.kept;
    this.first = state.keptStart[c];
    return this.readOne(state.system, c);
  }

  /** The depth's row, and then any of friction. */
  ofContact(state: State, contact: number): this {
    const { contacts } = state;
    const point = contacts.pointOf(contact);
    this.state = state;
    this.constraint = -1;
    this.contact = contact;
    this.numbers = contacts.kept;
    this.first = contact * contacts.stride;
    this.friction = point.friction;
    this.count = 0;
    point.jacobian(this);
    if (this.friction > 0) point.frictionJacobian(this, contacts.slideOf(contact));
    return this;
  }

  get nodes(): ArrayLike<number> & Iterable<number> {
    const { system, contacts } = this.state;
    return this.contact < 0 ? endsOf(system, this.constraint) : contacts.nodesOf(this.contact);
  }

  isFriction(r: number): boolean {
    return this.contact >= 0 && r > 0;
  }

  lambda(r: number): number {
    return this.kept(r, 0);
  }

  setLambda(r: number, lambda: number): void {
    this.keep(r, 0, lambda);
  }

  kept(r: number, slot: number): number {
    return this.numbers[this.first + r * this.state.perRow + slot];
  }

  keep(r: number, slot: number, value: number): void {
    this.numbers[this.first + r * this.state.perRow + slot] = value;
  }

  /** Clamps a λ for each row, in place: a one-sided row never pulls the other way, a motor has its most force, and friction stays in Coulomb's cone. */
  bound(lambdas: Float64Array | number[]): void {
    const { h } = this.state.system;
    for (let r = 0; r < this.count; r++) {
      if (this.oneSided[r] && lambdas[r] < 0) lambdas[r] = 0;
      const most = this.maxForce[r] * h * h;
      if (this.isMotor(r)) lambdas[r] = Math.min(Math.max(lambdas[r], -most), most);
    }
    if (this.contact < 0 || this.count === 1) return;
    const sideways = norm(lambdas[1], this.count > 2 ? lambdas[2] : 0, 0);
    const most = this.friction * lambdas[0];
    for (let r = 1; r < this.count && sideways > most; r++) lambdas[r] *= most / sideways;
  }

  /** Leaves the rows' λ where forces are read from, in the form that the item's own projection gives it. */
  publish(): void {
    const { system, contacts } = this.state;
    if (this.contact >= 0) return void (contacts.lambda[this.contact] = this.lambda(0));
    const { multipliers, multiplierStart } = system;
    const own = multiplierStart[this.constraint];
    const end = multiplierStart[this.constraint + 1];
    if (end === own + 1)
      return void (multipliers[own] = this.count === 1 ? this.lambda(0) : this.hardestPull());
    multipliers.fill(0, own, end);
    for (let r = 0; r < this.count; r++) {
      const at = own + SLOTS[this.action[r] ?? "force"];
      if (this.isMotor(r)) multipliers[own + MOTOR_SLOT] = this.lambda(r);
      else
        for (let axis = 0; axis < 3; axis++)
          multipliers[at + axis] += this.lambda(r) * this.direction[3 * r + axis];
    }
  }

  /** The largest that Jᵀ λ is at any node. */
  private hardestPull(): number {
    const pulls = new Map<number, number>();
    for (let r = 0; r < this.count; r++) {
      for (let k = this.firstEntry[r]; k < this.firstEntry[r + 1]; k++)
        pulls.set(this.freedom[k], (pulls.get(this.freedom[k]) ?? 0) + this.lambda(r) * this.slope[k]);
    }
    let hardest = 0;
    for (const node of this.nodes) {
      const [x, y, z] = [0, 1, 2].map((axis) => pulls.get(3 * node + axis) ?? 0);
      hardest = Math.max(hardest, norm(x, y, z));
    }
    return hardest;
  }
}
