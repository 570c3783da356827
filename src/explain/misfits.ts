import { KINDS } from "../constraints/registry";
import { ConstraintState, endsOf } from "../constraints/system";
import { toRadians } from "../math/trig";
import type { Model } from "../model/model";
import { GROUND } from "../model/contact-ids";
import type { Contacts } from "../solver/contacts/contacts";
import { measure } from "../solver/measure";
import { gaugesOf, strainOf, type Strained } from "../solver/strain";
import { thicknessOf } from "./colliding";
import { readRigidRodErrors } from "./structure";

/** A link off its length, a joint off its angle or past its limit, or two things inside each other. */
export const MISFIT_SORTS = ["strain", "angle", "limit", "overlap"] as const;
export type MisfitSort = (typeof MISFIT_SORTS)[number];

export interface Misfit {
  readonly sort: MisfitSort;
  /** The strain that it counts as. A degree counts as 1%, and an overlap is a share of the smaller thing's width. */
  readonly share: number;
  /** In its own units: a length, which is negative where a link is short, or degrees. */
  readonly amount: number;
  readonly frame: number;
  /** -1 for an overlap. */
  readonly constraint: number;
  /** An overlap with the ground has one. */
  readonly nodes: readonly number[];
  /** Of an overlap. */
  readonly sides?: readonly number[];
  /** Where a joint stands, and the limit that it has passed. */
  readonly limit?: { readonly value: number; readonly bound: number; readonly isAngle: boolean };
}

const DEGREE = toRadians(1);
/** A later misfit must be this much larger to count, so that rounding does not choose among equals. */
const TIE = 1 + 1e-9;

/** The worst misfit of each sort among the poses that it has been shown. */
export class Misfits {
  readonly worst: Partial<Record<MisfitSort, Misfit>> = {};
  /** Each constraint's largest strain. */
  readonly strains: Float64Array;
  /** Of the last pose that was taken. NaN for what is no rigid rod. */
  readonly rodErrors: Float64Array;

  constructor(private readonly model: Model) {
    this.rodErrors = new Float64Array(model.constraints.count);
    this.strains = new Float64Array(model.constraints.count);
  }

  shareOf(sort: MisfitSort): number {
    return this.worst[sort]?.share ?? 0;
  }

  get largestShare(): number {
    return Math.max(...MISFIT_SORTS.map((sort) => this.shareOf(sort)));
  }

  takeConstraints(state: Strained, frame: number): this {
    readRigidRodErrors(state.system, this.rodErrors);
    const worst = this.takeStrains(state, frame);
    if (worst < 0) return this;
    const strain = this.strains[worst];
    const amount = Math.sign(measure(state, worst).residual) * strain * gaugesOf(this.model).lengths[worst];
    this.keep("strain", strain, amount, worst, frame);
    return this;
  }

  /** Returns the constraint with a new worst strain, or -1. */
  private takeStrains(state: Strained, frame: number): number {
    const { system, life } = state;
    const gauges = gaugesOf(this.model);
    const { strains, rodErrors } = this;
    let strain = this.shareOf("strain");
    let worst = -1;
    for (let c = 0; c < system.count; c++) {
      if (life[c] !== ConstraintState.active) continue;
      let own = Math.abs(rodErrors[c]) / gauges.lengths[c];
      if (Number.isNaN(own)) {
        own = strainOf(state, c, gauges);
        if (KINDS[system.kind[c]].measureJoint) this.takeJoint(state, c, frame);
      }
      if (own > strains[c]) strains[c] = own;
      if (!(own > strain * TIE)) continue;
      strain = own;
      worst = c;
    }
    return worst;
  }

  takeContacts(contacts: Contacts, frame: number): this {
    for (let contact = 0; contact < contacts.count; contact++) {
      const { depth } = contacts.pointOf(contact);
      if (!(depth > 0)) continue;
      const sides = [contacts.sideOf(contact, 0), contacts.sideOf(contact, 1)];
      const width = Math.min(this.widthOf(contacts, sides[0]), this.widthOf(contacts, sides[1]));
      if (depth / width <= this.shareOf("overlap") * TIE) continue;
      const nodes = contacts.nodesOf(contact);
      this.worst.overlap = {
        sort: "overlap",
        share: depth / width,
        amount: depth,
        frame,
        constraint: -1,
        nodes,
        sides,
      };
    }
    return this;
  }

  private takeJoint({ system }: Strained, c: number, frame: number): void {
    const { gap = 0, angle = 0, limit } = KINDS[system.kind[c]].measureJoint?.(system, c) ?? {};
    const unit = limit?.isAngle ? DEGREE : 1;
    const gauge = gaugesOf(this.model).lengths[c];
    // No more than the residual, as a compliant joint is meant to give at its limit too.
    const past = limit ? Math.min(limit.isAngle ? angle : gap, Math.abs(limit.value - limit.bound)) : 0;
    const off = Math.sqrt(Math.max(0, angle * angle - (limit?.isAngle ? past * past : 0))) / DEGREE;
    this.keep("angle", off / 100, off, c, frame);
    if (!limit) return;
    const inUnits = { ...limit, value: limit.value / unit, bound: limit.bound / unit };
    this.keep("limit", limit.isAngle ? past / DEGREE / 100 : past / gauge, past / unit, c, frame, inUnits);
  }

  private keep(
    sort: MisfitSort,
    share: number,
    amount: number,
    constraint: number,
    frame: number,
    limit?: Misfit["limit"],
  ): void {
    if (!(share > this.shareOf(sort) * TIE)) return;
    const nodes = [...endsOf(this.model.constraints, constraint)];
    this.worst[sort] = { sort, share, amount, frame, constraint, nodes, limit };
  }

  private widthOf(contacts: Contacts, side: number): number {
    return side === GROUND ? Infinity : 2 * thicknessOf(contacts, side) || gaugesOf(this.model).meanLink;
  }
}
